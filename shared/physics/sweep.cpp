#include "shared/physics/sweep.hpp"

namespace carom::physics {
namespace {

constexpr int max_advances = 40;

}  // namespace

// The rectangle lies wholly behind the tangent at its nearest point, so the ball can safely advance as far as that
// line. A face is reached in one advance, and a corner as quickly as by Newton's method.
double time_to_rect(const Body& body, const Rect& rect, double horizon_s) {
    double time_s = 0;
    for (int advance = 0; advance < max_advances; ++advance) {
        const Vec2 position = body.position_after(time_s);
        const Vec2 offset = position - nearest_point(rect, position);
        const bool at_corner = offset.x != 0 && offset.y != 0;
        const double distance = at_corner ? length(offset) : std::abs(offset.x + offset.y);
        if (distance == 0) return never;

        const Vec2 normal = offset / distance;
        const Vec2 velocity = body.velocity_after(time_s);
        const double gap = distance - body.radius;
        const double speed = dot(velocity, normal);
        const double pull = dot(body.acceleration, normal);
        const double wait_s = time_to_close(gap, speed, pull);
        if (time_s + wait_s > horizon_s) return never;
        if (gap < touching_px && speed <= negligible_rate) {
            // A ball that slides along a row of blocks brushes each corner, and must not trip on it.
            const bool brushing = speed * speed * body.radius < 8 * touching_px * dot(velocity, velocity);
            return at_corner && brushing && pull > -negligible_rate ? never : time_s;
        }
        time_s += wait_s;
        // If the ball is still over that face when it reaches its line, no further advance is needed.
        if (!at_corner && speed < -negligible_rate && gap > 0) {
            const Vec2 then = body.position_after(time_s), still = then - nearest_point(rect, then);
            if (dot(still, left_of(normal)) == 0) return time_s;
        }
    }
    return time_s;
}

// The squared distance is a quartic in time. The ball safely advances to the root of a quadratic that stays below it.
double time_to_origin(const Body& body, double horizon_s) {
    const Packed acceleration = packed(body.acceleration);
    const double slow = negligible_rate * body.radius;
    double time_s = 0;
    for (int advance = 0; advance < max_advances && time_s <= horizon_s; ++advance) {
        const Packed position = packed(body.position_after(time_s)), velocity = packed(body.velocity_after(time_s));
        const double clearance = greater(dot(position, position) - body.radius * body.radius, 0.0);
        const double approach = -dot(position, velocity);
        if (clearance < 2 * body.radius * touching_px && approach >= -slow) return approach > slow ? time_s : never;

        const double curve = dot(velocity, velocity) + dot(position, acceleration) +
                             lesser(dot(velocity, acceleration), 0.0) * (horizon_s - time_s);
        const double discriminant = approach * approach - curve * clearance;
        if (curve >= 0 && (approach <= 0 || discriminant <= 0)) return never;
        const double root = std::sqrt(discriminant);
        time_s += approach > 0 ? clearance / (approach + root) : (approach - root) / curve;
    }
    return time_s;
}

}  // namespace carom::physics
