#include <CLI/CLI.hpp>

#include "client/desktop/devices/system.hpp"
#include "client/desktop/main_loop.hpp"
#include "client/desktop/screens/screens.hpp"

namespace {

using namespace carom;
using namespace carom::desktop;

constexpr int wrong_call = 2;

int fail(int status, std::string cause) {
    show_without_terminal(cause);
    report(std::move(cause));
    return status;
}

int start(Launch launch, const std::string& typed, bool spectate) {
    if (typed.empty()) {
        if (spectate) return fail(wrong_call, "--spectate and --display need a LINK.");
        launch.first_screen = [](App& app) { return once_named(app, server_screen); };
    } else if (names_a_file(typed)) {
        auto replay = open_replay_file(typed);
        if (!replay) return fail(EXIT_FAILURE, replay.error());
        launch.first_screen = [player = std::make_shared<client::ReplayPlayer>(std::move(*replay))](App& app) {
            return replay_screen(app, std::move(*player), {});
        };
    } else {
        const auto link = client::parse_link(typed);
        if (!link) return fail(wrong_call, link.error());
        launch.first_screen = [=](App& app) { return link_screen(app, *link, spectate); };
    }
    const auto desktop = find_desktop();
    if (!desktop) return fail(EXIT_FAILURE, desktop.error());
    launch.desktop = *desktop;
    run(launch);
    return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) {
    prepare_process();
    Launch launch;
    std::string link;
    bool spectate = false;
    CLI::App parser{"Plays and watches Carom's ball-and-paddle games.", "carom"};
    parser.set_version_flag("--version", "carom " CAROM_VERSION);
    parser.add_option("LINK", link, "A server's address, a room's link or a replay file");
    parser.add_option("--name", launch.name, "The name to play under, in place of the saved one");
    parser.add_flag("--spectate", spectate, "Watch without taking a seat; a server's address means its plaza");
    parser.add_flag("--display", launch.wall_screen,
                    "Spectate for a wall screen: full screen, silent, no menus, reconnecting for ever");
    try {
        parser.parse(argc, argv);
        return start(launch, link, spectate || launch.wall_screen);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? EXIT_SUCCESS : wrong_call;
    } catch (const std::exception& error) {
        return fail(EXIT_FAILURE, error.what());
    }
}
