#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "client/desktop/devices/system.hpp"
#include "client/desktop/main_loop.hpp"
#include "client/desktop/screens/screens.hpp"

namespace {

using namespace carom;
using namespace carom::desktop;

constexpr int wrong_call = 2;

struct Arguments {
    std::string link;
    std::string name;
    bool spectate = false;
    bool display = false;
};

int fail(int status, std::string cause) {
    show_without_terminal(cause);
    report(std::move(cause));
    return status;
}

int open_window_on(const Arguments& arguments, std::function<std::unique_ptr<Screen>(App&)> first_screen) {
    const auto found = find_desktop();
    if (!found) return fail(EXIT_FAILURE, found.error());
    run({*found, arguments.name, arguments.display, std::move(first_screen)});
    return EXIT_SUCCESS;
}

int start(const Arguments& arguments) {
    if (arguments.link.empty()) {
        if (arguments.spectate || arguments.display) return fail(wrong_call, "--spectate and --display need a LINK.");
        return open_window_on(arguments, [](App& app) { return once_named(app, server_screen); });
    }
    if (names_a_file(arguments.link)) {
        auto replay = open_replay_file(arguments.link);
        if (!replay) return fail(EXIT_FAILURE, replay.error());
        return open_window_on(arguments, [&](App& app) { return replay_screen(app, std::move(*replay), {}); });
    }
    const auto link = client::parse_link(arguments.link);
    if (!link) return fail(wrong_call, link.error());
    return open_window_on(arguments,
                          [&](App& app) { return link_screen(app, *link, arguments.spectate || arguments.display); });
}

}  // namespace

int main(int argc, char** argv) {
    prepare_process();
    Arguments arguments;
    CLI::App parser{"Plays and watches Carom's ball-and-paddle games.", "carom"};
    parser.set_version_flag("--version", "carom " CAROM_VERSION);
    parser.add_option("LINK", arguments.link, "A server's address, a room's link or a replay file");
    parser.add_option("--name", arguments.name, "The name to play under, in place of the saved one");
    parser.add_flag("--spectate", arguments.spectate,
                    "Watch without taking a seat; a server's address means its plaza");
    parser.add_flag("--display", arguments.display,
                    "Spectate for a wall screen: full screen, silent, no menus, reconnecting for ever");
    try {
        parser.parse(argc, argv);
        return start(arguments);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? EXIT_SUCCESS : wrong_call;
    } catch (const std::exception& error) {
        return fail(EXIT_FAILURE, error.what());
    }
}
