#pragma once

#include <array>
#include <cstdint>
#include <pcg_random.hpp>

#include "shared/arena/arena.hpp"

// The standard library's distributions differ between machines, and a seed must not.
namespace carom::game {

struct Random {
    pcg32 engine;

    explicit Random(std::uint64_t seed) : engine(seed) {}

    // From 0, up to but not including 1.
    double share() { return engine() * 0x1p-32; }
    double between(double low, double high) { return low + (high - low) * share(); }
    double within(arena::Range range) { return between(range.min, range.max); }
    double sign() { return share() < 0.5 ? -1 : 1; }
    std::size_t below(std::size_t count) { return engine(static_cast<std::uint32_t>(count)); }

    // One channel high and one low keeps it vivid on both a white field and a dark one.
    arena::Color bright_color() {
        const std::array<arena::Color, 3> channels{0xe8, 0x30, 0x30 + engine(0xe8 - 0x30)};
        const std::size_t first = below(3);
        const std::size_t stride = 1 + below(2);
        return channels[first] << 16 | channels[(first + stride) % 3] << 8 | channels[(first + 2 * stride) % 3];
    }
};

}  // namespace carom::game
