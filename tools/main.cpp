#include "server/store/maintenance.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_wrong_call = 2;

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
