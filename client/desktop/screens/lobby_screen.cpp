#include <fmt/format.h>

#include <ranges>

#include "client/desktop/lobby/arena_picker.hpp"
#include "client/desktop/lobby/game_tiles.hpp"
#include "client/desktop/lobby/key_reminder.hpp"
#include "client/desktop/lobby/lists.hpp"
#include "client/desktop/screens/screens.hpp"
#include "client/desktop/screens/settings_dialog.hpp"
#include "client/desktop/screens/wording.hpp"
#include "protocol/tournament.hpp"

namespace carom::desktop {
namespace {

constexpr client::Seconds refresh_interval{2};
constexpr std::size_t max_notices = 3;

enum Tab : std::uint8_t { rooms_tab, leaderboard_tab, matches_tab };
enum Whose : std::uint8_t { own_matches, all_matches };

class LobbyScreen : public Screen {
public:
    LobbyScreen(App& app, std::string server)
        : app_{app},
          server_{std::move(server)},
          rooms_{app, server_},
          leaderboard_{app, server_},
          matches_{app, server_},
          picker_{app, server_},
          tiles_{app, server_},
          new_room_{app, server_},
          code_{app, server_},
          replay_{app, server_},
          reminder_{app, server_},
          settings_{app, server_} {
        rooms_.load("/v1/rooms");
    }

    std::string title() const override { return rooms_.loaded() ? "Lobby" : "Connecting"; }

    void frame() override {
        poll_lists();
        poll_requests();
        if (app_.controls.pasted() && !settings_.is_open() && !picking_) follow(app_, pasted_text());
        draw_page();
        if (picking_ && picker_.draw_dialog(false) != Verdict::undecided) picking_ = false;
        if (tab_ == leaderboard_tab && board_arena_ != picker_.chosen().name) load_tab();
        settings_.frame();
    }

private:
    [[nodiscard]] bool is_offline() const { return server_ == client::in_process_server; }

    void poll_lists() {
        const bool was_loaded = rooms_.loaded();
        rooms_.poll();
        picker_.poll();
        replay_.poll();
        if (tab_ == matches_tab && !chose_whose_ && whose_ == own_matches && matches_.loaded() &&
            matches_.items().empty()) {
            whose_ = all_matches;
            load_tab();
        }
        if (rooms_.loaded() && !was_loaded) remember_server(app_.settings, server_);
        if (app_.now >= refresh_at_) {
            refresh_at_ = app_.now + refresh_interval;
            rooms_.refresh();
        }

        const std::optional<protocol::Error>& error = rooms_.error();
        if (error && error->code == protocol::ErrorCode::bad_password) {
            app_.next_screen = server_password_screen(app_, server_);
        } else if (error && !rooms_.loaded()) {
            const bool refused =
                error->code == protocol::ErrorCode::forbidden || error->code == protocol::ErrorCode::banned;
            const std::string headline{headline_of(refused ? error->code : protocol::ErrorCode::unavailable)};
            const ScreenMaker retry = [server = server_](App& app) { return lobby_screen(app, server); };
            app_.next_screen = problem_screen(app_, {headline, error->message, retry, server_screen});
        }
    }

    void poll_requests() {
        if (const auto code = code_.take<protocol::ShortCode>()) {
            if (!*code) return app_.toasts.show(code->error().message, palette::danger);
            app_.next_screen =
                link_screen(app_, {.server = server_, .room = (*code)->room, .tournament = (*code)->tournament}, false);
        }
        if (const auto room = new_room_.take<protocol::RoomInfo>()) {
            if (!*room) return app_.toasts.show(room->error().message, palette::danger);
            app_.next_screen = room_screen(
                app_, {.server = server_, .room = (*room)->id, .host_key = (*room)->host_key, .for_two = for_two_});
        }
    }

    void load_tab() {
        if (tab_ == leaderboard_tab) {
            board_arena_ = picker_.chosen().name;
            leaderboard_.load(client::with_query("/v1/leaderboard", {{"arena", board_arena_}}));
        } else if (tab_ == matches_tab && whose_ == own_matches) {
            matches_.load("/v1/my-matches", json::write(protocol::OwnMatches{player_key(app_.settings, server_)}));
        } else if (tab_ == matches_tab) {
            matches_.load("/v1/matches");
        }
    }

    void draw_page() {
        const Layer layer{Layer::menu};
        draw_backdrop(app_);
        Box page = page_box();
        const Box header = cut_top(page, 52, 14);
        draw_actions(cut_left(page, 620, 20));
        draw_tabs(page);
        draw_header(header);
    }

    void draw_header(Box line) {
        draw_wordmark(cut_left(line, 200), Align::left);
        if (button_at(cut_right(line, 84, 10), "Quit")) app_.quitting = true;
        if (button_at(cut_right(line, 110, 10), "Settings")) settings_.open();
        if (button_at(cut_right(line, 150, 10), "Change server")) app_.next_screen = server_screen(app_);
        if (button_at(cut_right(line, 160, 16), "Watch the plaza"))
            app_.next_screen = link_screen(app_, {server_}, true);
        draw_text(line, Align::left, fmt::format("{}  ·  {}", app_.name, is_offline() ? "This computer" : server_),
                  muted_style);
    }

