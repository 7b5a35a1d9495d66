#pragma once

#include "shared/physics/contact.hpp"

namespace carom::physics {

// The balls that one ball has contacts with, by colour.
struct alignas(32) Partners {
    static constexpr std::uint16_t none = 0xffff;

    Partners() { ball.fill(none); }

    std::array<std::uint16_t, colour_count> ball;
};

// Leaves the pairs whose balls are not partners.
[[nodiscard]] std::span<BallPair> keep_strangers(std::span<const Partners> partners, std::span<BallPair> pairs);

}  // namespace carom::physics
