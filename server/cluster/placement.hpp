#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/cluster/lease.hpp"

namespace carom::server::cluster {

// The room that always exists. It counts against no server's limit.
constexpr std::string_view plaza_id = "plaza";

// Chooses servers for rooms: of those that are alive and not draining, the one that uses least of its room limit.
// Make one inside a transaction that has the placement turn. For a single room, `choose_server` needs only a share of
// it.
class Placement {
public:
    // `state` is fresher than this server's row.
    // With `sample`, it looks only at this server and at others drawn by lot, that many in all.
    Placement(store::Database& database, const ServerIdentity& self, ServerState state,
              int sample = std::numeric_limits<int>::max());

    // None if every server is full or too busy.
    [[nodiscard]] std::optional<std::string> server_for_new_room();
    // Games under way go to a busy server rather than nowhere, and so wait only if every server is at its limit.
    void place_orphans();

    // How many more rooms the servers' limits allow.
    [[nodiscard]] std::size_t vacancies() const;

private:
    struct Candidate {
        std::string id;
        int rooms = 0;
        int max_rooms = 0;
        bool has_room_to_spare = false;
    };

    [[nodiscard]] Candidate* least_used();

    store::Database& database_;
    std::vector<Candidate> candidates_;  // This server comes first, and so wins ties.
};

// A server for one more room, or none if every server is full or too busy. The transaction must share the placement
// turn, and afterwards has that server's, so others can place rooms elsewhere meanwhile.
[[nodiscard]] std::optional<std::string> choose_server(store::Database& database, store::Transaction& transaction,
                                                       const ServerIdentity& self, ServerState state);

// Spreads a large room's spectators. Draws by lot from the room's own server, which gives none, and from more of the
// others the more spectators it has.
[[nodiscard]] std::optional<std::string> choose_relay(const std::string& room_id, int spectators,
                                                      const std::vector<std::string>& other_urls);

// Wakes a sleeping room on the address's quota.
void wake_room(store::Database& database, const std::string& room_id, const std::string& server_id,
               const std::string& sponsor);

// Makes orphans of rooms whose final saves are in the same transaction.
void release_rooms(store::Database& database, const std::vector<std::string>& room_ids);

}  // namespace carom::server::cluster
