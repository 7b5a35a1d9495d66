#pragma once

#include "shared/arena/arena.hpp"
#include "shared/physics/settings.hpp"

namespace carom::game {

// The server's world and a client's forecast are both made from these, so that they bounce alike.
[[nodiscard]] inline physics::Settings world_settings(const arena::Arena& arena) {
    const arena::Physics& values = arena.physics;
    const physics::Wall side{values.side_restitution.value_or(values.wall_restitution)};
    const physics::Wall floor_or_ceiling{values.wall_restitution};
    return {.width = arena.width,
            .height = arena.height,
            .gravity = {values.gravity.x, values.gravity.y},
            .drag = {values.drag + values.horizontal_drag, values.drag},
            .walls = {side, side, floor_or_ceiling, floor_or_ceiling},
            .ball_restitution = values.ball_restitution,
            .ball_collisions = values.ball_collisions,
            .rest_speed_px_per_s = values.rest_speed,
            .speed_cap_px_per_s = values.max_speed};
}

}  // namespace carom::game
