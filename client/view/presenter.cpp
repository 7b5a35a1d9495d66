#include "client/view/presenter.hpp"

#include <utility>

#include "client/view/fanfare.hpp"

namespace carom::view {
namespace {

constexpr double jolt_share = 0.014;               // Of the field's extent.
constexpr client::Seconds goal_caption_time{1.2};  // It is gone before a served ball gets that far.

}  // namespace

const Presentation& Presenter::present(const Situation& situation, const Display& display, client::Seconds now) {
    const double elapsed_s = std::max((now - presented_at_.value_or(now)).count(), 0.0);
    presented_at_ = now;
    for (const game::Event& event : situation.state.events) {
        if (event.kind != game::EventKind::goal) continue;
        goal_ = event;
        goal_at_ = now;
    }

    const bool may_slow = situation.is_live && !display.reduce_motion;
    const SlowMotion::Frame* slowed = may_slow ? slow_motion_.advance(situation, now) : nullptr;
    const bool cuts_to_slow_motion = !std::exchange(was_slowed_, slowed != nullptr) && slowed != nullptr;
    const Situation pictured{situation.arena, situation.kind, slowed != nullptr ? slowed->state : situation.state,
                             situation.roster, situation.own_seat};
    if (display.reduce_motion || cuts_to_slow_motion) particles_ = {};
    if (!display.reduce_motion) particles_.advance(pictured, elapsed_s * (slowed != nullptr ? slowed->speed : 1));

    const Canvas canvas = begin_picture(situation, slowed, display, elapsed_s);
    draw_ground(canvas, pictured);
    if (slowed == nullptr) draw_mood(canvas, situation, now.count());
    particles_.draw_wakes(canvas.list);
    draw_bodies(canvas, pictured);
    particles_.draw_struck(canvas.list, pictured);
    particles_.draw_sparks(canvas.list);
    draw_ball_marker(canvas, pictured);
    if (goal_ && !display.reduce_motion) draw_goal_fanfare(canvas.list, situation, *goal_, (now - goal_at_).count());
    if (slowed != nullptr) draw_slow_motion_bars(canvas.list, slowed->progress);
    if (display.aim) draw_aim(canvas.list, situation.arena, *display.aim);

    write_hud(situation, now);
    shown_.cues = slowed != nullptr ? hit_cues_of(pictured) : cues_of(situation);
    if (cuts_to_slow_motion) shown_.cues.push_back(Cue::slow_motion);
    return shown_;
}

Canvas Presenter::begin_picture(const Situation& situation, const SlowMotion::Frame* slowed, const Display& display,
                                double elapsed_s) {
    Rect visible = display.whole_field ? Rect{0, 0, situation.arena.width, situation.arena.height}
                                       : camera_.follow(situation, display.space_px, elapsed_s);
    if (slowed != nullptr) visible = close_up(situation, visible, slowed->state, slowed->progress);
    const double pixel =
        std::max(visible.width / std::max(display.space_px.x, 1.0), visible.height / std::max(display.space_px.y, 1.0));
    Canvas canvas{shown_.field, pixel, display.reduce_motion};
    const bool same_space = std::exchange(space_px_, display.space_px) == display.space_px;
    if (display.keeps_picture && same_space && visible == canvas.list.visible()) canvas.last_picture_age_s = elapsed_s;
    canvas.list.begin(visible, particles_.jolt() * (jolt_share * situation.extent()));
    return canvas;
}

void Presenter::write_hud(const Situation& situation, client::Seconds now) {
    shown_.hud = hud_of(situation);
    std::optional<Caption>& caption = shown_.hud.caption;
    if (caption) caption->detail += statistics_lines(situation);
    if (caption || (now - goal_at_ > goal_caption_time && !was_slowed_)) goal_.reset();
    if (goal_) caption = goal_caption(situation, *goal_);
}

}  // namespace carom::view
