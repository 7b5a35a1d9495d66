#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/api.hpp"
#include "server/rooms/room_records.hpp"
#include "server/store/cursor.hpp"
#include "server/store/database.hpp"

namespace carom::server::store {

struct MatchRecord : MatchResult {
    std::string room_id;
    std::int64_t finished_at = 0;  // Milliseconds since 1970.
    std::string replay;            // The compressed file; empty if nothing was recorded.
};

// As the lists show it.
[[nodiscard]] protocol::MatchInfo describe_match(const MatchRecord& match, bool rated);

// Stores the results with their replays and moves the standings, inside the caller's transaction. A match that is
// already stored is passed over, so a commit whose answer was lost can be tried again. Returns the new ones that are
// public.
std::vector<protocol::MatchInfo> record_matches(Database& database, const std::vector<const MatchRecord*>& matches);

// Whose games to list: one room's, one key's, or else those of all listed rooms.
struct MatchFilter {
    std::optional<std::string> room_id;
    std::string pass;  // Without it, a room's list leaves out the games that were played behind a password.
    std::optional<std::string> key_hash;
};

// Newest first.
[[nodiscard]] protocol::MatchPage list_matches(Database& database, const MatchFilter& filter,
                                               const std::optional<Cursor>& after);

// None also if the game has a pass, and this is not it.
[[nodiscard]] std::optional<std::string> find_replay(Database& database, const std::string& match_id,
                                                     const std::string& pass);
// Removes the replays past that age, and the oldest of more than `most_bytes`: a few thousand at each call.
void forget_replays(Database& database, std::chrono::milliseconds age, std::int64_t most_bytes);

}  // namespace carom::server::store
