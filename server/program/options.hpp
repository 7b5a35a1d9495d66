#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "server/api/router.hpp"
#include "server/lobby/lobby_settings.hpp"
#include "server/net/limits.hpp"
#include "server/net/listener.hpp"
#include "server/telemetry/log.hpp"

namespace carom::server {

struct Options {
    Endpoint listen{"127.0.0.1", 7340};
    std::string tls_cert, tls_key;  // Both or neither.
    SitePolicy site;
    Secrets secrets;
    LobbySettings lobby;
    std::optional<std::filesystem::path> arenas;
    int threads = 1;
    double max_load = 0.8;
    Limits limits;
    LogSettings log;
    bool health_check = false;
};

// Reads the flags and the environment. Where the program should not go on, it has printed why (or the help), and the
// error is the exit code.
[[nodiscard]] tl::expected<Options, int> read_options(int argc, const char* const* argv, const std::string& version);

}  // namespace carom::server
