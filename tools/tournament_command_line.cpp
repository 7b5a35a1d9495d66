#include "tools/command_line.hpp"
#include "tools/tournament.hpp"

namespace carom::tools {
namespace {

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
