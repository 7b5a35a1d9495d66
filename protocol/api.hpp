#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/client_messages.hpp"
#include "protocol/error.hpp"
#include "shared/game/snapshot.hpp"

// The bodies of the HTTP routes.
namespace carom::protocol {

struct RoomInfo {
    std::string id, name, arena, mode;
    game::Phase phase = game::Phase::waiting;
    int players = 0, seats = 0, spectators = 0;
    bool locked = false;
    std::string url, link;
    std::optional<std::string> host_key;    // Only in the answer to the room's creation.
    std::vector<std::string> names;         // Of the first few players, unless the room has a password.
    std::optional<std::string> tournament;  // The id of the one whose match it is.

    bool operator==(const RoomInfo&) const = default;
};

struct RoomPage {
    std::vector<RoomInfo> rooms;
    std::optional<std::string> next;
    std::vector<std::string> notices;  // What the server has to tell everybody.

    bool operator==(const RoomPage&) const = default;
};

struct CreateRoom {
    ArenaChoice arena;
    std::optional<std::string> name, password;
    int bots = 0;
    game::BotLevel bot_level = game::BotLevel::medium;
    std::optional<std::uint64_t> seed;
    bool unlisted = false;
    bool winner_stays = false;
    game::Rules rules;
    int level = 1;  // At which a campaign starts.

    bool operator==(const CreateRoom&) const = default;
};

struct QuickMatch {
    std::string arena;
    std::string name;  // The player's, if they want an opponent of like rating.

    bool operator==(const QuickMatch&) const = default;
};

struct ArenaInfo {
    std::string name, mode;
    int seats = 0;
    int levels = 1;
    std::string title;
    game::Rules rules;

    bool operator==(const ArenaInfo&) const = default;
};

struct ArenaPage {
    std::vector<ArenaInfo> arenas;
    std::optional<std::string> next;

    bool operator==(const ArenaPage&) const = default;
};

// Asks for the games that a player's key has played.
struct OwnMatches {
    std::string key;

    bool operator==(const OwnMatches&) const = default;
};

struct MatchPlayer {
    std::string name;
    int score = 0;
    bool left = false;  // Before the game's end.
    std::optional<int> team;

    bool operator==(const MatchPlayer&) const = default;
};

struct MatchInfo {
    std::string id, room, arena;
    std::vector<MatchPlayer> players;
    std::int64_t finished_at = 0;  // Seconds since 1970, UTC.
    game::Outcome outcome = game::Outcome::none;
    std::optional<std::string> winner;
    bool rated = false;
    bool replay = false;
    std::optional<std::string> pass;  // Opens the replay of a game in a room with a password.
    std::optional<int> winning_team;  // In place of a `winner`.
    std::vector<int> team_scores;

    [[nodiscard]] std::optional<int> team_score(const MatchPlayer& player) const {
        if (!player.team || *player.team >= std::ssize(team_scores)) return std::nullopt;
        return team_scores[static_cast<std::size_t>(*player.team)];
    }

    bool operator==(const MatchInfo&) const = default;
};

struct MatchPage {
    std::vector<MatchInfo> matches;
    std::optional<std::string> next;

    bool operator==(const MatchPage&) const = default;
};

// A versus arena's entries have a rating, a deviation and games; a breakout arena's have a score.
struct LeaderboardEntry {
    std::string name;
    std::optional<double> rating, deviation;
    std::optional<int> games, score;

    bool operator==(const LeaderboardEntry&) const = default;
};

struct LeaderboardPage {
    std::vector<LeaderboardEntry> entries;
    std::optional<std::string> next;

    bool operator==(const LeaderboardPage&) const = default;
};

// Body is Error, RoomInfo, CreateRoom, QuickMatch, OwnMatches, one of the pages above or a body of tournament.hpp.
template <class Body>
[[nodiscard]] Result<Body> read_body(std::string_view json, int max_depth = default_max_json_depth);
template <class Body>
[[nodiscard]] std::string write_body(const Body& body);

}  // namespace carom::protocol
