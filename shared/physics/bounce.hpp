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

// The first wall, solid or mover that the ball meets in the rest of the step.
[[nodiscard]] SurfaceHit first_surface_hit(const Stage& stage, const Body& body, std::size_t ball);

// Advances the ball to the hit, and bounces it, rests it or lets it through.
void bounce(Stage& stage, Body& body, std::size_t ball, const SurfaceHit& hit, ImpactListener* listener);

}  // namespace carom::physics
