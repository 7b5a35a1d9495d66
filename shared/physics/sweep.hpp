#pragma once

#include <limits>

#include "shared/physics/body.hpp"
#include "shared/physics/work.hpp"
#include "shared/ticks.hpp"

namespace carom::physics {

constexpr double never = std::numeric_limits<double>::infinity();

// Shapes this close are touching. It is a hundred times the rounding error at the far end of the largest field.
constexpr double touching_px = 1e-8;
// An approach (in px/s) or a pull (in px/s²) this weak is what rounding leaves after a ball has been stopped.
constexpr double negligible_rate = 1e-7;

// When a gap closes, given the speed and acceleration with which it widens.
[[nodiscard]] inline double time_to_close(double gap_px, double speed, double acceleration) {
    gap_px = greater(gap_px, 0.0);
    const double discriminant = speed * speed - 2 * acceleration * gap_px;
    if (speed < -negligible_rate) return discriminant < 0 ? never : 2 * gap_px / (std::sqrt(discriminant) - speed);
    if (acceleration > -negligible_rate) return never;
    return (greater(speed, 0.0) + std::sqrt(discriminant)) / -acceleration;
}

// How long until the ball touches the rectangle, or `never` if that takes longer than `horizon_s`. A ball that
// overlaps it touches at once if it is moving inwards, unless its centre is inside.
[[nodiscard]] double time_to_rect(const Body& body, const Rect& rect, double horizon_s);

// The same for a ball that approaches a point at the origin.
[[nodiscard]] double time_to_origin(const Body& body, double horizon_s);

// How long after `a`'s own time the balls meet while approaching; anything past `horizon_s` means that they do not.
// Adds to `work` where that takes more than a quadratic.
[[nodiscard, gnu::always_inline]] inline double time_to_ball(const Body& a, const Body& b, double horizon_s,
                                                             std::int64_t& work) {
    const double lag_s = a.time_s - b.time_s;
    const Packed offset = packed(a.position) - packed(b.position_after(lag_s));
    const Packed velocity = packed(a.velocity) - packed(b.velocity_after(lag_s));
    const double reach = a.radius + b.radius;
    if (a.acceleration != b.acceleration) {
        work += work_of::curved_pair;
        return time_to_origin({unpacked(offset), unpacked(velocity), a.acceleration - b.acceleration, 0, reach},
                              horizon_s);
    }
    // Balls that fall alike move in a straight line as seen from each other.
    const double approach = -dot(offset, velocity);
    const double clearance = greater(dot(offset, offset) - reach * reach, 0.0);
    const double discriminant = approach * approach - dot(velocity, velocity) * clearance;
    if (approach <= negligible_rate * reach || discriminant <= 0) return never;
    return clearance / (approach + std::sqrt(discriminant));
}

// The most by which gravity takes one ball off a straight path in a step, as seen from another.
[[nodiscard]] inline double bend_px_under(Vec2 gravity) { return length(gravity) * tick_s * tick_s + touching_px; }

// A quick test, with no branch, that clears most pairs: whether the balls may touch or overlap within `horizon_s` of
// `a`'s own time.
[[nodiscard, gnu::always_inline]] inline bool may_touch(const Body& a, const Body& b, double horizon_s,
                                                        double bend_px) {
    const Packed offset = packed(a.position) - packed(b.position) - packed(b.velocity) * (a.time_s - b.time_s);
    const Packed travel = (packed(a.velocity) - packed(b.velocity)) * horizon_s;
    const double reach = a.radius + b.radius + bend_px;
    // They are closest after the share `nearing / length_squared` of the travel, which is kept between 0 and 1.
    const double length_squared = dot(travel, travel) + touching_px * touching_px;
    const double nearing = -dot(offset, travel);
    const double kept = lesser((nearing + std::abs(nearing)) / 2, length_squared);
    return (dot(offset, offset) - reach * reach) * length_squared < kept * (2 * nearing - kept);
}

// A box around the ball for the rest of the step, were its path straight.
[[nodiscard]] inline Box straight_box(const Body& body) {
    const Packed start = packed(body.position);
    const Packed end = start + packed(body.velocity) * (tick_s - body.time_s);
    return widened({lesser(start, end), greater(start, end)}, body.radius);
}

// A box around the ball for the next `span_s`.
[[nodiscard, gnu::always_inline]] inline Box swept_box(const Body& body, double span_s) {
    // A parabola stays inside the triangle of its ends and the point where their tangents cross.
    const Packed start = packed(body.position);
    const Packed apex = start + packed(body.velocity) * (span_s / 2);
    const Packed end = packed(body.position_after(span_s));
    return widened({lesser(lesser(start, apex), end), greater(greater(start, apex), end)}, body.radius + touching_px);
}

}  // namespace carom::physics
