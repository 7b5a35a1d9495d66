#include "shared/physics/contact_geometry.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/physics/contact_geometry.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {
namespace {

// A spring pushes out no more overlap than its load accounts for, plus this share of the smaller radius. Any more was
// not made by pressing and would fling the balls, so it is eased apart instead.
constexpr float springy_radii = 0.3F;
constexpr float eased_radii = 0.35F;

// The second loop has a fixed length and no branch, so that the compiler vectorises it.
HWY_INLINE void measure_batch(ContactBatch& batch, const ContactGeometry& geometry) {
    // Two floats are copied at once: an offset's x and y, and a ball's radius and inverse mass.
    std::array<std::array<float, 2>, max_lanes> offsets, of_a, of_b;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
        const CompactBody& a = geometry.compact[batch.a[lane]];
        const CompactBody& b = geometry.compact[batch.b[lane]];
        offsets[lane] = std::bit_cast<std::array<float, 2>>(to_floats(packed(a.position) - packed(b.position)));
        of_a[lane] = {a.radius, a.inverse_mass};
        of_b[lane] = {b.radius, b.inverse_mass};
    }
    std::array<float, max_lanes> excess_px;
    const float overlap_per_load = geometry.overlap_per_load;
    int too_deep = 0;
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
        const float x = offsets[lane][0], y = offsets[lane][1];
        const float radius_a = of_a[lane][0], radius_b = of_b[lane][0];
        const float inverse_mass_a = of_a[lane][1], inverse_mass_b = of_b[lane][1];
        const float distance = std::sqrt(x * x + y * y);
        const float gap = distance - (radius_a + radius_b);
        const float smaller = radius_a < radius_b ? radius_a : radius_b;
        const float pressed_px = batch.load[lane] * overlap_per_load;
        const float springy_px = pressed_px + springy_radii * smaller;
        const float closing = gap * ticks_per_s;
        const float pushing = (gap > -springy_px ? gap : -springy_px) * push_out_per_s;
        // Balls on one point have no normal, and must gather no load.
        const float divisor = distance + 1e-20F;
        batch.allowed_approach[lane] = (closing > pushing ? closing : pushing) + (distance > 0 ? 0 : 1e20F);
        batch.normal_x[lane] = x / divisor;
        batch.normal_y[lane] = y / divisor;
        batch.share_a[lane] = inverse_mass_a / (inverse_mass_a + inverse_mass_b);
        excess_px[lane] = -gap - pressed_px - eased_radii * smaller;
        too_deep |= excess_px[lane] > 0;
    }
    for (std::size_t lane = 0; too_deep && lane < max_lanes; ++lane) {
        if (excess_px[lane] > 0) geometry.overlaps.add(geometry.bodies, batch.a[lane], batch.b[lane], excess_px[lane]);
    }
}

void measure_for_target(const ContactLists& contacts, const ContactGeometry& geometry) {
    for (const std::span<ContactBatch> batches : contacts.coloured) {
        for (ContactBatch& batch : batches) measure_batch(batch, geometry);
    }
    for (ContactBatch& batch : contacts.uncoloured) measure_batch(batch, geometry);
}

}  // namespace
}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(measure_for_target);

void measure_contacts(const ContactLists& contacts, const ContactGeometry& geometry) {
    HWY_DYNAMIC_DISPATCH(measure_for_target)(contacts, geometry);
}

}  // namespace carom::physics
#endif
