#pragma once

#include <optional>

#include "shared/game/court.hpp"

namespace carom::game {

void lay_out_bricks(Court& court);
// Gives a brick that the arena does not have the next id.
void add_grown_brick(Court& court, const arena::Brick& brick);
// Sets what is left of a brick, with no points, drops or blast.
void restore_brick(Court& court, int id, const BrickNote& note);

[[nodiscard]] const arena::Brick& brick_by_id(const Court& court, int id);
// Empty for a block.
[[nodiscard]] std::optional<int> brick_of_solid(const Court& court, std::size_t solid);

// The listener's answer when a ball meets a brick.
[[nodiscard]] std::optional<Vec2> meet_brick(Court& court, int id, const physics::Impact& impact);
// One hit, from a ball or a shot of `seat`.
void damage_brick(Court& court, int id, int seat);

// Whether any that must be broken stands, or is about to grow.
[[nodiscard]] bool has_bricks_left(const Court& court);

// After the world's step: blasts, growth and healing.
void step_bricks(Court& court);

}  // namespace carom::game
