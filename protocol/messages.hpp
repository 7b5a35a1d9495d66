#pragma once

#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"
