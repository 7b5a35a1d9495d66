#pragma once

#include <limits>

#include "shared/physics/body.hpp"

namespace carom::physics {

constexpr double never = std::numeric_limits<double>::infinity();

// Shapes this close are touching. It is a hundred times the rounding error at the far end of the largest field.
constexpr double touching_px = 1e-8;
// An approach (in px/s) or a pull (in px/s²) this weak is what rounding leaves after a ball has been stopped.
constexpr double negligible_rate = 1e-7;

// When a gap closes, given the speed and acceleration with which it widens.
[[nodiscard]] inline double time_to_close(double gap_px, double speed, double acceleration) {
    gap_px = std::max(gap_px, 0.0);
    const double discriminant = speed * speed - 2 * acceleration * gap_px;
    if (speed < -negligible_rate) return discriminant < 0 ? never : 2 * gap_px / (std::sqrt(discriminant) - speed);
    if (acceleration > -negligible_rate) return never;
    return (std::max(speed, 0.0) + std::sqrt(discriminant)) / -acceleration;
}

// How long until the ball touches the rectangle, or `never` if that takes longer than `horizon_s`. A ball that
// overlaps it touches at once if it is moving inwards, unless its centre is inside.
[[nodiscard]] double time_to_rect(const Body& body, const Rect& rect, double horizon_s);

// How long after `a`'s own time the balls meet while approaching; anything past `horizon_s` means that they do not.
[[nodiscard]] inline double time_to_ball(const Body& a, const Body& b, double horizon_s) {
    const double lag_s = a.time_s - b.time_s;
    const Vec2 offset = a.position - b.position_after(lag_s);
    const Vec2 velocity = a.velocity - b.velocity_after(lag_s);
    const double reach = a.radius + b.radius;
    if (a.acceleration != b.acceleration) {
        const Body relative{offset, velocity, a.acceleration - b.acceleration, 0, reach};
        const double time_s = time_to_rect(relative, Rect{}, horizon_s);
        const bool approaching = time_s != never && dot(relative.position_after(time_s),
                                                        relative.velocity_after(time_s)) < -negligible_rate * reach;
        return approaching ? time_s : never;
    }
    // Balls that fall alike move in a straight line as seen from each other.
    const double approach = -dot(offset, velocity);
    const double clearance = std::max(dot(offset, offset) - reach * reach, 0.0);
    const double discriminant = approach * approach - dot(velocity, velocity) * clearance;
    if (std::min(approach - negligible_rate * reach, discriminant) <= 0) return never;
    return clearance / (approach + std::sqrt(discriminant));
}

// A box around the ball for the next `span_s`.
[[nodiscard]] inline Rect swept_box(const Body& body, double span_s) {
    // A parabola stays inside the triangle of its ends and the point where their tangents cross.
    const Vec2 start = body.position;
    const Vec2 apex = start + body.velocity * (span_s / 2);
    const Vec2 end = body.position_after(span_s);
    const Vec2 low{std::min(std::min(start.x, apex.x), end.x), std::min(std::min(start.y, apex.y), end.y)};
    const Vec2 high{std::max(std::max(start.x, apex.x), end.x), std::max(std::max(start.y, apex.y), end.y)};
    const double margin = body.radius + touching_px;
    return {low.x - margin, low.y - margin, high.x - low.x + 2 * margin, high.y - low.y + 2 * margin};
}

}  // namespace carom::physics
