#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/store/match_table.hpp"
#include "server/store/player_table.hpp"

namespace carom::server::store {

// Whether the game had a winner, and those who began it are different players under their own names.
[[nodiscard]] bool is_rated(const MatchRecord& match, const NameOwners& owners);

// Moves the ratings and high scores, game after game. Call once for each game.
void update_standings(Database& database, const std::vector<const MatchRecord*>& matches, const NameOwners& owners);

// A newcomer's, if the name has none.
[[nodiscard]] int rating_of(Database& database, const std::string& arena_name, const std::string& name_key);

// Best first.
[[nodiscard]] protocol::LeaderboardPage list_standings(Database& database, const std::string& arena_name,
                                                       const std::optional<Cursor>& after);

}  // namespace carom::server::store
