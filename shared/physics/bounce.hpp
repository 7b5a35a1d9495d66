#pragma once

#include "shared/physics/field.hpp"
#include "shared/physics/sweep.hpp"
#include "shared/physics/world.hpp"

namespace carom::physics {

// A ball that rattles in a slot barely wider than itself waits out the step after this many hits.
constexpr std::uint16_t max_surface_hits = 250;

struct SurfaceHit {
    // In place of an index: the step has no work left for the search, so the ball must go no further.
    static constexpr std::uint32_t unknown = ~0U;

    double time_s = never;  // Within the step.
    Surface surface = Surface::wall;
    std::uint32_t index = 0;  // Shapes and sensors are both Surface::shape here, by their place in Field::shapes.
};

// The first surface that the ball meets in the rest of the step.
[[nodiscard]] SurfaceHit first_surface_hit(Field& field, const Body& body);
// The same for a ball that has no acceleration, and nothing near it but walls.
[[nodiscard]] SurfaceHit first_wall_hit(Field& field, const Body& body);

// A quick test that clears most balls: where one meets no surface, however gravity bends its path. It holds for a step.
struct OpenSpace {
    explicit OpenSpace(const Field& field)
        : bend_px(bend_px_under(field.strongest_gravity)),
          walls(widened(field.walls(), -bend_px)),
          solids(field.has_movers_or_shapes() ? Box{no_box.high, no_box.low}
                                              : widened(field.solids.bounds(), bend_px)) {}

    double bend_px;
    Box walls, solids;

    [[nodiscard]] bool holds(const Body& body) const {
        const Box box = straight_box(body);
        return !overlaps(solids, box) && contains(walls, box);
    }

    [[nodiscard, gnu::always_inline]] SurfaceHit first_hit(Field& field, const Body& body) const {
        const Box box = straight_box(body);
        if (overlaps(solids, box)) return first_surface_hit(field, body);
        if (contains(walls, box)) return {};
        const bool is_plain = body.acceleration == Vec2{} && body.record.surface_hits < max_surface_hits;
        return is_plain && !field.work.surfaces.is_spent() ? first_wall_hit(field, body)
                                                           : first_surface_hit(field, body);
    }
};

// Advances the ball to the hit, and bounces it, rests it or lets it through.
void bounce(Field& field, Body& body, const SurfaceHit& hit, ImpactListener* listener);

}  // namespace carom::physics
