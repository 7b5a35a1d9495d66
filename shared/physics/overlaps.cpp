#include "shared/physics/overlaps.hpp"

#include "shared/physics/way_out.hpp"

namespace carom::physics {
namespace {

constexpr double max_shift_radii = 0.25;
// A ball that still overlaps keeps this much of its last shift. Without it a clump of n balls takes n steps to spread.
constexpr double kept_shift = 0.9;
// Even the heavier ball gives way by this share, in case the lighter one is against a wall.
constexpr double least_share = 0.05;

// Balls on one point need a direction, and a different one for each pair.
Vec2 arbitrary_direction(std::size_t a, std::size_t b) {
    const std::uint64_t mixed = (a * max_balls + b + 1) * 0x9e3779b97f4a7c15;
    const std::uint64_t bits = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    const Vec2 direction{static_cast<double>(bits >> 56) - 127.5, static_cast<double>(bits >> 48 & 0xff) - 127.5};
    return direction / length(direction);
}

}  // namespace

void Overlaps::make_room(std::size_t balls) { pushes_.resize(balls); }

void Overlaps::add(std::span<const Body> bodies, std::size_t a, std::size_t b, double depth_px) {
    const Vec2 offset = bodies[a].position - bodies[b].position;
    const double distance = length(offset);
    // A slight slant lets a row of balls that is too long for its place buckle.
    const Vec2 slant = arbitrary_direction(a, b);
    const Vec2 apart =
        (distance > 0 ? offset / distance + slant * (0.1 * depth_px / (distance + depth_px)) : slant) * depth_px;
    // Sharing by mass keeps the centre of mass where it is, and so the potential energy.
    const double share = std::clamp(bodies[a].inverse_mass / (bodies[a].inverse_mass + bodies[b].inverse_mass),
                                    least_share, 1 - least_share);
    pushes_[a].wanted += apart * share;
    pushes_[b].wanted -= apart * (1 - share);
    ++pushes_[a].overlaps;
    ++pushes_[b].overlaps;
    any_added_ = true;
}

void Overlaps::ease_apart(Field& field, std::span<Body> bodies) {
    if (!any_added_ && !any_shifted_) return;
    any_shifted_ = std::exchange(any_added_, false);
    field.in_turn(bodies.size(), [&](std::size_t ball) {
        const Push push = std::exchange(pushes_[ball], {});
        if (push.overlaps == 0) return;
        Body& body = bodies[ball];
        const Vec2 shift = push.wanted / std::max(push.overlaps / 4, 1.0) + push.last_shift * kept_shift;
        const double longest = max_shift_radii * body.radius;
        const Vec2 start = body.position;
        slide(field, body, shift * (longest / std::max(length(shift), longest)));
        pushes_[ball].last_shift = body.position - start;
    });
}

}  // namespace carom::physics
