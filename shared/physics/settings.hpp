#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/physics/geometry.hpp"

namespace carom::physics {

// The ranges within which the solver keeps its promises. The arena reader refuses values outside them.
constexpr std::size_t max_balls = 20'000;
constexpr double max_field_px = 1e6;
constexpr double max_speed_px_per_s = 1e5;
constexpr double max_gravity_px_per_s2 = 1e5;
constexpr double max_drag_per_s = 1e3;
constexpr double min_radius_px = 0.01;
constexpr double min_mass = 1e-6;
constexpr double max_mass = 1e12;
constexpr double max_restitution = 100;

enum class Side : std::uint8_t { left, right, top, bottom };
constexpr std::array<Side, 4> all_sides{Side::left, Side::right, Side::top, Side::bottom};

// The unit vector from a side into the field.
inline constexpr std::array<Vec2, 4> inward_normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
[[nodiscard]] constexpr Vec2 inward_normal(Side side) { return inward_normals[static_cast<std::size_t>(side)]; }

struct Wall {
    double restitution = 1;
    bool open = false;  // Balls fly out through an open wall, and on until their owner removes them.
};

struct Settings {
    double width = 0, height = 0;
    Vec2 gravity{};  // px/s²
    Vec2 drag{};     // Per second: each component of a velocity falls by the factor exp(-drag × seconds).
    std::array<Wall, 4> walls{};
    double ball_restitution = 1;
    bool ball_collisions = true;
    // A slower rebound ends in rest, but only from an inelastic surface that gravity presses the ball on.
    double rest_speed_px_per_s = 0;
    double speed_cap_px_per_s = max_speed_px_per_s;

    [[nodiscard]] constexpr Wall& wall(Side side) { return walls[static_cast<std::size_t>(side)]; }
    [[nodiscard]] constexpr const Wall& wall(Side side) const { return walls[static_cast<std::size_t>(side)]; }
};

}  // namespace carom::physics
