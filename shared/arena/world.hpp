#pragma once

#include <optional>

#include "shared/arena/arena.hpp"
#include "shared/physics/world.hpp"

// An arena in the solver's terms. The server's world and a client's prediction are both made here, so they bounce
// alike.
namespace carom::arena {

[[nodiscard]] physics::Settings settings_of(const Arena& arena);

// What the world holds once the arena has been laid out, with its bricks, paddles, first balls and players.
[[nodiscard]] physics::Census census_of(const Arena& arena);

// The field with its blocks, which are the first solids, its shapes, a sensor for each goal, and its joints. These
// expect each of `arena.balls` to have its place in that list as its id.
[[nodiscard]] physics::World make_world(const Arena& arena);

// Empty for a ball that has none.
[[nodiscard]] std::optional<physics::Traits> traits_of(const Arena& arena, const Ball& ball);

// `groups` must not be empty.
[[nodiscard]] physics::Filter filter_of(const Arena& arena, const Groups& groups, const std::optional<Groups>& meets);

// What the block or shape that was hit scores; 0 for any other surface.
[[nodiscard]] int points_of(const Arena& arena, const physics::Impact& impact);

[[nodiscard]] physics::Shape shape_of(const Wall& wall);
[[nodiscard]] physics::Shape shape_of(const Bumper& bumper);
[[nodiscard]] physics::Shape shape_of(const HalfPlane& half_plane);

// Calls `visit` for each bumper, wall and half-plane, in the order of their numbers in the world. Of two surfaces that
// a ball meets at one moment the first counts, so a bumper may stand in for the end of a wall.
void for_each_surface(auto& arena, auto&& visit) {
    for (auto& bumper : arena.bumpers) visit(bumper);
    for (auto& wall : arena.walls) visit(wall);
    for (auto& half_plane : arena.half_planes) visit(half_plane);
}

}  // namespace carom::arena
