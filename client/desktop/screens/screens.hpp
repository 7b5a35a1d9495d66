#pragma once

#include <functional>

#include "client/core/replay_player.hpp"
#include "client/desktop/app.hpp"
#include "client/net/link.hpp"
#include "protocol/tournament.hpp"

// Every screen, by the function that opens it.
namespace carom::desktop {

using ScreenMaker = std::function<std::unique_ptr<Screen>(App&)>;

// The one room that every server has.
constexpr std::string_view plaza_id = "plaza";

struct Visit {
    std::string server, room;
    protocol::Role role = protocol::Role::player;
    std::optional<std::string> password, host_key;
    std::optional<std::string> guest_name;  // Of a second player at this computer.
    bool for_two = false;                   // A second player joins at once.
};

struct Question {
    std::string headline, detail;
    const char* hint = "";
    std::string answer;
    bool secret = false;
    std::function<std::unique_ptr<Screen>(App&, const std::string& answer)> then;
    ScreenMaker back;  // Or none.
};

struct Problem {
    std::string headline, detail;
    ScreenMaker retry;  // None where trying again cannot help.
    ScreenMaker back;
    std::string_view retry_label = "Try again";
};

[[nodiscard]] std::unique_ptr<Screen> server_screen(App& app);
[[nodiscard]] std::unique_ptr<Screen> lobby_screen(App& app, std::string server);
[[nodiscard]] std::unique_ptr<Screen> create_screen(App& app, std::string server);
[[nodiscard]] std::unique_ptr<Screen> room_screen(App& app, Visit visit);
[[nodiscard]] std::unique_ptr<Screen> tournament_screen(App& app, std::string server, const std::string& id);
[[nodiscard]] std::unique_ptr<Screen> question_screen(App& app, Question question);
[[nodiscard]] std::unique_ptr<Screen> problem_screen(App& app, Problem problem);
// `server` is where to go back to, if the replay came from one.
[[nodiscard]] std::unique_ptr<Screen> replay_screen(App& app, client::ReplayPlayer replay,
                                                    std::optional<std::string> server);

// Which screen comes next.

// Asks for a name first, if there is none yet.
[[nodiscard]] std::unique_ptr<Screen> once_named(App& app, const ScreenMaker& next);
[[nodiscard]] std::unique_ptr<Screen> link_screen(App& app, const client::Link& link, bool spectate);
[[nodiscard]] std::unique_ptr<Screen> after_visit(App& app, const Visit& visit, const protocol::Error& ending);
[[nodiscard]] std::unique_ptr<Screen> server_password_screen(App& app, const std::string& server);

// Takes an entrant to each of their matches, once. Returns false if the tournament has no more to do with the player.
bool summon(App& app, const std::string& server, const protocol::TournamentInfo& tournament);

// Goes to a link or a replay file as typed or pasted, or says what is wrong with it.
void follow(App& app, const std::string& typed);

[[nodiscard]] bool names_a_file(const std::string& typed);
[[nodiscard]] tl::expected<client::ReplayPlayer, std::string> open_replay_file(const std::string& path);

}  // namespace carom::desktop
