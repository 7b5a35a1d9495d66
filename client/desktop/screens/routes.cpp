#include <fmt/format.h>

#include "client/desktop/screens/screens.hpp"
#include "client/desktop/screens/wording.hpp"
#include "client/files/read_file.hpp"
#include "protocol/replay.hpp"

namespace carom::desktop {
namespace {

using protocol::ErrorCode;

// MinGW's library would not take a plain string for UTF-8.
std::filesystem::path path_of(const std::string& typed) { return std::u8string{typed.begin(), typed.end()}; }

bool is_lasting(ErrorCode code) {
    return code == ErrorCode::kicked || code == ErrorCode::banned || code == ErrorCode::room_closed ||
           code == ErrorCode::not_found;
}

std::unique_ptr<Screen> name_screen(App& app, std::string headline, std::string detail, const ScreenMaker& next) {
    const auto then = [next](App& named, const std::string& name) {
        named.name = named.settings.name = name;
        return next(named);
    };
    return question_screen(app, {std::move(headline), std::move(detail), "Your name", app.name, false, then});
}

std::unique_ptr<Screen> room_password_screen(App& app, const Visit& visit, const ScreenMaker& back) {
    const auto then = [visit](App& asked, const std::string& password) {
        Visit again = visit;
        again.password = password;
        return room_screen(asked, again);
    };
    const std::string_view headline = visit.password ? headline_of(ErrorCode::bad_password) : "This room is locked";
    return question_screen(app, {std::string{headline}, "Ask whoever invited you for the room's password.", "Password",
                                 "", true, then, back});
}

std::unique_ptr<Screen> adopt_key_screen(App& app, const std::string& server, const client::LinkedPlayer& player) {
    if (player.key.size() < protocol::key_length.least_bytes || player.key.size() > protocol::key_length.most_bytes) {
        return problem_screen(app, {"This link is cut short", "Copy the whole of it.", nullptr, server_screen});
    }
    const auto then = [server, key = player.key](App& asked, const std::string& name) {
        asked.settings.player_keys[server] = key;
        asked.settings.kept_keys[server] = true;
        asked.name = asked.settings.name = name;
        return lobby_screen(asked, server);
    };
    const std::string detail = fmt::format("It replaces any key that this computer has for {}.", server);
    return question_screen(app, {"Use this key?", detail, "Your name", player.name, false, then, server_screen});
}

}  // namespace

std::unique_ptr<Screen> once_named(App& app, const ScreenMaker& next) {
    if (!app.name.empty() || app.wall_screen) return next(app);
    return name_screen(app, "What shall we call you?", "Other players will see this name.", next);
}

std::unique_ptr<Screen> link_screen(App& app, const client::Link& link, bool spectate) {
    if (link.player && !spectate) return adopt_key_screen(app, link.server, *link.player);
    if (link.tournament) {
        return once_named(app, [link](App& named) { return tournament_screen(named, link.server, *link.tournament); });
    }
    if (spectate) {
        return room_screen(app, {link.server, link.room.value_or(std::string{plaza_id}), protocol::Role::spectator});
    }
    return once_named(app, [link](App& named) {
        return link.room ? room_screen(named, {link.server, *link.room}) : lobby_screen(named, link.server);
    });
}

std::unique_ptr<Screen> after_visit(App& app, const Visit& visit, const protocol::Error& ending) {
    const ScreenMaker retry = [visit](App& again) { return room_screen(again, visit); };
    const ScreenMaker lobby = [server = visit.server](App& back) { return link_screen(back, {server}, false); };
    const std::string headline{headline_of(ending.code)};
    if (ending.code == ErrorCode::bad_password) return room_password_screen(app, visit, lobby);
    if (ending.code == ErrorCode::bad_name) return name_screen(app, headline, ending.message, retry);
    Problem problem{headline, ending.message, retry, lobby};
    if (ending.code == ErrorCode::unavailable) problem.back = server_screen;
    if (ending.code == ErrorCode::replaced) problem.retry_label = "Play here instead";
    if (is_lasting(ending.code)) problem.retry = nullptr;
    return problem_screen(app, std::move(problem));
}

std::unique_ptr<Screen> server_password_screen(App& app, const std::string& server) {
    const auto then = [server](App& asked, const std::string& password) {
        asked.settings.server_passwords[server] = password;
        return lobby_screen(asked, server);
    };
    const bool tried = app.settings.server_passwords.erase(server) > 0;
    const std::string_view headline = tried ? headline_of(ErrorCode::bad_password) : "This server is private";
    return question_screen(app, {std::string{headline}, fmt::format("Ask whoever runs {} for its password.", server),
                                 "Server password", "", true, then, server_screen});
}

void follow(App& app, const std::string& typed) {
    const auto refuse = [&](const std::string& cause) { app.toasts.show(cause, palette::danger); };
    // Windows's "Copy as path" puts it in quotes.
    const bool quoted = typed.size() > 1 && typed.starts_with('"') && typed.ends_with('"');
    if (const std::string path = quoted ? typed.substr(1, typed.size() - 2) : typed; names_a_file(path)) {
        auto replay = open_replay_file(path);
        if (!replay) return refuse(replay.error());
        app.next_screen = replay_screen(app, std::move(*replay), {});
        return;
    }
    const auto link = client::parse_link(typed);
    if (!link) return refuse(link.error());
    app.next_screen = link_screen(app, *link, false);
}

bool names_a_file(const std::string& typed) {
    std::error_code ignored;
    const bool looks_like_one = typed.starts_with('/') || typed.starts_with('.') || typed.ends_with(".carom");
    return looks_like_one || std::filesystem::is_regular_file(path_of(typed), ignored);
}

tl::expected<client::ReplayPlayer, std::string> open_replay_file(const std::string& path) {
    return client::read_file(path_of(path), protocol::max_replay_bytes)
        .and_then([](const std::string& bytes) {
            return client::ReplayPlayer::open(bytes).map_error(
                [](const protocol::Error& error) { return error.message; });
        })
        .map_error([&](const std::string& cause) { return fmt::format("Cannot play {}: {}", path, cause); });
}

}  // namespace carom::desktop
