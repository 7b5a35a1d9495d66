#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/game/snapshot.hpp"

namespace carom::server::store {

// Which kind of leaderboard a game is played for.
enum class Ranking : std::uint8_t { none, rating, high_score };

struct Participant {
    std::string name;
    std::string name_key;                 // Equal for names that look alike.
    std::optional<std::string> key_hash;  // None for a guest.
    int score = 0;
    bool won = false;
    bool forfeited = false;
    bool name_taken = false;  // The name was someone else's when they joined.
};

struct MatchRecord {
    std::string id;
    std::string room_id;
    bool unlisted = false;
    std::int64_t finished_at = 0;  // Milliseconds since 1970.
    std::string arena_name;
    game::Outcome outcome = game::Outcome::none;
    Ranking ranking = Ranking::none;
    std::vector<Participant> participants;
    std::string replay;  // The compressed file; empty if nothing was recorded.
};

}  // namespace carom::server::store
