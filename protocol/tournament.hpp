#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/api.hpp"

// The bodies of the tournament routes. docs/tournaments.md describes them.
namespace carom::protocol {

enum class TournamentFormat : std::uint8_t { knockout, round_robin };
enum class TournamentState : std::uint8_t { open, running, finished };
enum class Decision : std::uint8_t { played, forfeit, organiser };

inline constexpr auto tournament_format_names = std::to_array<std::string_view>({"knockout", "round_robin"});
inline constexpr auto tournament_state_names = std::to_array<std::string_view>({"open", "running", "finished"});
inline constexpr auto decision_names = std::to_array<std::string_view>({"played", "forfeit", "organiser"});

constexpr int default_no_show_seconds = 180;

struct CreateTournament {
    std::string name;
    ArenaChoice arena;
    TournamentFormat format = TournamentFormat::knockout;
    game::Rules rules;
    int no_show_seconds = default_no_show_seconds;
};

void describe(auto& codec, Either<CreateTournament> auto& request) {
    codec.required("name", request.name);
    codec.required("arena", request.arena);
    codec.required("format", request.format, Names{tournament_format_names});
    codec.sparse("rules", request.rules);
    codec.optional("no_show_seconds", request.no_show_seconds, Range{1, 3600});
}

// A request to a route below a tournament's own. The route gives its kind, and the kind which members count.
struct TournamentChange {
    enum class Kind : std::uint8_t { enter, withdraw, start, remove, correct, replay, cancel };

    Kind kind = Kind::enter;
    std::string secret;  // An entrant's key to enter or withdraw, and otherwise the host key.
    std::string name;    // Who enters, is removed or is made the winner.
    int match = 0;

    [[nodiscard]] bool is_organisers() const { return kind >= Kind::start; }
};

void describe(auto& codec, Either<TournamentChange> auto& change) {
    using enum TournamentChange::Kind;
    if (change.kind == enter || change.kind == remove) codec.required("name", change.name);
    if (change.kind == correct || change.kind == replay) codec.required("match", change.match);
    if (change.kind == correct) codec.required("winner", change.name);
    // A missing host key is refused as a wrong one is.
    change.is_organisers() ? codec.optional("host_key", change.secret)
                           : codec.required("key", change.secret, key_length);
}

struct EntrantInfo {
    std::string name;
    bool removed = false;
};

void describe(auto& codec, Either<EntrantInfo> auto& entrant) {
    codec.required("name", entrant.name);
    codec.sparse("removed", entrant.removed);
}

struct TournamentMatch {
    int number = 0, round = 0;         // Both from 1.
    std::vector<std::string> players;  // Those who are known so far.
    std::optional<RoomInfo> room;
    std::optional<std::string> winner;
    std::optional<int> next;  // The number of the match that the winner goes on to.
    std::optional<Decision> decided;
    std::vector<int> scores;
    std::string match;                // The game's id among the server's results.
    std::optional<int> seconds_left;  // Until a player who is not ready forfeits.
};

void describe(auto& codec, Either<TournamentMatch> auto& match) {
    codec.required("number", match.number);
    codec.required("round", match.round);
    codec.required("players", match.players);
    codec.optional("room", match.room);
    codec.optional("winner", match.winner);
    codec.sparse("next", match.next);
    codec.sparse("decided", match.decided, Names{decision_names});
    codec.sparse("scores", match.scores);
    codec.sparse("match", match.match);
    codec.sparse("seconds_left", match.seconds_left);
}

struct TournamentStanding {
    std::string name;
    int played = 0, wins = 0;
    int points_for = 0, points_against = 0;
};

void describe(auto& codec, Either<TournamentStanding> auto& standing) {
    codec.required("name", standing.name);
    codec.required("played", standing.played);
    codec.required("wins", standing.wins);
    codec.required("points_for", standing.points_for);
    codec.required("points_against", standing.points_against);
}

struct TournamentInfo {
    std::string id, name, link, arena;
    TournamentState state = TournamentState::open;
    TournamentFormat format = TournamentFormat::knockout;
    int no_show_seconds = default_no_show_seconds;
    std::vector<EntrantInfo> entrants;
    std::vector<TournamentMatch> matches;
    std::vector<TournamentStanding> standings;  // Of a round robin, best first.
    std::optional<std::string> winner;
    std::optional<std::string> host_key;  // Only in the answer to its creation.
};

void describe(auto& codec, Either<TournamentInfo> auto& tournament) {
    codec.required("id", tournament.id);
    codec.required("name", tournament.name);
    codec.required("link", tournament.link);
    codec.required("arena", tournament.arena);
    codec.required("state", tournament.state, Names{tournament_state_names});
    codec.required("format", tournament.format, Names{tournament_format_names});
    codec.optional("no_show_seconds", tournament.no_show_seconds);
    codec.required("entrants", tournament.entrants);
    codec.required("matches", tournament.matches);
    codec.optional("standings", tournament.standings);
    codec.optional("winner", tournament.winner);
    codec.sparse("host_key", tournament.host_key);
}

// Stands for a room or a tournament for a while.
struct ShortCode {
    std::string code;
    int seconds = 0;
    std::string link;
    std::optional<std::string> room, tournament;
};

void describe(auto& codec, Either<ShortCode> auto& code) {
    codec.required("code", code.code);
    codec.required("seconds", code.seconds);
    codec.required("link", code.link);
    codec.sparse("room", code.room);
    codec.sparse("tournament", code.tournament);
}

// The last segment of the route for a change.
[[nodiscard]] constexpr std::string_view route_of(TournamentChange::Kind kind) {
    constexpr auto routes =
        std::to_array<std::string_view>({"entrants", "withdraw", "start", "remove", "correct", "replay", "cancel"});
    return routes.at(static_cast<std::size_t>(kind));
}

}  // namespace carom::protocol
