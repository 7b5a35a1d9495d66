#include <fmt/format.h>

#include "client/desktop/field/game_view.hpp"
#include "client/desktop/gui/gui.hpp"
#include "client/desktop/room/chat_panel.hpp"
#include "client/desktop/room/field_input.hpp"
#include "client/desktop/room/game_prompts.hpp"
#include "client/desktop/room/people_panel.hpp"
#include "client/desktop/room/room_connection.hpp"
#include "client/desktop/room/room_menu.hpp"
#include "client/desktop/room/second_player.hpp"
#include "client/desktop/room/wall_panel.hpp"

namespace carom::desktop {
namespace {

using client::LinkState;

constexpr client::Seconds result_time{5};  // For which a tournament's game shows its result.
constexpr client::Seconds summons_interval{5};

std::string arena_line(const view::Situation& situation) {
    return situation.arena.title.empty() ? situation.arena.name : situation.arena.title;
}

class RoomScreen : public Screen {
public:
    RoomScreen(App& app, Visit visit)
        : app_{app},
          connection_{app, std::move(visit)},
          menu_{app, server()},
          way_in_{app, server()},
          replay_{app, server()},
          tournament_{app, server()} {}

    std::string title() const override { return menu_.is_asking() ? "Leave?" : title_; }

    void frame() override {
        connection_.receive();
        for (const protocol::ServerMessage& message : session().take_messages()) take(message);
        // Before the frame is made, so that the paddle moves in the frame of the input.
        if (viewport_) session().steer(menu_.is_open() ? game::Command{} : steering_of(app_.controls, *viewport_));
        wants_ready_ |= app_.controls.pressed(Action::ready) && !menu_.is_open();

        const game::Snapshot* shown = session().frame(app_.now);
        if (shown != nullptr && session().roster() != nullptr) {
            if (second_) shown = &(shared_ = second_->frame(*shown, session().seat(), menu_.is_open()));
            const auto arena = session().arena();
            draw({*arena, session().kind(), *shown, *session().roster(), session().seat()});
        } else {
            draw_connecting();
        }
        connection_.flush();
        replay_.poll();
        if (second_ && second_->session().ending()) {
            app_.toasts.show("Second player: " + second_->session().ending()->message, palette::danger);
            second_.reset();
        }
        if (const auto& ending = session().ending()) end(*ending);
    }

private:
    [[nodiscard]] client::RoomSession& session() { return connection_.session(); }
    [[nodiscard]] const std::string& server() const { return connection_.visit().server; }

    void leave() {
        app_.next_screen = link_screen(app_, {.server = server(), .tournament = connection_.room().tournament}, false);
    }

    void end(const protocol::Error& ending) {
        using enum protocol::ErrorCode;
        Visit visit = connection_.visit();
        const bool in_tournament = connection_.room().tournament.has_value();
        if (in_tournament && (app_.wall_screen || ending.code == room_closed || ending.code == not_found))
            return leave();
        if (in_tournament && ending.code == forbidden &&
            std::exchange(visit.role, protocol::Role::spectator) == protocol::Role::player) {
            app_.next_screen = room_screen(app_, visit);
        } else {
            app_.next_screen = after_visit(app_, connection_.visit(), ending);
        }
    }

    // Entrants watch other rooms while they wait, and must not forfeit for that.
    void await_own_match() {
        const auto answer = tournament_.take<protocol::TournamentInfo>();
        if (answer && *answer && !summon(app_, server(), **answer)) ask_tournament_at_ = client::Seconds::max();
        const std::string id = connection_.room().tournament.value_or(app_.entered_tournaments[server()]);
        if (id.empty() || app_.now < ask_tournament_at_ || tournament_.under_way()) return;
        ask_tournament_at_ = app_.now + summons_interval;
        tournament_.get("/v1/tournaments/" + client::percent_encode(id) + "?round=0");
    }

    void share_screen() {
        if (second_) return second_.reset();
        // The first player's key with the first player's name would take their seat.
        second_.emplace(app_, Visit{.server = server(),
                                    .room = connection_.room().id,
                                    .password = connection_.visit().password,
                                    .guest_name = app_.name == "Player 2" ? "Player 3" : "Player 2"});
        app_.toasts.show("The second player has the arrows and Enter, or the last gamepad.");
    }

    void take(const protocol::ServerMessage& message) {
        if (const auto* line = std::get_if<protocol::ChatLine>(&message)) {
            chat_.add(*line);
            app_.speaker.play(Cue::chat, app_.volume());
        } else if (const auto* notice = std::get_if<protocol::Notice>(&message)) {
            chat_.add({.text = notice->text});
            app_.toasts.show(notice->text, palette::accent);
        } else if (const auto* error = std::get_if<protocol::Error>(&message)) {
            app_.toasts.show(error->message, palette::danger);
        } else if (std::holds_alternative<protocol::Welcome>(message) && !app_.wall_screen) {
            remember_server(app_.settings, server());
            if (std::exchange(wants_second_, false)) share_screen();
        }
    }

    void draw_connecting() {
        const Layer layer{Layer::game};
        const Card card{"connecting", begin_card_page(app_), 460};
        centred_text("Connecting...", heading_style);
        centred_text(server(), muted_style);
        if (!app_.wall_screen && verdict_buttons(app_, "Cancel", "") == Verdict::cancelled)
            app_.next_screen = server_screen(app_);
    }

