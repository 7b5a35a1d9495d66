#pragma once

#include <span>

#include "shared/physics/contact.hpp"
#include "shared/physics/overlaps.hpp"

namespace carom::physics {

struct ContactLists {
    // The contacts of one colour share no ball, so solving them side by side equals solving them in turn.
    std::array<std::span<ContactBatch>, colour_count> coloured;
    std::span<ContactBatch> uncoloured;
    std::span<Contact> rigid;  // Against surfaces; `b` is a stand-in that never moves.
};

// Where a step finds the balls.
struct ContactGeometry {
    const Disc* discs;
    float overlap_per_load;  // At rest, in px.
    // For overlaps that are too deep for a spring.
    std::span<const Body> bodies;
    Overlaps& overlaps;
};

// One step of a pile. The arrays are by ball, and `balls` is a whole number of the widest vectors.
struct ContactProblem {
    Float2* velocity;
    Float2* previous_velocity;  // Scratch.
    Float2* velocity_sum;       // Out: over the sub-steps.
    std::size_t balls;
    int substeps;
    Float2 gravity_per_substep;
    float kept_load;  // The share of its load that a soft contact carries into the next sub-step.
};

struct ContactKernels {
    // Moves the pairs that are not yet partners to the front, and returns their number.
    std::size_t (*keep_strangers)(const Partners* partners, std::span<BallPair> pairs);
    // Works out the rest of each contact between two balls from its `a`, `b` and `load`.
    void (*measure)(const ContactLists& contacts, const ContactGeometry& geometry);
    // Runs the sub-steps.
    void (*solve)(const ContactLists& contacts, const ContactProblem& problem);
};

// Those for the best instruction set of this processor. All give the same bits.
[[nodiscard]] const ContactKernels& contact_kernels();

}  // namespace carom::physics
