#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "server/store/store.hpp"
#include "server/webhooks/delivery.hpp"

namespace carom::server {

struct LobbySettings {
    store::Location store;
    std::string public_url;  // How the players of this server's rooms reach it. A cluster needs it.
    webhooks::Receiver webhook;

    int max_rooms = 5000;                                // Awake on this server.
    std::optional<int> max_rooms_per_address = 32;       // Awake in the whole cluster.
    std::optional<int> max_tournaments_per_address = 8;  // Unfinished.
    int max_sleeping_rooms = 100'000;
    int max_spectators = 120'000;  // In one room, on all servers.
    std::int64_t max_replay_bytes = std::int64_t{1} << 30;
    std::chrono::hours max_replay_age{24 * 90};

    std::chrono::milliseconds sleep_after = std::chrono::minutes{1};
    std::chrono::milliseconds forget_after = std::chrono::hours{24};
    std::chrono::milliseconds seat_hold = std::chrono::seconds{5};
    std::chrono::milliseconds shutdown_patience = std::chrono::seconds{8};  // Docker kills after 10 s.
    std::chrono::milliseconds lease = std::chrono::seconds{5};
};

}  // namespace carom::server
