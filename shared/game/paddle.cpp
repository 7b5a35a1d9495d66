#include "shared/game/paddle.hpp"

#include <algorithm>
#include <cmath>

#include "shared/ticks.hpp"

namespace carom::game {
namespace {

// Of 20.05 degrees, so that a velocity rounded for the wire is still 20 degrees off.
constexpr double sin_min_angle = 0.34284;
constexpr double cos_min_angle = 0.9393938122001869;

double length(double a, double b) { return std::sqrt(a * a + b * b); }

// Turns (along, across) away from the rail, keeping its speed and both signs.
void steepen(double& along, double& across) {
    if (std::abs(across) * cos_min_angle >= std::abs(along) * sin_min_angle) return;
    const double speed = length(along, across);
    along = std::copysign(speed * cos_min_angle, along);
    across = std::copysign(speed * sin_min_angle, across);
}

double at_least(double component, double size) { return std::copysign(std::max(std::abs(component), size), component); }

}  // namespace

double step_paddle(const arena::Paddle& paddle, double centre_px, double length_px, PaddleCommand command) {
    const double reach_px = paddle.speed * tick_s;
    const double wanted_px =
        command.kind == PaddleCommand::Kind::target ? command.value - centre_px : command.value * reach_px;
    const double moved_px = centre_px + std::clamp(wanted_px, -reach_px, reach_px);
    return std::min(std::max(moved_px, paddle.rail->min + length_px / 2), paddle.rail->max - length_px / 2);
}

arena::Vector return_velocity(const arena::Arena& arena, const PaddleHit& hit) {
    const arena::Returns& rule = *arena.returns;
    const bool horizontal = arena::slides_horizontally(hit.side);
    const double along_in = horizontal ? hit.velocity.x : hit.velocity.y;
    const double across_in = horizontal ? hit.velocity.y : hit.velocity.x;

    double along =
        rule.keep * along_in + rule.steer * std::clamp(hit.offset, -1.0, 1.0) + rule.carry * hit.paddle_px_per_s;
    double across = std::copysign(across_in, inward(hit.side).x + inward(hit.side).y);
    if (const double speed = length(along, across); rule.speedup && speed > 0) {
        const double scale = *rule.speedup * length(along_in, across_in) / speed;
        along *= scale;
        across *= scale;
    }
    const arena::Vector velocity = horizontal ? arena::Vector{along, across} : arena::Vector{across, along};
    return keep_in_play(arena.physics, {.horizontal = horizontal, .vertical = !horizontal}, velocity);
}

arena::Vector keep_in_play(const arena::Physics& physics, Rails rails, arena::Vector velocity) {
    double vx = at_least(velocity.x, physics.min_axis_speed);
    double vy = at_least(velocity.y, physics.min_axis_speed);
    if (rails.horizontal && physics.gravity.y == 0) steepen(vx, vy);
    if (rails.vertical && physics.gravity.x == 0) steepen(vy, vx);
    if (vx * vx + vy * vy <= physics.max_speed * physics.max_speed) return {vx, vy};
    const double scale = physics.max_speed / length(vx, vy);
    const double least = physics.min_axis_speed;
    const double most = std::sqrt(physics.max_speed * physics.max_speed - least * least);
    const auto bounded = [&](double component) { return std::clamp(at_least(component * scale, least), -most, most); };
    return {bounded(vx), bounded(vy)};
}

}  // namespace carom::game
