#include "tools/tournament.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "client/net/link.hpp"
#include "client/net/network.hpp"
#include "shared/arena/writer.hpp"
#include "tools/arena_file.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

std::string status_of(const protocol::TournamentMatch& match) {
    if (match.room) {
        return fmt::format("{} at {}",
                           match.seconds_left ? fmt::format("{} s to be ready", *match.seconds_left) : "playing",
                           match.room->link);
    }
    if (!match.decided) return "to come";
    const std::string winner = match.winner.value_or("nobody");
    if (match.decided == protocol::Decision::played)
        return fmt::format("{} won, {}", winner, fmt::join(match.scores, "-"));
    return fmt::format("{} won by {}", winner,
                       match.decided == protocol::Decision::forfeit ? "forfeit" : "the organiser's decision");
}

void print_tournament(const protocol::TournamentInfo& tournament) {
    const auto say = [](const std::string& line) { print_line(printable(line)); };
    say(fmt::format("{}: {}, {}, {}", tournament.name, tournament.arena,
                    protocol::tournament_format_names.at(static_cast<std::size_t>(tournament.format)),
                    protocol::tournament_state_names.at(static_cast<std::size_t>(tournament.state))));
    say("link: " + tournament.link);
    if (tournament.host_key) say("host key: " + *tournament.host_key);
    for (int number = 0; const auto& [name, removed] : tournament.entrants) {
        say(fmt::format("entrant {}: {}{}", ++number, name, removed ? " (removed)" : ""));
    }
    for (const protocol::TournamentMatch& match : tournament.matches) {
        std::vector<std::string> players = match.players;
        players.resize(2, "?");
        say(fmt::format("match {}, round {}: {}: {}", match.number, match.round, fmt::join(players, " v "),
                        status_of(match)));
    }
    for (int place = 0; const protocol::TournamentStanding& row : tournament.standings) {
        say(fmt::format("place {}: {}, {} won of {}, points {}-{}", ++place, row.name, row.wins, row.played,
                        row.points_for, row.points_against));
    }
    if (tournament.winner) say("winner: " + *tournament.winner);
}

Status ask_for_tournament(client::HttpRequest request, void (*print)(const protocol::TournamentInfo&)) {
    return client::read_answer<protocol::TournamentInfo>(client::Network{}.fetch_now(std::move(request)))
        .map(print)
        .map_error(with_code);
}

void print_as_json(const protocol::TournamentInfo& tournament) { print_line(json::write(tournament)); }

void print_cancelled(const protocol::TournamentInfo& tournament) {
    print_line(printable(tournament.name) + " is cancelled");
}

}  // namespace

Status create_tournament(const CreateTournamentOptions& options) {
    const auto link = client::parse_link(options.server);
    if (!link) return tl::unexpected{link.error()};
    protocol::CreateTournament request = options.request;
    request.arena.name = options.arena;
    if (options.arena.ends_with(".json") || std::filesystem::is_regular_file(options.arena)) {
        const auto arena = read_arena_file(options.arena);
        if (!arena) return tl::unexpected{fmt::format("{}", fmt::join(arena.error(), "; "))};
        request.arena.whole_json = arena::to_whole_text(*arena);
    }
    return ask_for_tournament({.method = "POST",
                               .url = link->server + "/v1/tournaments",
                               .body = json::write(request),
                               .bearer_token = options.server_password},
                              options.json ? print_as_json : print_tournament);
}

Status direct_tournament(const TournamentOptions& options) {
    const auto link = client::parse_link(options.link);
    if (!link || !link->tournament)
        return tl::unexpected{std::string{"give the tournament's whole link, which ends in /t/ID"}};
    client::HttpRequest request{.url = fmt::format("{}/v1/tournaments/{}", link->server, *link->tournament)};
    if (options.change) {
        request.method = "POST";
        request.url += fmt::format("/{}", protocol::route_of(*options.change));
        request.body =
            json::write(protocol::TournamentChange{*options.change, options.host_key, options.name, options.match});
    }
    const auto print = options.change == protocol::TournamentChange::Kind::cancel ? print_cancelled : print_tournament;
    return ask_for_tournament(std::move(request), options.json ? print_as_json : print);
}

}  // namespace carom::tools
