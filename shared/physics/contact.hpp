#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shared/physics/grid_kernels.hpp"
#include "shared/physics/packed.hpp"

namespace carom::physics {

// What a contact needs of a ball. Contacts visit balls at random, and a large pile's Bodies would not fit the cache.
struct CompactBody {
    Vec2 position;
    float radius = 0;
    float inverse_mass = 1;
};

// A contact pushes a ball along the normal. Its `load` is the parting speed that it adds in one sub-step, and its
// `allowed_approach`, in px/s, is negative while it pushes an overlap out. This kind is with a surface.
struct RigidContact {
    std::uint16_t ball = 0;
    Float2 normal;
    float allowed_approach = 0;
    float load = 0;
};

// This kind also pushes `b` the other way. No mass enters the velocities, only each ball's share of the load.
struct alignas(64) ContactBatch {
    std::array<std::uint16_t, max_lanes> a, b;
    std::array<float, max_lanes> load, normal_x, normal_y, share_a, allowed_approach;

    // The rest follows from where the balls are.
    void set(std::size_t lane, BallPair pair, float new_load) {
        a[lane] = static_cast<std::uint16_t>(first_of(pair));
        b[lane] = static_cast<std::uint16_t>(second_of(pair));
        load[lane] = new_load;
    }

    [[nodiscard]] BallPair pair(std::size_t lane) const { return pair_of(a[lane], b[lane]); }
};

// A ball has at most one contact of each colour.
constexpr std::size_t colour_count = 16;

struct ContactLists {
    // The contacts of one colour share no ball, so solving them side by side equals solving them in turn.
    std::array<std::span<ContactBatch>, colour_count> coloured;
    std::span<ContactBatch> uncoloured;
    std::span<RigidContact> rigid;
};

}  // namespace carom::physics