    void draw_actions(Box space) {
        const Panel panel{"actions", space};
        Box inside = rest_of_panel();
        Box ways = cut_bottom(inside, 3 * button_height + big_button_height - 16, 10);
        picking_ |= tiles_.draw(inside, picker_);
        draw_ways_with_people({ways.left, ways.top, ways.width / 2 - px(5), ways.height});
        draw_ways_alone({centre_of(ways).x + px(5), ways.top, ways.width / 2 - px(5), ways.height});
    }

    void draw_ways_with_people(Box space) {
        const Panel panel{"together", space, bare_panel};
        const protocol::ArenaInfo& arena = picker_.chosen();
        ImGui::BeginDisabled(arena.seats < (is_offline() ? 2 : 1) || new_room_.under_way());
        if (!is_offline() && big_button("Quick match", "Play whoever comes next", Tone::primary)) {
            new_room_.post("/v1/quick-match", protocol::QuickMatch{arena.name, app_.name});
        }
        if (is_offline() && big_button("Two players", "Share this keyboard", Tone::primary)) {
            for_two_ = true;
            new_room_.post("/v1/rooms", protocol::CreateRoom{.arena = {arena.name}});
        }
        ImGui::EndDisabled();
        if (button("Create a room", Tone::plain, stretch)) app_.next_screen = create_screen(app_, server_);
    }

    void draw_ways_alone(Box space) {
        const Panel panel{"alone", space, bare_panel};
        const protocol::ArenaInfo& arena = picker_.chosen();
        protocol::CreateRoom room{
            .arena = {arena.name}, .bot_level = static_cast<game::BotLevel>(bot_level_), .unlisted = true};
        ImGui::BeginDisabled(arena.seats == 0 || new_room_.under_way());
        if (big_button("Play with a bot", "Start at once, by yourself")) {
            room.bots = std::min(1, arena.seats - 1);
            new_room_.post("/v1/rooms", room);
        }
        choice({"Easy", "Medium", "Hard"}, bot_level_);
        const int reached = std::min(level_reached(app_.settings, server_, arena.name), arena.levels);
        if (reached > 1 && button(fmt::format("Continue at level {}", reached), Tone::primary, stretch)) {
            room.level = reached;
            new_room_.post("/v1/rooms", room);
        }
        ImGui::EndDisabled();
    }

    void draw_tabs(Box space) {
        const Panel panel{"tabs", space};
        for (const std::string& notice : rooms_.whole().notices | std::views::take(max_notices)) {
            text(notice, {.color = palette::accent});
        }
        if (choice({"Rooms", "Leaderboard", "Matches"}, tab_)) load_tab();
        if (tab_ == matches_tab) draw_whose();

        Box body = rest_of_panel();
        const Box footer = cut_bottom(body, button_height, 12);
        reminder_.draw(body);
        draw_list(body);

        move_to(footer);
        const bool entered = text_box({"A code or an invitation", 2000, share_of_line(1) - 110}, typed_);
        ImGui::SameLine();
        if (button("Join", Tone::plain, stretch) || entered) follow_typed();
    }

    void follow_typed() {
        const auto is_code = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == ' ' || letter == '-';
        };
        if (typed_.empty() || typed_ == "localhost" || !std::ranges::all_of(typed_, is_code))
            return follow(app_, typed_);
        code_.get("/v1/codes/" + client::percent_encode(typed_));
    }

    void draw_whose() {
        if (!choice({"Yours", "Everybody's"}, whose_)) return;
        chose_whose_ = true;
        load_tab();
    }

    void draw_list(Box space) {
        constexpr std::array ids{"rooms", "leaderboard", "matches"};
        const Panel panel{ids.at(tab_), space, bare_panel};
        if (tab_ == leaderboard_tab) {
            draw_leaderboard(leaderboard_, app_.name);
        } else if (tab_ == matches_tab) {
            draw_matches(matches_, &replay_);
        } else if (const auto visit = draw_rooms(rooms_, server_)) {
            app_.next_screen = room_screen(app_, *visit);
        }
    }

    App& app_;
    std::string server_;
    RoomListing rooms_;
    Leaderboard leaderboard_;
    MatchListing matches_;
    ArenaPicker picker_;
    GameTiles tiles_;
    Request new_room_, code_;
    ReplayRequest replay_;
    KeyReminder reminder_;
    SettingsDialog settings_;
    client::Seconds refresh_at_{};
    std::string typed_, board_arena_;
    int bot_level_ = static_cast<int>(game::BotLevel::medium);
    int tab_ = rooms_tab;
    int whose_ = own_matches;
    bool chose_whose_ = false;  // Until then, someone with no games of their own sees everybody's.
    bool picking_ = false;
    bool for_two_ = false;  // Of the room that has been asked for.
};

}  // namespace

std::unique_ptr<Screen> lobby_screen(App& app, std::string server) {
    return std::make_unique<LobbyScreen>(app, std::move(server));
}

}  // namespace carom::desktop
