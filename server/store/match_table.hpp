#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "protocol/api.hpp"
#include "server/store/cursor.hpp"
#include "server/store/database.hpp"
#include "server/store/match_record.hpp"

namespace carom::server::store {

// Stores the results with their replays and moves the standings, inside the caller's transaction. A match that is
// already stored is passed over, so a commit whose answer was lost can be tried again.
void record_matches(Database& database, const std::vector<const MatchRecord*>& matches);

// Newest first: one room's, or those of all listed rooms.
[[nodiscard]] protocol::MatchPage list_matches(Database& database, const std::optional<std::string>& room_id,
                                               const std::optional<Cursor>& after);

[[nodiscard]] std::optional<std::string> find_replay(Database& database, const std::string& match_id);
// Removes the replays past that age, and the oldest of more than `most_bytes`: a few thousand at each call.
void forget_replays(Database& database, std::chrono::milliseconds age, std::int64_t most_bytes);

}  // namespace carom::server::store
