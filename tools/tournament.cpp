#include <filesystem>

#include "client/net/link.hpp"
#include "client/net/network.hpp"
#include "protocol/tournament.hpp"
#include "shared/arena/writer.hpp"
#include "tools/arena_file.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

struct CreateTournamentOptions {
    std::string server = "http://127.0.0.1:7340";
    std::string server_password;
    std::string arena = "duel";  // A name on the server, or a file.
    protocol::CreateTournament request;
    bool json = false;
};

struct TournamentOptions {
    std::string link;
    std::optional<protocol::TournamentChange::Kind> change;  // None only shows it.
    std::string host_key;
    std::string name;
    int match = 0;
    bool json = false;
};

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

void add_tournament_creation(CLI::App& group, Chosen& chosen) {
    CLI::App& command =
        *group.add_subcommand("create", "Open a tournament for entries, and print its link and host key");
    auto& options = options_for<CreateTournamentOptions>(command, chosen, create_tournament);
    protocol::CreateTournament& request = options.request;
    command.add_option("NAME", request.name, "What it is called")->required();
    command.add_option("--server", options.server, "Its address")->envname("CAROM_SERVER")->capture_default_str();
    command.add_option("--server-password", options.server_password, "For a private server")
        ->envname("CAROM_SERVER_PASSWORD");
    command.add_option("--arena", options.arena, "An arena's name on the server, or a file")->capture_default_str();
    const auto set_format = [&request](const std::string& name) {
        using enum protocol::TournamentFormat;
        request.format = name == protocol::tournament_format_names.front() ? knockout : round_robin;
    };
    const std::vector<std::string> formats{protocol::tournament_format_names.begin(),
                                           protocol::tournament_format_names.end()};
    command.add_option_function<std::string>("--format", set_format, "Default: knockout")
        ->check(CLI::IsMember{formats});
    command.add_option("--points-to-win", request.rules.points_to_win, "In place of the arena's");
    command.add_option("--seconds", request.rules.seconds, "A game's time limit, in place of the arena's");
    command.add_option("--no-show-seconds", request.no_show_seconds, "How long a player has to be ready for a match")
        ->capture_default_str();
    command.add_flag("--json", options.json, "Print the tournament as JSON");
}

}  // namespace

void add_tournament(CLI::App& app, Chosen& chosen) {
    using Kind = protocol::TournamentChange::Kind;
    CLI::App& group = *app.add_subcommand("tournament", "Organise a tournament")->require_subcommand(1);
    add_tournament_creation(group, chosen);
    const auto add = [&](const char* name, std::optional<Kind> change, const char* description) {
        CLI::App& command = *group.add_subcommand(name, description);
        auto& options = options_for<TournamentOptions>(command, chosen, direct_tournament);
        options.change = change;
        command.add_option("LINK", options.link, "The tournament's link")->required();
        if (change == Kind::correct || change == Kind::replay)
            command.add_option("MATCH", options.match, "The match's number")->required();
        if (change == Kind::correct || change == Kind::remove)
            command.add_option("NAME", options.name, "The entrant")->required();
        if (change)
            command.add_option("--host-key", options.host_key, "From `create`")->envname("CAROM_HOST_KEY")->required();
        command.add_flag("--json", options.json, "Print the tournament as JSON");
    };
    add("show", std::nullopt, "List its entrants, matches and standings");
    add("start", Kind::start, "Close the entries and make the draw");
    add("remove", Kind::remove, "Take an entrant out; once it has started, they forfeit their other matches");
    add("correct", Kind::correct, "Make an entrant the winner of a match");
    add("replay", Kind::replay, "Have a match played again");
    add("cancel", Kind::cancel, "Delete the tournament");
}

}  // namespace carom::tools
