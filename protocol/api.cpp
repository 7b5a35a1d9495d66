#include "protocol/api.hpp"

#include "protocol/json/bodies.hpp"
#include "protocol/json/room_fields.hpp"
#include "protocol/match_headline.hpp"

namespace carom::protocol {

void describe(auto& codec, Either<RoomPage> auto& page) {
    codec.required("rooms", page.rooms);
    codec.optional("next", page.next);
    codec.sparse("notices", page.notices);
}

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

void describe(auto& codec, Either<QuickMatch> auto& request) {
    codec.required("arena", request.arena, arena_name_length);
    codec.sparse("name", request.name);
}

void describe(auto& codec, Either<ArenaInfo> auto& arena) {
    codec.required("name", arena.name);
    codec.required("mode", arena.mode);
    codec.optional("seats", arena.seats);
    codec.optional("levels", arena.levels);
    codec.sparse("title", arena.title);
    codec.sparse("rules", arena.rules);
}

void describe(auto& codec, Either<ArenaPage> auto& page) {
    codec.required("arenas", page.arenas);
    codec.optional("next", page.next);
}

void describe(auto& codec, Either<OwnMatches> auto& request) { codec.required("key", request.key, key_length); }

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

void describe(auto& codec, Either<MatchPage> auto& page) {
    codec.required("matches", page.matches);
    codec.optional("next", page.next);
}

void describe(auto& codec, Either<LeaderboardEntry> auto& entry) {
    codec.required("name", entry.name);
    codec.sparse("rating", entry.rating);
    codec.sparse("deviation", entry.deviation);
    codec.sparse("games", entry.games);
    codec.sparse("score", entry.score);
}

void describe(auto& codec, Either<LeaderboardPage> auto& page) {
    codec.required("entries", page.entries);
    codec.optional("next", page.next);
}

template Result<Error> read_body(std::string_view, int);
template std::string write_body(const Error&);
template Result<RoomInfo> read_body(std::string_view, int);
template std::string write_body(const RoomInfo&);
template Result<RoomPage> read_body(std::string_view, int);
template std::string write_body(const RoomPage&);
template Result<CreateRoom> read_body(std::string_view, int);
template std::string write_body(const CreateRoom&);
template Result<QuickMatch> read_body(std::string_view, int);
template std::string write_body(const QuickMatch&);
template Result<OwnMatches> read_body(std::string_view, int);
template std::string write_body(const OwnMatches&);
template Result<ArenaPage> read_body(std::string_view, int);
template std::string write_body(const ArenaPage&);
template std::string write_body(const MatchInfo&);
template Result<MatchPage> read_body(std::string_view, int);
template std::string write_body(const MatchPage&);
template Result<LeaderboardPage> read_body(std::string_view, int);
template std::string write_body(const LeaderboardPage&);

}  // namespace carom::protocol
