#include <fmt/format.h>

#include "client/desktop/lobby/arena_picker.hpp"
#include "client/desktop/lobby/rule_fields.hpp"
#include "client/desktop/screens/screens.hpp"

namespace carom::desktop {
namespace {

std::optional<std::string> unless_empty(const std::string& words) {
    return words.empty() ? std::nullopt : std::optional{words};
}

class CreateScreen : public Screen {
public:
    CreateScreen(App& app, std::string server)
        : app_{app}, server_{std::move(server)}, picker_{app, server_}, request_{app, server_} {}

    std::string title() const override { return "Create a room"; }

    void frame() override {
        picker_.poll();
        if (const auto room = request_.take<protocol::RoomInfo>()) enter(*room);

        const Layer layer{Layer::menu};
        draw_backdrop(app_);
        Box page = page_box();
        Box header = cut_top(page, 52, 14);
        draw_arenas(cut_left(page, 300, 20));
        const Box options = cut_right(page, 340, 20);
        draw_preview(page);
        draw_options(options);

        if (button_at(cut_right(header, 110), "Back") || app_.controls.went_back()) {
            app_.next_screen = lobby_screen(app_, server_);
        }
        draw_wordmark(cut_left(header, 320), Align::left);
        draw_text(header, Align::left, title(), heading_style);
    }

private:
    void draw_arenas(Box space) {
        const Panel panel{"choose", space};
        picker_.draw_list(rest_of_panel());
    }

    void draw_preview(Box space) {
        const Panel panel{"preview", space};
        text(picker_.chosen().name, heading_style);
        text(describe(picker_.chosen()), muted_style);
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(300)});
        picker_.draw_preview(last_item());
        draw_rules(picker_.chosen());
    }

    void draw_rules(const protocol::ArenaInfo& arena) {
        const int reached = std::min(level_reached(app_.settings, server_, arena.name), arena.levels);
        if (std::exchange(rules_arena_, arena.name) != arena.name) {
            rules_ = {};
            level_ = reached;
        }
        draw_rule_fields(arena.rules, rules_);
        if (reached > 1) number_box(fmt::format("Start at level (1 to {})", reached).c_str(), level_);
        level_ = std::max(1, std::min(level_, reached));
    }

    void draw_options(Box space) {
        const Panel panel{"options", space};
        text("ROOM NAME", caption_style);
        text_box({"Optional"}, name_);
        gap(4);
        const bool is_offline = server_ == client::in_process_server;
        ImGui::BeginDisabled(is_offline);
        text("PASSWORD", caption_style);
        text_box({.hint = "None", .secret = true}, password_);
        ImGui::EndDisabled();
        gap(4);

        const int seats = picker_.chosen().seats;
        ImGui::BeginDisabled(seats == 0);
        text("BOTS", caption_style);
        std::vector<std::string_view> counts{"0", "1", "2", "3", "4"};
        counts.resize(std::min(counts.size(), static_cast<std::size_t>(std::max(seats, 0)) + 1));
        bots_ = std::min(bots_, static_cast<int>(counts.size()) - 1);
        choice(counts, bots_);
        choice({"Easy", "Medium", "Hard"}, bot_level_);
        gap(8);
        toggle("Winner stays on", winner_stays_);
        ImGui::EndDisabled();
        toggle("Hide from the room list", unlisted_);

        Box rest = rest_of_panel();
        move_to(cut_bottom(rest, big_button_height));
        const char* const next = is_offline ? "The menu there adds a second player" : "Then send your friends the link";
        if (big_button("Create", next, Tone::primary) && !request_.under_way()) create();
    }

    void create() {
        request_.post("/v1/rooms", protocol::CreateRoom{.arena = {picker_.chosen().name},
                                                        .name = unless_empty(name_),
                                                        .password = unless_empty(password_),
                                                        .bots = bots_,
                                                        .bot_level = static_cast<game::BotLevel>(bot_level_),
                                                        .unlisted = unlisted_,
                                                        .winner_stays = winner_stays_,
                                                        .rules = rules_,
                                                        .level = level_});
    }

    void enter(const protocol::Result<protocol::RoomInfo>& room) {
        if (!room) return app_.toasts.show(room.error().message, palette::danger);
        app_.next_screen =
            room_screen(app_, {server_, room->id, protocol::Role::player, unless_empty(password_), room->host_key});
    }

    App& app_;
    std::string server_;
    ArenaPicker picker_;
    Request request_;
    std::string name_, password_;
    std::string rules_arena_;  // The one that the next two were chosen for.
    game::Rules rules_;
    int level_ = 1;
    int bots_ = 0;
    int bot_level_ = static_cast<int>(game::BotLevel::medium);
    bool winner_stays_ = false;
    bool unlisted_ = false;
};

}  // namespace

std::unique_ptr<Screen> create_screen(App& app, std::string server) {
    return std::make_unique<CreateScreen>(app, std::move(server));
}

}  // namespace carom::desktop
