#pragma once

#include "shared/physics/contact.hpp"

namespace carom::physics {

// One step of a pile. The arrays are by ball, and `balls` is a whole number of the widest vectors.
struct ContactProblem {
    Float2* velocity;
    Float2* previous_velocity;  // Scratch.
    Float2* velocity_sum;       // Out: over the sub-steps.
    std::size_t balls;
    int substeps;
    Float2 gravity_per_substep;
    float shed_load;  // The share of its load that a soft contact loses in each sub-step.
};

// Runs the sub-steps with the best instruction set of this processor; all give the same bits.
void solve_contacts(const ContactLists& contacts, const ContactProblem& problem);

}  // namespace carom::physics
