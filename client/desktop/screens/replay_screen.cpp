#include "client/desktop/field/game_view.hpp"
#include "client/desktop/room/game_prompts.hpp"
#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"
#include "client/view/replay_controls.hpp"

namespace carom::desktop {
namespace {

using view::ReplayAction;

class ReplayScreen : public Screen {
public:
    ReplayScreen(App& app, client::ReplayPlayer replay, std::optional<std::string> server)
        : app_{app}, replay_{std::move(replay)}, server_{std::move(server)} {}

    std::string title() const override { return replay_.cut_off() ? "Replay (cut off)" : "Replay"; }

    void frame() override {
        take_keys();
        const view::Situation situation = view::next_situation(replay_, app_.now);
        const view::ReplayBar bar = view::bar_of(replay_);

        const Layer layer{Layer::game};
        Box page = grown(whole_window(), -px(16));
        if (!app_.wall_screen) {
            draw_header(situation.arena, bar, cut_top(page, button_height));
            draw_bar(bar, cut_bottom(page, button_height));
            page = grown(page, -px(14));
        }
        const Viewport viewport = view_.draw(situation, page, {.reduce_motion = app_.settings.reduce_motion}, app_.now);
        view_.play_sounds(app_.speaker, app_.volume());
        draw_caption(view_.hud(), viewport.field(), nullptr);
    }

private:
    void control(ReplayAction action, double value = 0) { view::control_replay(replay_, action, value); }

    void take_keys() {
        const Controls& controls = app_.controls;
        if (controls.pressed(Action::ready) || controls.pressed(Action::pause)) control(ReplayAction::toggle);
        if (controls.pressed(Action::left)) control(ReplayAction::back);
        if (controls.pressed(Action::right)) control(ReplayAction::forward);
        if (controls.pressed(Action::up)) control(ReplayAction::faster);
        if (controls.pressed(Action::down)) control(ReplayAction::slower);
        if (app_.wall_screen && replay_.paused()) replay_.set_paused(false);
    }

    void draw_header(const arena::Arena& arena, const view::ReplayBar& bar, Box line) {
        if (button_at(cut_left(line, 84, 16), "Back") || app_.controls.went_back()) {
            app_.next_screen = server_ ? lobby_screen(app_, *server_) : once_named(app_, server_screen);
        }
        if (!bar.warning.empty()) tag(line, bar.warning, palette::accent);
        draw_text(cut_left(line, 92), Align::left, "Replay", heading_style);
        draw_text(line, Align::left, arena.title.empty() ? arena.name : arena.title, muted_style);
    }

    void draw_bar(const view::ReplayBar& bar, Box line) {
        if (button_at(cut_left(line, 84), bar.play_label, Tone::primary)) control(ReplayAction::toggle);
        move_to(cut_right(line, 330));
        int speed = bar.speed;
        const auto& labels = view::replay_speed_labels;
        if (choice({labels.begin(), labels.end()}, speed, 330)) control(ReplayAction::set_speed, speed);
        draw_text(cut_right(line, 140), Align::centre, bar.time, muted_style);
        cut_left(line, 24);
        draw_timeline(bar, line);
    }

    void draw_timeline(const view::ReplayBar& bar, Box line) {
        const double duration_s = std::max(bar.duration_s, tick_s);
        const auto place = [&](double seconds) {
            return Point{line.left + line.width * static_cast<float>(seconds / duration_s), centre_of(line).y + px(4)};
        };
        // Of items that overlap, ImGui gives a click to the first.
        for (int index = 0; const view::TimelineMark& mark : marks_) {
            const Box handle = box_around(place(mark.seconds) - px(0, 15), px(14, 16));
            move_to(handle);
            if (ImGui::InvisibleButton(mark.label.c_str(), {handle.width, handle.height}))
                control(ReplayAction::go_to_mark, index);
            fill(box_around(centre_of(handle), px(5, 12)), ImGui::IsItemHovered() ? palette::accent : palette::text, 2);
            ++index;
        }
        move_to(line);
        ImGui::InvisibleButton("timeline", {std::max(line.width, 1.0F), line.height});
        if (ImGui::IsItemActive())
            control(ReplayAction::seek, duration_s * (ImGui::GetMousePos().x - line.left) / line.width);

        Box track = box_around(place(duration_s / 2), {line.width, px(6)});
        fill(track, palette::raised, 3);
        track.width = place(bar.seconds).x - line.left;
        fill(track, palette::accent, 3);
        fill_disc(place(bar.seconds), px(9), palette::accent);
    }

    App& app_;
    client::ReplayPlayer replay_;
    std::optional<std::string> server_;
    std::vector<view::TimelineMark> marks_ = view::marks_of(replay_);
    GameView view_;
};

}  // namespace

std::unique_ptr<Screen> replay_screen(App& app, client::ReplayPlayer replay, std::optional<std::string> server) {
    return std::make_unique<ReplayScreen>(app, std::move(replay), std::move(server));
}

}  // namespace carom::desktop
