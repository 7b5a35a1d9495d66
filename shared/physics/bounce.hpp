#pragma once

#include "shared/physics/stage.hpp"
#include "shared/physics/sweep.hpp"
#include "shared/physics/world.hpp"

namespace carom::physics {

struct SurfaceHit {
    double time_s = never;  // Within the step.
    Surface surface = Surface::wall;
    std::uint32_t index = 0;
};

// A quick test that clears most balls.
[[nodiscard]] inline bool may_meet_surface(const Stage& stage, const Body& body) {
    const auto farthest = [&](double speed, double acceleration) {
        return body.radius + touching_px +
               (std::abs(speed) + std::abs(acceleration) * (tick_s / 2)) * (tick_s - body.time_s);
    };
    const Vec2 reach{farthest(body.velocity.x, body.acceleration.x), farthest(body.velocity.y, body.acceleration.y)};
    const Rect box{body.position.x - reach.x, body.position.y - reach.y, 2 * reach.x, 2 * reach.y};
    return !stage.inside_walls(box) || stage.solids.may_have_any_in(box) || !stage.movers.empty();
}

// The first wall, solid or mover that the ball meets in the rest of the step.
[[nodiscard]] SurfaceHit first_surface_hit(const Stage& stage, const Body& body);

// Advances the ball to the hit, and bounces it, rests it or lets it through.
void bounce(Stage& stage, Body& body, const SurfaceHit& hit, ImpactListener* listener);

}  // namespace carom::physics
