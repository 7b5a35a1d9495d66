#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "server/lobby/lobby.hpp"

namespace carom::server {

class HostedRoom;

// Those of a room's spectators on this server who are served by the threads for crowds.
struct Crowd {
    // Connections arrive at its home, which keeps this many beside the players.
    static constexpr int kept_at_home = 64;

    explicit Crowd(std::optional<RoomOrigin> of_room = std::nullopt) : origin(std::move(of_room)) {}

    const std::optional<RoomOrigin> origin;  // If the room runs on another server. Its home here is then a relay too.
    std::weak_ptr<HostedRoom> home;          // Set before its first relay starts.
    std::atomic<int> size = 0;

    // For the home's thread.
    std::vector<std::weak_ptr<HostedRoom>> relays;  // By thread.
    std::size_t arrivals = 0;
};

}  // namespace carom::server
