#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "shared/physics/grid_kernels.hpp"

namespace carom::physics {

struct Float2 {
    float x = 0, y = 0;
};

// A soft contact that pushes ball `a` along the normal and `b` against it. Its `load` is the parting speed that it adds
// in one sub-step, so no mass enters the floats, only each ball's share of that speed.
struct Contact {
    std::uint16_t a = 0, b = 0;
    Float2 normal;
    float share_a = 0;
    float allowed_approach = 0;  // px/s; negative while it pushes an overlap out.
    float load = 0;
};

// Contacts of which no two share a ball, so that solving them side by side equals solving them in turn.
struct alignas(64) ContactBatch {
    std::array<std::uint16_t, max_lanes> a, b;
    std::array<float, max_lanes> normal_x, normal_y, share_a, allowed_approach, load;

    [[nodiscard]] Contact get(std::size_t lane) const {
        return {a[lane], b[lane], {normal_x[lane], normal_y[lane]}, share_a[lane], allowed_approach[lane], load[lane]};
    }
    void set(std::size_t lane, const Contact& contact) {
        a[lane] = contact.a;
        b[lane] = contact.b;
        normal_x[lane] = contact.normal.x;
        normal_y[lane] = contact.normal.y;
        share_a[lane] = contact.share_a;
        allowed_approach[lane] = contact.allowed_approach;
        load[lane] = contact.load;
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
