#pragma once

#include "server/net/listener.hpp"

namespace carom::server {

// Asks the server that listens there for /healthz. If no answer comes within a few seconds, it ends the process with 1.
[[nodiscard]] bool answers_health_check(Endpoint listening, bool tls);

}  // namespace carom::server
