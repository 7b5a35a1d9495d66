#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The bodies of the HTTP routes.
#include "protocol/json/codec.hpp"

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
};

void describe(auto& codec, Either<RoomInfo> auto& room) {
    codec.required("id", room.id);
    codec.required("name", room.name);
    codec.required("arena", room.arena);
    codec.required("mode", room.mode);
    codec.required("phase", room.phase, Names{phase_names});
    codec.required("players", room.players);
    codec.required("seats", room.seats);
    codec.required("spectators", room.spectators);
    codec.optional("locked", room.locked);
    codec.sparse("names", room.names);
    codec.required("url", room.url);
    codec.required("link", room.link);
    codec.sparse("host_key", room.host_key);
    codec.sparse("tournament", room.tournament);
}

struct RoomPage {
    std::vector<RoomInfo> rooms;
    std::optional<std::string> next;
    std::vector<std::string> notices;  // What the server has to tell everybody.
};

void describe(auto& codec, Either<RoomPage> auto& page) {
    codec.required("rooms", page.rooms);
    codec.optional("next", page.next);
    codec.sparse("notices", page.notices);
}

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
};

void describe(auto& codec, Either<CreateRoom> auto& request) {
    codec.required("arena", request.arena);
    codec.sparse("name", request.name);
    codec.sparse("password", request.password, password_length);
    codec.sparse("bots", request.bots, seat_range);
    codec.optional("bot_level", request.bot_level, Names{game::bot_level_names});
    codec.sparse("seed", request.seed);
    codec.sparse("unlisted", request.unlisted);
    codec.sparse("winner_stays", request.winner_stays);
    codec.sparse("rules", request.rules);
    codec.optional("level", request.level, Range{1, 1e6});
}

struct QuickMatch {
    std::string arena;
    std::string name;  // The player's, if they want an opponent of like rating.
};

void describe(auto& codec, Either<QuickMatch> auto& request) {
    codec.required("arena", request.arena, arena_name_length);
    codec.sparse("name", request.name);
}

struct ArenaInfo {
    std::string name, mode;
    int seats = 0;
    int levels = 1;
    std::string title;
    game::Rules rules;
};

void describe(auto& codec, Either<ArenaInfo> auto& arena) {
    codec.required("name", arena.name);
    codec.required("mode", arena.mode);
    codec.optional("seats", arena.seats);
    codec.optional("levels", arena.levels);
    codec.sparse("title", arena.title);
    codec.sparse("rules", arena.rules);
}

struct ArenaPage {
    std::vector<ArenaInfo> arenas;
    std::optional<std::string> next;
};

void describe(auto& codec, Either<ArenaPage> auto& page) {
    codec.required("arenas", page.arenas);
    codec.optional("next", page.next);
}

// Asks for the games that a player's key has played.
struct OwnMatches {
    std::string key;
};

void describe(auto& codec, Either<OwnMatches> auto& request) { codec.required("key", request.key, key_length); }

struct MatchPlayer {
    std::string name;
    int score = 0;
    bool left = false;  // Before the game's end.
    std::optional<int> team;
};

void describe(auto& codec, Either<MatchPlayer> auto& player) {
    codec.required("name", player.name);
    codec.required("score", player.score);
    codec.sparse("left", player.left);
    codec.sparse("team", player.team);
}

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
};

// How a game ended, for both clients' lists and for webhooks: "Ann and Bo won 3–2 at football".
[[nodiscard]] std::string headline_of(const MatchInfo& match);

void describe(auto& codec, Either<MatchInfo> auto& match) {
    codec.required("id", match.id);
    codec.required("room", match.room);
    codec.required("arena", match.arena);
    codec.required("players", match.players);
    codec.optional("finished_at", match.finished_at);
    codec.optional("outcome", match.outcome, Names{outcome_names});
    codec.optional("winner", match.winner);
    codec.optional("rated", match.rated);
    codec.optional("replay", match.replay);
    codec.sparse("pass", match.pass);
    codec.sparse("team_scores", match.team_scores);
    codec.sparse("winning_team", match.winning_team);
    if constexpr (std::is_same_v<decltype(codec), json::Writer&>) codec.required("headline", headline_of(match));
}

struct MatchPage {
    std::vector<MatchInfo> matches;
    std::optional<std::string> next;
};

void describe(auto& codec, Either<MatchPage> auto& page) {
    codec.required("matches", page.matches);
    codec.optional("next", page.next);
}

// A versus arena's entries have a rating, a deviation and games; a breakout arena's have a score.
struct LeaderboardEntry {
    std::string name;
    std::optional<double> rating, deviation;
    std::optional<int> games, score;
};

void describe(auto& codec, Either<LeaderboardEntry> auto& entry) {
    codec.required("name", entry.name);
    codec.sparse("rating", entry.rating);
    codec.sparse("deviation", entry.deviation);
    codec.sparse("games", entry.games);
    codec.sparse("score", entry.score);
}

struct LeaderboardPage {
    std::vector<LeaderboardEntry> entries;
    std::optional<std::string> next;
};

void describe(auto& codec, Either<LeaderboardPage> auto& page) {
    codec.required("entries", page.entries);
    codec.optional("next", page.next);
}

}  // namespace carom::protocol