    void draw(const view::Situation& situation) {
        title_ = session().link() == LinkState::reconnecting ? "Reconnecting" : situation.roster.room_name;
        const view::RoomControls controls = view::room_controls({situation, session().welcome()->id});
        if (!controls.game_over) playing_at_ = app_.now;
        if (connection_.room().tournament && app_.now - playing_at_ > result_time) leave();
        if (app_.wall_screen) return draw_wall(situation, controls);
        if (!session().seat()) await_own_match();

        const std::optional<std::string>& campaign = session().welcome()->arena_name;
        if (campaign && controls.level) note_level(app_.settings, server(), *campaign, *controls.level);
        const RoomContext room{app_, session(), situation, controls, second_ ? &second_->session() : nullptr};
        if (!menu_.is_open()) take_keys(room);
        draw_room(room);
        view_.play_sounds(app_.speaker, app_.volume());
        const RoomMenu::Choice choice = menu_.frame(room);
        if (choice == RoomMenu::Choice::leave) leave();
        if (choice == RoomMenu::Choice::share_screen) share_screen();
    }

    void draw_wall(const view::Situation& situation, const view::RoomControls& controls) {
        const Layer layer{Layer::game};
        Box page = grown(whole_window(), situation.arena.seats == 0 ? 0 : -px(16));
        draw_wall_panel(controls, connection_.room(), way_in_, page);
        draw_field(situation, page, nullptr);
    }

    void take_keys(const RoomContext& room) {
        if (std::exchange(wants_ready_, false)) room.take(room.controls.ready_key);
        if (app_.controls.pressed(Action::pause)) room.take(room.controls.pause_key);
        if (!room.controls.in_play) unfolded_ = false;
        if (!app_.controls.pressed(Action::chat)) return;
        KeyBindings::Keys letters = app_.settings.keys.keys(Action::chat);
        for (Key& key : letters) key = app_.keyboard.letter_at(key);
        Gui::current().input().skip_through_press(letters);
        unfolded_ = true;
        chat_.focus();
    }

    void draw_room(const RoomContext& room) {
        const Layer layer{Layer::game};
        Box page = grown(whole_window(), -px(16));
        const bool folded = room.controls.alone && room.controls.in_play && !unfolded_;
        const std::optional<Box> scoreboard = draw_header(room, cut_top(page, button_height, 14), folded);
        Box column = cut_right(page, folded ? 0 : 270, folded ? 0 : 18);
        Box footer = cut_bottom(page, button_height);
        if (const std::optional<std::string>& match = room.controls.replay) {
            if (button_at(cut_right(footer, 170, 10), "Watch the replay"))
                replay_.start(*match, room.situation.roster.pass);
        }
        draw_hints(room, footer);
        cut_bottom(page, 12);
        draw_field(room.situation, page, &room, scoreboard);
        fling_.frame(room, *viewport_);
        if (folded) return;
        draw_people(room, column);
        cut_top(column, 12);
        chat_.draw(room, column);
    }

    void draw_field(const view::Situation& situation, Box space, const RoomContext* room,
                    std::optional<Box> scoreboard = {}) {
        viewport_ = view_.draw(situation, space, {.reduce_motion = app_.settings.reduce_motion, .aim = fling_.drag()},
                               app_.now, scoreboard);
        draw_caption(view_.hud(), viewport_->field(), room);
        const LinkState link = session().link();
        if (!app_.wall_screen || link != LinkState::poor) draw_link_warning(link, viewport_->field());
    }

    // During one's own game the scoreboard takes the place of the room's name, which this then returns.
    std::optional<Box> draw_header(const RoomContext& room, Box line, bool folded) {
        if (button_at(cut_left(line, 84, 16), "Leave") && menu_.ask_to_leave(room)) leave();
        if (button_at(cut_right(line, 84, 10), "Menu")) menu_.open(room);
        const std::string& link = connection_.room().link;  // A room inside the client has none.
        if (!folded && !link.empty() && button_at(cut_right(line, 176), "Copy invitation")) copy_invitation(app_, link);
        cut_right(line, 18);
        if (const auto ping = session().ping()) {
            tag(line, fmt::format("{:.0f} ms", ping->count() * 1000),
                session().link() == LinkState::good ? palette::good : palette::danger);
        }

        if (room.controls.in_play) {
            cut_left(line, folded ? 80 : 0);  // Centres it over the field.
            return line;
        }
        const std::string& name = room.controls.room_name;
        draw_text({line.left, line.top, line.width * 0.6F, line.height}, Align::left, name, heading_style);
        const float used = std::min(text_size(name, heading_style).x, line.width * 0.6F) + px(14);
        draw_text({line.left + used, line.top + px(2), line.width - used, line.height}, Align::left,
                  arena_line(room.situation), muted_style);
        return std::nullopt;
    }

    App& app_;
    RoomConnection connection_;
    RoomMenu menu_;
    WayIn way_in_;
    ReplayRequest replay_;
    Request tournament_;
    client::Seconds ask_tournament_at_{};
    std::optional<SecondPlayer> second_;
    game::Snapshot shared_;
    client::Seconds playing_at_ = app_.now;  // The last moment at which no result was up.
    GameView view_;
    ChatPanel chat_;
    FlingGesture fling_;
    std::optional<Viewport> viewport_;  // As last drawn, which is what the player is pointing at.
    std::string title_ = "Connecting";
    bool wants_second_ = connection_.visit().for_two;
    bool unfolded_ = false;     // Someone who plays alone has asked for the chat.
    bool wants_ready_ = false;  // A press that comes before the first picture still counts.
};

}  // namespace

std::unique_ptr<Screen> room_screen(App& app, Visit visit) {
    return std::make_unique<RoomScreen>(app, std::move(visit));
}

}  // namespace carom::desktop
