#include "client/view/fanfare.hpp"

#include <cmath>
#include <numbers>

#include "client/view/captions.hpp"

namespace carom::view {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double flash_s = 0.55;
constexpr double heartbeat_s = 1.2;
constexpr int ray_count = 12;

void draw_rays(DrawList& list, Rgba color, double turn_radians) {
    const Rect visible = list.visible();
    const Vec2 centre = visible.centre();
    const auto tip = [&](double rays) {
        const double angle = turn_radians + 2 * half_turn * rays / ray_count;
        return centre + Vec2{std::cos(angle), std::sin(angle)} * (visible.width + visible.height);
    };
    for (int ray = 0; ray < ray_count; ++ray) list.quad({centre, tip(ray), tip(ray + 0.25), tip(ray + 0.5)}, color);
}

void draw_match_point(DrawList& list, double beat) {
    const Rect visible = list.visible();
    const double unit = std::min(visible.width, visible.height) / 20;
    const Rgba color = faded(colors::accent, 0.65 + 0.35 * beat);
    for (const double y : {visible.y, visible.bottom()}) {
        const Vec2 middle{visible.centre().x, y};
        list.glow(centred_box(middle, 1.3 * visible.width, 7 * unit), faded(color, 0.6));
        list.box(centred_box(middle, visible.width, unit / 3), color);
    }
    const Rect plate = centred_box({visible.centre().x, visible.bottom() - 0.65 * unit}, 7.5 * unit, 1.3 * unit);
    list.box({plate.x, plate.y, plate.width, 2 * plate.height}, colors::accent, unit / 2);
    list.text("MATCH POINT", plate.centre(), 0.8 * unit, 0.85 * plate.width, colors::dark);
}

// Drawn in strokes, which are sharp at any size. As in Carom's own name, the O is a ball.
void draw_word_goal(DrawList& list, Vec2 centre, double size, Rgba color) {
    const double thickness = 0.42 * size;
    const auto at = [&](double x, double y) { return centre + Vec2{x, y} * size; };
    const auto stroke = [&](Vec2 from, Vec2 to) {
        list.line(from, to, thickness, color);
        for (const Vec2 end : {from, to}) list.disc(end, thickness / 2, color);
    };
    list.arc(at(-3.7, 0), size, thickness, 0, 1.75 * half_turn, color);
    stroke(at(-3.5, 0), at(-2.7, 0));
    list.disc(at(-1, 0), 1.2 * size, color);
    stroke(at(0.6, 1), at(1.5, -1));
    stroke(at(1.5, -1), at(2.4, 1));
    stroke(at(0.95, 0.45), at(2.05, 0.45));
    stroke(at(3.3, -1), at(3.3, 1));
    stroke(at(3.3, 1), at(4.6, 1));
}

}  // namespace

std::optional<Rgba> winners_color(const Situation& situation) {
    const game::Snapshot& state = situation.state;
    if (state.winning_team) return situation.team_color(*state.winning_team);
    if (state.winner) return situation.seat_color(*state.winner);
    return state.outcome == game::Outcome::cleared ? std::optional{colors::good} : std::nullopt;
}

void draw_mood(const Canvas& canvas, const Situation& situation, double now_s) {
    const double time_s = canvas.reduce_motion ? 0 : now_s;
    if (const std::optional<Rgba> color = winners_color(situation)) {
        draw_rays(canvas.list, faded(*color, 0.2), time_s / 8);
    } else if (situation.state.outcome == game::Outcome::lost) {
        canvas.list.box(grown(canvas.list.visible(), situation.extent()), {0x500010, 0.35F});
    } else if (situation.state.phase == game::Phase::playing && is_match_point(situation)) {
        draw_match_point(canvas.list, std::cos(2 * half_turn * time_s / heartbeat_s));
    }
}

void draw_goal_fanfare(DrawList& list, const Situation& situation, const game::Event& goal, double age_s) {
    if (age_s >= flash_s) return;
    const Rect visible = list.visible();
    const Rgba color = goal.team ? situation.team_color(*goal.team) : situation.seat_color(goal.seat.value_or(-1));
    const double left = 1 - age_s / flash_s;
    list.box(grown(visible, situation.extent()), faded(color, 0.25 * left));
    if (!goal.id || situation.state.phase != game::Phase::playing) return;

    // It leaves the ends of the field, and so the ball in the net, in view.
    const double size =
        std::min(visible.width / 24, visible.height / 12) * (1.1 - 0.1 * left - 0.9 * std::pow(left, 10));
    const Vec2 centre = visible.centre();
    const Rect plate = centred_box(centre, 12.4 * size, 3.9 * size);
    list.box(grown(plate, size / 6), colors::white, 7 * size / 6);
    list.box(plate, color, size);
    draw_word_goal(list, centre + Vec2{0.12, 0.12} * size, size, darkened(color, 0.55F));
    draw_word_goal(list, centre, size, colors::white);
}

void draw_slow_motion_bars(DrawList& list, double progress) {
    const Rect visible = list.visible();
    const double height = std::min(visible.width, visible.height) / 13;
    for (const double y : {visible.y, visible.bottom()}) {
        list.box(centred_box({visible.centre().x, y}, 2 * visible.width, 2 * height), {0, 0.85F});
    }
    list.box({visible.x, visible.bottom() - height, progress * visible.width, height / 10}, colors::accent);
    list.text("SLOW MOTION", {visible.centre().x, visible.bottom() - 0.45 * height}, height / 2, visible.width,
              colors::accent);
}

}  // namespace carom::view
