#pragma once

#include <string>
#include <vector>

#include "server/cluster/lease.hpp"
#include "server/lobby/lobby_state.hpp"

namespace carom::server {

// How the database differed from the rooms that run here.
struct SaveOutcome {
    LiveRoomList lost;                   // Now another server's. Nothing was written for them.
    LiveRoomList retired;                // Their fates are committed.
    std::vector<std::string> unstarted;  // Given to this server.
};

// Renews the lease, and commits everything unsaved of the rooms that are still this server's: one transaction, in a
// number of statements that does not grow with the rooms. If it throws, the work is kept for the next call.
[[nodiscard]] SaveOutcome save_rooms(store::Database& database, LobbyState& state, cluster::Lease& lease);

}  // namespace carom::server
