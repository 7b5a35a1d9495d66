#include "server/tournaments/tournament.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/tournaments/standings.hpp"
#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"

namespace carom::server::tournaments {

void describe(auto& codec, json::Either<Entrant> auto& entrant) {
    codec.required("name", entrant.name);
    codec.required("key_hash", entrant.key_hash);
    codec.sparse("removed", entrant.removed);
}

void describe(auto& codec, json::Either<Pairing> auto& pairing) {
    codec.required("round", pairing.round);
    codec.sparse("first", pairing.first);
    codec.sparse("second", pairing.second);
    codec.sparse("next", pairing.next);
    codec.sparse("feeds_second", pairing.feeds_second);
    codec.sparse("room", pairing.room_id);
    codec.sparse("ready_by", pairing.ready_by);
    codec.sparse("decided", pairing.decided, json::Names{protocol::decision_names});
    codec.sparse("winner", pairing.winner);
    codec.sparse("scores", pairing.scores);
    codec.sparse("match", pairing.match_id);
}

void describe(auto& codec, json::Either<Tournament> auto& tournament) {
    codec.required("id", tournament.id);
    codec.optional("name", tournament.name);
    codec.optional("link_url", tournament.link_url);
    codec.required("host_key_hash", tournament.host_key_hash);
    codec.optional("format", tournament.format, json::Names{protocol::tournament_format_names});
    codec.optional("no_show_seconds", tournament.no_show_seconds);
    codec.optional("arena_name", tournament.arena_name);
    codec.required("arena_hash", tournament.arena_hash);
    codec.optional("arena_source", tournament.arena_source, json::Range{0, static_cast<double>(ArenaSource::request)});
    codec.sparse("has_own_arena", tournament.has_own_arena);
    codec.sparse("entrants", tournament.entrants);
    codec.sparse("pairings", tournament.pairings);
}

protocol::TournamentState Tournament::state() const {
    using enum protocol::TournamentState;
    if (pairings.empty()) return open;
    return std::ranges::all_of(pairings, [](const Pairing& each) { return each.decided.has_value(); }) ? finished
                                                                                                       : running;
}

std::string to_stored(const Tournament& tournament) { return json::write(tournament); }

tl::expected<Tournament, std::string> from_stored(std::string_view text) {
    return json::read<Tournament>(text).map_error(json::to_sentence);
}

protocol::TournamentInfo to_info(const Tournament& tournament, std::string_view link_url, std::optional<int> round) {
    protocol::TournamentInfo info{.id = tournament.id,
                                  .name = tournament.name,
                                  .link = fmt::format("{}/t/{}", link_url, tournament.id),
                                  .arena = tournament.arena_name,
                                  .state = tournament.state(),
                                  .format = tournament.format,
                                  .no_show_seconds = tournament.no_show_seconds,
                                  .standings = standings_of(tournament),
                                  .winner = champion_of(tournament)};
    for (const Entrant& entrant : tournament.entrants) info.entrants.push_back({entrant.name, entrant.removed});
    for (int number = 0; const Pairing& pairing : tournament.pairings) {
        ++number;
        if (round && pairing.round != round && pairing.room_id.empty()) continue;
        protocol::TournamentMatch match{.number = number,
                                        .round = pairing.round,
                                        .decided = pairing.decided,
                                        .scores = pairing.scores,
                                        .match = pairing.match_id};
        for (const std::optional<int> player : {pairing.first, pairing.second}) {
            if (player) match.players.push_back(tournament.entrant(*player).name);
        }
        if (pairing.winner) match.winner = tournament.entrant(*pairing.winner).name;
        if (pairing.next) match.next = *pairing.next + 1;
        info.matches.push_back(std::move(match));
    }
    return info;
}

}  // namespace carom::server::tournaments
