#include "shared/game/paddle.hpp"

#include <algorithm>
#include <cmath>

#include "shared/ticks.hpp"

namespace carom::game {
namespace {

// Of 20.05 degrees, so that a velocity rounded for the wire is still 20 degrees off.
constexpr double sin_min_angle = 0.34284;
constexpr double cos_min_angle = 0.9393938122001869;

// Turns (along, across) away from the rail, keeping its speed and both signs.
void steepen(double& along, double& across) {
    if (std::abs(across) * cos_min_angle >= std::abs(along) * sin_min_angle) return;
    const double speed = physics::length({along, across});
    along = std::copysign(speed * cos_min_angle, along);
    across = std::copysign(speed * sin_min_angle, across);
}

double at_least(double component, double size) { return std::copysign(std::max(std::abs(component), size), component); }

// `offset` is from -1 at one end of the paddle to 1 at the other.
physics::Vec2 return_velocity(const arena::Arena& arena, arena::Side side, const physics::Impact& impact,
                              double offset) {
    const arena::Returns& rule = *arena.returns;
    const bool horizontal = arena::slides_horizontally(side);
    const double along_in = horizontal ? impact.incoming.x : impact.incoming.y;
    const double across_in = horizontal ? impact.incoming.y : impact.incoming.x;

    double along =
        rule.keep * along_in + rule.steer * offset + rule.carry * dot(impact.surface_velocity, game::along(side));
    double across = std::copysign(across_in, inward_normal(side).x + inward_normal(side).y);
    if (const double speed = physics::length({along, across}); rule.speedup && speed > 0) {
        const double scale = *rule.speedup * physics::length({along_in, across_in}) / speed;
        along *= scale;
        across *= scale;
    }
    const physics::Vec2 velocity = horizontal ? physics::Vec2{along, across} : physics::Vec2{across, along};
    return keep_in_play(arena.physics, {.horizontal = horizontal, .vertical = !horizontal}, velocity);
}

}  // namespace

double step_paddle(const arena::Paddle& paddle, double centre_px, double length_px, Command command) {
    const double reach_px = paddle.speed * tick_s;
    const double value = arena::slides_horizontally(paddle.side) ? command.x : command.y;
    const double wanted_px = command.kind == Command::Kind::target ? value - centre_px : value * reach_px;
    const double moved_px = centre_px + std::clamp(wanted_px, -reach_px, reach_px);
    return std::min(std::max(moved_px, paddle.rail->min + length_px / 2), paddle.rail->max - length_px / 2);
}

PaddleContact meet_paddle(const arena::Arena& arena, arena::Side side, const physics::Impact& impact) {
    const physics::Vec2 facing = inward_normal(side);
    if (dot(impact.incoming, facing) > 0) return {};
    if (dot(impact.normal, facing) <= 0) return {impact.outgoing};

    const double half_px = dot({impact.rect.width, impact.rect.height}, along(side)) / 2;
    const double offset_px = std::clamp(dot(impact.position - impact.rect.centre(), along(side)), -half_px, half_px);
    return {return_velocity(arena, side, impact, offset_px / half_px), true, offset_px};
}

std::optional<Event> bounce_event(const physics::Impact& impact, std::int64_t ball_id) {
    constexpr double softest_px_per_s = 15;
    const double speed = -dot(impact.incoming - impact.surface_velocity, impact.normal);
    if (speed < softest_px_per_s) return std::nullopt;
    return Event{
        .kind = EventKind::bounce, .x = impact.position.x, .y = impact.position.y, .id = ball_id, .speed = speed};
}

Event return_event(const physics::Impact& impact, std::int64_t ball_id, int seat, physics::Vec2 outgoing) {
    const auto [x, y] = impact.position;
    return {
        .kind = EventKind::returned, .x = x, .y = y, .seat = seat, .id = ball_id, .speed = physics::length(outgoing)};
}

physics::Vec2 keep_in_play(const arena::Physics& physics, Rails rails, physics::Vec2 velocity) {
    double vx = at_least(velocity.x, physics.min_axis_speed);
    double vy = at_least(velocity.y, physics.min_axis_speed);
    if (rails.horizontal && physics.gravity.y == 0) steepen(vx, vy);
    if (rails.vertical && physics.gravity.x == 0) steepen(vy, vx);
    if (vx * vx + vy * vy <= physics.max_speed * physics.max_speed) return {vx, vy};
    const double scale = physics.max_speed / physics::length({vx, vy});
    const double least = physics.min_axis_speed;
    const double most = std::sqrt(physics.max_speed * physics.max_speed - least * least);
    const auto bounded = [&](double component) { return std::clamp(at_least(component * scale, least), -most, most); };
    return {bounded(vx), bounded(vy)};
}

}  // namespace carom::game
