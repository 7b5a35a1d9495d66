#include <fmt/format.h>

#include "server/store/maintenance.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_wrong_call = 2;

constexpr double most_seconds = 1e9;
constexpr int most_clients = 100'000;

// CLI::Range lets "nan" through.
CLI::Validator between(double least, double most) {
    const auto check = [=](const std::string& text) {
        double value = 0;
        const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
        return fits ? "" : fmt::format("{} is not a number from {} to {}", text, least, most);
    };
    return {check, ""};
}

void add_simulate(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("simulate", "Step an arena offline and print snapshots as JSON lines");
    auto& options = options_for<SimulateOptions>(command, chosen, simulate);
    command.add_option("ARENA", options.arena, "A built-in arena's name, or a file")->required();
    command.add_option("--seconds", options.seconds, "How much game time")->required()->check(between(0, most_seconds));
    command.add_option("--every", options.every_s, "Also print this often, in seconds")
        ->check(between(1e-3, most_seconds));
    command.add_option("--seed", options.seed, "For everything random")
        ->capture_default_str()
        ->check(between(0, 0x1p64));
    command.add_flag("--bots", options.bots, "Let the best bot play every seat");
    command.add_option("--players", options.players, "How many seats to fill")->check(between(1, 255));
    command.add_flag("--time", options.time, "Add us_per_step to the last line");
}

void add_match(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("match", "Let bots play each other offline, as fast as they answer");
    auto& options = options_for<MatchOptions>(command, chosen, match);
    command.add_option("ARENA", options.arena, "A built-in arena's name, or a file")->required();
    command.add_option("--player", options.players, "easy, medium, hard or a shell command; once for each player")
        ->required()
        ->allow_extra_args(false);
    command.add_option("--games", options.games, "How many")->capture_default_str()->check(between(1, 1e6));
    command.add_option("--seed", options.seed, "Of the first game")->capture_default_str()->check(between(0, 0x1p64));
}

void add_check(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("check", "Say what is wrong with arena files");
    auto& options = options_for<CheckOptions>(command, chosen, check);
    command.add_option("FILE", options.paths, "Arena files, or folders of them")->required();
    command.add_flag("--play", options.play, "Let the best bot try each");
}

void add_import(CLI::App& app, Chosen& chosen) {
    CLI::App& group =
        *app.add_subcommand("import", "Turn another game's levels into arena files")->require_subcommand(1);
    const auto add = [&](const char* name, const char* description, auto run) {
        CLI::App& command = *group.add_subcommand(name, description);
        auto& options = options_for<ImportOptions>(command, chosen, run);
        command.add_option("FILE", options.file, "The other game's file")->required();
        command.add_option("--out", options.folder, "The folder to write the arena files into")->required();
        command.add_flag("--force", options.overwrite, "Overwrite files of the same names");
    };
    add("lbreakout", "A level set of LBreakout2 or LBreakoutHD", import_lbreakout);
    add("haxball", "A HaxBall stadium (.hbs)", import_haxball);
}

void add_watch(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("watch", "Print the snapshots of a live room or a replay as JSON lines");
    auto& options = options_for<WatchOptions>(command, chosen, watch);
    command.add_option("LINK_OR_REPLAY", options.source, "A room's link, a server (for its plaza), or a file")
        ->required();
    command.add_option("--seconds", options.seconds, "Stop after this long")->check(between(0, most_seconds));
    command.add_option("--password", options.password, "The room's password")->envname("CAROM_ROOM_PASSWORD");
}

void add_load(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("load", "Play and spectate on a server, and report how it keeps up");
    auto& options = options_for<LoadOptions>(command, chosen, load);
    command.add_option("SERVER", options.server, "Its address; or a room's link, for the spectators")->required();
    CLI::App& clients = *command.add_option_group("Clients")->require_option(1, 2);
    clients.add_option("--games,--duels", options.games, "Rooms to play in")->check(between(0, most_clients));
    clients.add_option("--spectators", options.spectators, "Watchers of the plaza")->check(between(0, most_clients));
    command.add_option("--arena", options.arena, "What each room plays")->capture_default_str();
    command.add_option("--players", options.players, "In each room")->capture_default_str()->check(between(1, 16));
    command.add_option("--seconds", options.seconds, "How long to measure, once all have joined")
        ->capture_default_str()
        ->check(between(0.1, most_seconds));
    command.add_option("--input-rate", options.inputs_per_s, "Each player's inputs a second")
        ->capture_default_str()
        ->check(between(1, 1000));
    command.add_option("--server-password", options.server_password, "For a private server")
        ->envname("CAROM_SERVER_PASSWORD");
}

void add_store(CLI::App& app, Chosen& chosen) {
    struct Ends {
        std::string data_folder, other;
    };
    CLI::App& group = *app.add_subcommand("store", "Back up, restore or move a server's embedded database");
    group.require_subcommand(1);
    const auto add = [&](const char* name, const char* description, const char* other, const char* help, auto run) {
        CLI::App& command = *group.add_subcommand(name, description);
        auto& ends = options_for<Ends>(command, chosen, run);
        command.add_option("--data", ends.data_folder, "The server's folder")->envname("CAROM_DATA")->required();
        return command.add_option(other, ends.other, help)->required();
    };
    const auto copy = [](const Ends& ends) {
        return server::store::copy_to_postgres(ends.data_folder, ends.other).map([](const auto& tables) {
            for (const auto& table : tables) print_line(fmt::format("{}: {} rows", table.name, table.rows));
        });
    };
    add("backup", "Write a copy to a new file; the server may be running", "FILE", "The backup",
        [](const Ends& ends) { return server::store::back_up(ends.data_folder, ends.other); });
    add("restore", "Make a backup the database of a folder that has none", "FILE", "The backup",
        [](const Ends& ends) { return server::store::restore(ends.other, ends.data_folder); });
    add("copy", "Copy a stopped server's database into an empty PostgreSQL one", "--database", "postgresql://...", copy)
        ->envname("CAROM_DATABASE");
}

int run(int argc, char** argv) {
    CLI::App app{"Tools for Carom's arenas, replays and servers.", "caromctl"};
    app.set_version_flag("--version", "caromctl " CAROM_VERSION);
    app.require_subcommand(1);
    Chosen chosen;
    for (const auto add :
         {add_simulate, add_match, add_check, add_import, add_watch, add_load, add_admin, add_tournament, add_store})
        add(app, chosen);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_wrong_call;
    }

    const Status status = chosen();
    if (!status) complain(status.error());
    return status ? 0 : exit_failure;
}

}  // namespace
}  // namespace carom::tools

int main(int argc, char** argv) {
    try {
        return carom::tools::run(argc, argv);
    } catch (const std::exception& error) {
        carom::tools::complain(error.what());
        return carom::tools::exit_failure;
    }
}
