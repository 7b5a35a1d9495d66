#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "protocol/error.hpp"
#include "server/rooms/person.hpp"
#include "shared/arena/arena.hpp"
#include "shared/game/bot_level.hpp"
#include "shared/game/snapshot.hpp"

// The values that a room is made from and that it hands to the rest of the server.
namespace carom::server {

using Refusal = std::optional<protocol::Error>;

// Where an arena came from decides whether its games are ranked: anyone can send an arena under any name.
enum class ArenaSource : std::uint8_t { built_in, folder, request };

struct ArenaChoice {
    std::shared_ptr<const arena::Playlist> playlist;
    ArenaSource source = ArenaSource::request;

    bool operator==(const ArenaChoice&) const = default;
};

struct RoomPassword {
    std::string hash;
    std::string pass;  // A random secret that everyone inside is told, and that opens the room's results.

    bool operator==(const RoomPassword&) const = default;
};

// A seat that is kept for a tournament's entrant.
struct Reservation {
    std::string name;
    std::string key_hash;
};

// Which of two entrants is further on the way from absent, through seated, to ready.
enum class Turnout : std::uint8_t { even, first_ahead, second_ahead };

struct RoomSpec {
    std::string id;
    std::string name;
    ArenaChoice arena;
    std::uint64_t seed = 1;
    int first_level = 0;
    int bots = 0;  // At most the arena's seats.
    game::BotLevel bot_level = game::BotLevel::medium;
    bool winner_stays = false;
    bool has_host = true;  // False where strangers meet, so that none of them can kick the others.
    bool from_quick_match = false;
    std::optional<RoomPassword> password;
    int max_spectators = 120'000;
    std::vector<Reservation> reserved;  // If there are any, nobody else may sit.
};

// What the lobby found out about a `join`, off the room's thread.
struct Admission {
    bool password_ok = true;  // Also true in a room that has none.
    bool has_host_key = false;
    std::optional<std::string> key_hash;
    bool name_taken = false;
    std::string address;
};

struct RoomSummary {
    ArenaChoice arena;
    std::string name;
    std::optional<RoomPassword> password;
    game::Phase phase = game::Phase::waiting;
    int players = 0;  // Seats taken: by bots and by absent players too.
    int absent_players = 0;
    std::vector<std::string> names;  // Of the first few people who are seated.
    int seats = 0;
    int spectators = 0;
    bool waits_alone = false;  // One person, between games, who cannot play without another.
    bool empty = true;         // No connection, and nothing kept for someone who has dropped.
    bool unreadable = false;   // Its checkpoint did not restore, so it lets nobody in and saves nothing.
    Turnout turnout = Turnout::even;

    bool operator==(const RoomSummary&) const = default;
};

// Which kind of leaderboard a game is played for.
enum class Ranking : std::uint8_t { none, rating, high_score };

// How one player did in a game.
struct Placing {
    Person person;
    std::string name_key;
    std::optional<int> team;
    int score = 0;
    bool won = false;
    bool left = false;         // Before the end.
    bool joined_late = false;  // After play had begun.
};

// Whether a game can be rated: those who began it are two or more different keys, each under its own name.
[[nodiscard]] inline bool are_distinct_owners(std::span<const Placing> placings) {
    std::set<std::string> keys;
    for (const Placing& placing : placings) {
        if (placing.joined_late) continue;
        const Person& person = placing.person;
        if (!person.can_own_name() || !keys.insert(*person.key_hash).second) return false;
    }
    return keys.size() >= 2;
}

struct MatchResult {
    std::string id;  // Drawn when play begins and kept in checkpoints, so storing a result twice can be refused.
    std::string arena_name;
    game::Outcome outcome = game::Outcome::none;
    std::optional<int> winning_team;
    Ranking ranking = Ranking::none;
    bool unlisted = false;
    std::optional<std::string> pass;  // Set if the room had a password.
    std::vector<Placing> placings;    // By seat.
    std::vector<int> team_scores;
};

// A match's chunks, joined in order of `sequence` (from 0), are its uncompressed replay.
struct ReplayChunk {
    std::string match_id;
    int sequence = 0;
    std::string bytes;
};

// To be stored in one transaction. A later checkpoint replaces an earlier one; chunks and results add up.
struct RoomSave {
    ArenaChoice arena;       // The checkpoint's arena. The pointer changes only when the host changes the arena.
    std::string checkpoint;  // JSON text. It holds keys and tokens only as hashes.
    std::optional<ReplayChunk> replay;
    std::optional<MatchResult> result;  // With the replay's last chunk.
};

// Called on the room's thread, so neither call may wait for anything.
class RoomListener {
public:
    virtual ~RoomListener() = default;

    virtual void summary_changed(const std::string& room_id, const RoomSummary& summary) = 0;
    // Comes once a second while a game changes, and at once when a seat is taken or a game ends.
    virtual void save(const std::string& room_id, RoomSave save) = 0;
};

}  // namespace carom::server
