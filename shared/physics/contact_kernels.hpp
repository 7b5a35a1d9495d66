#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "shared/physics/grid_kernels.hpp"
#include "shared/ticks.hpp"

namespace carom::physics {

struct Float2 {
    float x = 0, y = 0;
};

// A contact that pushes ball `a` along the normal and `b` against it. Its `load` is the parting speed that it adds in
// one sub-step, so no mass enters the floats, only each ball's share of that speed.
struct Contact {
    std::uint16_t a = 0, b = 0;
    Float2 normal;
    float share_a = 0;
    float allowed_approach = 0;  // px/s; negative while it pushes an overlap out.
    float load = 0;
};

// Two balls that are to have a soft contact. Square roots and divisions wait until many can be done at once.
struct Touch {
    std::uint16_t a = 0, b = 0;
    Float2 offset{1, 0};
    float reach_px = 0;    // The sum of the radii.
    float springy_px = 0;  // The spring pushes no harder past this overlap.
    float share_a = 0;
    float load = 0;
};

// An overlap is pushed out at this rate, as a share of itself.
constexpr float push_out_per_s = 30;

[[nodiscard]] inline Contact contact_of(const Touch& touch) {
    const float distance = std::sqrt(touch.offset.x * touch.offset.x + touch.offset.y * touch.offset.y);
    const float gap = distance - touch.reach_px;
    const float closing = gap * ticks_per_s;
    const float pushing = (gap > -touch.springy_px ? gap : -touch.springy_px) * push_out_per_s;
    return {touch.a,
            touch.b,
            {touch.offset.x / distance, touch.offset.y / distance},
            touch.share_a,
            closing > pushing ? closing : pushing,
            touch.load};
}

// Contacts of which no two share a ball, so that solving them side by side equals solving them in turn.
struct alignas(64) ContactBatch {
    using Floats = std::array<float, max_lanes>;

    std::array<std::uint16_t, max_lanes> a, b;
    Floats normal_x, normal_y;  // The offsets, until `prepare`.
    Floats allowed_approach;    // The reaches, likewise.
    Floats springy_px, share_a, load;

    void set(std::size_t lane, const Touch& touch) {
        a[lane] = touch.a;
        b[lane] = touch.b;
        normal_x[lane] = touch.offset.x;
        normal_y[lane] = touch.offset.y;
        allowed_approach[lane] = touch.reach_px;
        springy_px[lane] = touch.springy_px;
        share_a[lane] = touch.share_a;
        load[lane] = touch.load;
    }

    // Inlined, so that it is vectorised for the caller's instruction set.
    [[gnu::always_inline]] void prepare() {
        for (std::size_t lane = 0; lane < max_lanes; ++lane) {
            const Contact contact = contact_of({.offset = {normal_x[lane], normal_y[lane]},
                                                .reach_px = allowed_approach[lane],
                                                .springy_px = springy_px[lane]});
            normal_x[lane] = contact.normal.x;
            normal_y[lane] = contact.normal.y;
            allowed_approach[lane] = contact.allowed_approach;
        }
    }

    [[nodiscard]] Contact get(std::size_t lane) const {
        return {a[lane], b[lane], {normal_x[lane], normal_y[lane]}, share_a[lane], allowed_approach[lane], load[lane]};
    }
};

// One step of a pile. The arrays are by ball, and `balls` is a whole number of the widest vectors.
struct ContactProblem {
    std::span<ContactBatch> batches;
    std::span<const std::uint32_t> batch_order;
    std::span<Contact> unbatched;
    std::span<Contact> rigid;  // Against surfaces; `b` is a stand-in that never moves.
    Float2* velocity;
    Float2* previous_velocity;  // Scratch.
    Float2* velocity_sum;       // Out: over the sub-steps.
    std::size_t balls;
    int substeps;
    Float2 gravity_per_substep;
    float kept_load;  // The share of its load that a soft contact carries into the next sub-step.
};

// Runs the sub-steps with the best instruction set of this processor; all give the same bits.
void solve_contacts(const ContactProblem& problem);

}  // namespace carom::physics
