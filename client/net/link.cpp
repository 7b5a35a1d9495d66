#include "client/net/link.hpp"
