#include <fmt/format.h>

#include "client/desktop/room/game_prompts.hpp"
#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"

namespace carom::desktop {
namespace {

using client::Seconds;

constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0};
constexpr Seconds skip{5};

std::string clock_text(Seconds time) {
    const auto seconds = static_cast<int>(time.count());
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

class ReplayScreen : public Screen {
public:
    ReplayScreen(App& app, client::ReplayPlayer replay, std::optional<std::string> server)
        : app_{app}, replay_{std::move(replay)}, server_{std::move(server)} {}

    std::string title() const override { return replay_.cut_off() ? "Replay (cut off)" : "Replay"; }

    void frame() override {
        take_keys();
        const client::Frame& shown = replay_.frame(app_.now);
        const auto arena = replay_.arena();
        const Scene scene{*arena, shown, replay_.roster()};
        play_sounds(scene, app_.speaker, app_.volume());

        const Layer layer{Layer::game};
        Box page = grown(whole_window(), -px(16));
        if (!app_.wall_screen) {
            draw_header(scene, cut_top(page, button_height));
            draw_transport(cut_bottom(page, button_height));
            page = grown(page, -px(14));
        }
        const Viewport viewport = stage_.draw(scene, page, app_.elapsed_s, app_.settings.reduce_motion);
        if (scene.state().phase == game::Phase::finished) draw_caption(scene, viewport.field(), nullptr);
    }

private:
    void take_keys() {
        const Controls& controls = app_.controls;
        if (controls.pressed(Action::ready) || controls.pressed(Action::pause)) replay_.set_paused(!replay_.paused());
        if (controls.pressed(Action::left)) replay_.seek(replay_.position() - skip);
        if (controls.pressed(Action::right)) replay_.seek(replay_.position() + skip);
        if (controls.pressed(Action::up)) speed_ = std::min(speed_ + 1, static_cast<int>(speeds.size()) - 1);
        if (controls.pressed(Action::down)) speed_ = std::max(speed_ - 1, 0);
        replay_.set_speed(speeds.at(speed_));
        if (app_.wall_screen && replay_.paused()) replay_.set_paused(false);
    }

    void draw_header(const Scene& scene, Box line) {
        if (button_at(cut_left(line, 84), "Back") || app_.controls.went_back()) {
            app_.next_screen = server_ ? lobby_screen(app_, *server_) : once_named(app_, server_screen);
        }
        cut_left(line, 16);
        if (replay_.cut_off()) tag(line, "This replay is cut off: it stops before the game did", palette::accent);
        draw_text(cut_left(line, 92), Align::left, "Replay", heading_style);
        draw_text(line, Align::left, scene.arena.title.empty() ? scene.arena.name : scene.arena.title, muted_style);
    }

    void draw_transport(Box line) {
        if (button_at(cut_left(line, 84), replay_.paused() ? "Play" : "Pause", Tone::primary)) {
            replay_.set_paused(!replay_.paused());
        }
        move_to(cut_right(line, 300));
        choice({"¼×", "½×", "1×", "2×", "4×"}, speed_, 300);
        draw_text(cut_right(line, 140), Align::centre,
                  fmt::format("{} / {}", clock_text(replay_.position()), clock_text(replay_.duration())), muted_style);
        cut_left(line, 24);
        draw_timeline(line);
    }

    void draw_timeline(Box line) {
        move_to(line);
        ImGui::InvisibleButton("timeline", {std::max(line.width, 1.0F), line.height});
        const Seconds duration = std::max(replay_.duration(), Seconds{tick_s});
        if (ImGui::IsItemActive()) {
            replay_.seek(duration * std::clamp((ImGui::GetMousePos().x - line.left) / line.width, 0.0F, 1.0F));
        }

        const auto place = [&](Seconds time) {
            return Point{line.left + line.width * static_cast<float>(time / duration), centre_of(line).y};
        };
        Box track = box_around(centre_of(line), {line.width, px(6)});
        fill(track, palette::raised, 3);
        track.width = place(replay_.position()).x - line.left;
        fill(track, palette::accent, 3);
        for (const Seconds goal : replay_.goal_marks()) fill(box_around(place(goal), px(2, 18)), palette::text, 0);
        fill_disc(place(replay_.position()), px(9), palette::accent);
    }

    App& app_;
    client::ReplayPlayer replay_;
    std::optional<std::string> server_;
    Stage stage_;
    int speed_ = 2;  // An index into `speeds`.
};

}  // namespace

std::unique_ptr<Screen> replay_screen(App& app, client::ReplayPlayer replay, std::optional<std::string> server) {
    return std::make_unique<ReplayScreen>(app, std::move(replay), std::move(server));
}

}  // namespace carom::desktop
