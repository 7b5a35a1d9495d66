#pragma once

#include <atomic>

#include "server/cluster/placement.hpp"
#include "server/lobby/arena_cache.hpp"
#include "server/lobby/live_rooms.hpp"
#include "server/lobby/lobby_settings.hpp"
#include "server/rooms/secrets.hpp"
#include "server/store/store.hpp"

namespace carom::server {

// What the threads that answer requests share with the one that saves.
struct LobbyState {
    // Throws store::StoreError.
    LobbyState(LobbySettings given, RoomHosting& threads, ArenaChoice plaza)
        : settings(std::move(given)),
          identity{random_id(), settings.public_url, settings.max_rooms, settings.lease},
          hosting(threads),
          store(settings.store),
          rooms(hosting, arenas, std::move(plaza), settings.max_spectators) {}

    [[nodiscard]] cluster::ServerState server_state() const { return {draining, hosting.has_room_to_spare()}; }

    void place_orphans(store::Database& database) const {
        store::Transaction transaction{database, store::Survives::crash};
        transaction.wait_for(store::Transaction::Turn::placement);
        cluster::Placement{database, identity, server_state()}.place_orphans();
        transaction.commit();
    }

    const LobbySettings settings;
    const cluster::ServerIdentity identity;
    const std::int64_t started_at = unix_time_ms();
    RoomHosting& hosting;
    store::Store store;
    ArenaCache arenas;
    LiveRooms rooms;
    std::atomic<bool> draining = false;
};

}  // namespace carom::server
