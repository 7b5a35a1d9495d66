#include "client/view/presenter.hpp"

#include <utility>

#include "client/view/field_drawing.hpp"
#include "client/view/statistics.hpp"

namespace carom::view {
namespace {

constexpr double jolt_share = 0.01;  // Of the field's extent.
constexpr client::Seconds goal_caption_time{1.8};

}  // namespace

const Presentation& Presenter::present(const Situation& situation, const Display& display, client::Seconds now) {
    const double elapsed_s = std::max((now - presented_at_.value_or(now)).count(), 0.0);
    presented_at_ = now;
    if (display.reduce_motion) {
        particles_ = {};
    } else {
        particles_.advance(situation, elapsed_s);
    }

    const Rect visible = display.whole_field ? Rect{0, 0, situation.arena.width, situation.arena.height}
                                             : camera_.follow(situation, display.space_px, elapsed_s);
    const double pixel =
        std::max(visible.width / std::max(display.space_px.x, 1.0), visible.height / std::max(display.space_px.y, 1.0));
    Canvas canvas{shown_.field, pixel, display.reduce_motion};
    const bool same_place =
        std::exchange(space_px_, display.space_px) == display.space_px && visible == canvas.list.visible();
    if (display.keeps_picture && same_place) canvas.last_picture_age_s = elapsed_s;
    canvas.list.begin(visible, particles_.jolt() * (jolt_share * situation.extent()));
    draw_ground(canvas, situation);
    particles_.draw_wakes(canvas.list);
    draw_bodies(canvas, situation);
    particles_.draw_sparks(canvas.list);
    draw_ball_marker(canvas, situation);
    if (display.aim) draw_aim(canvas.list, situation.arena, *display.aim);

    for (const game::Event& event : situation.state.events) {
        if (event.kind != game::EventKind::goal) continue;
        goal_ = event;
        goal_at_ = now;
    }
    shown_.hud = hud_of(situation);
    if (shown_.hud.caption) shown_.hud.caption->detail += statistics_lines(situation);
    if (shown_.hud.caption || now - goal_at_ > goal_caption_time) goal_.reset();
    if (goal_) shown_.hud.caption = goal_caption(situation, *goal_);
    shown_.cues = cues_of(situation);
    return shown_;
}

}  // namespace carom::view
