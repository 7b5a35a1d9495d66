#pragma once

#include <cstdint>
#include <vector>

#include "shared/physics/world.hpp"

namespace carom::physics::scenes {

struct Range {
    double low = 0, high = 0;
};

// A world that is yet to be made, so that a test or benchmark can vary it first.
struct Plan {
    Settings settings;
    std::vector<Ball> balls;
    std::vector<Rect> blocks;

    // Adds balls within `area`, clear of each other and of the blocks, heading anywhere. Mass equals radius.
    void scatter(std::size_t count, const Rect& area, Range radius, Range speed, std::uint64_t seed);
    // Of walls, blocks and balls alike.
    void set_restitution(double restitution);
    [[nodiscard]] World build() const;
};

// Elastic and weightless, with radii of 4 to 12 px that cover 15% of the field.
[[nodiscard]] Plan gas(std::size_t balls, std::uint64_t seed = 1);
// The same gas around one ball a third as high as the field.
[[nodiscard]] Plan gas_with_giant(std::size_t balls, std::uint64_t seed = 1);
// Balls that cover 30% of the field, fall and settle.
[[nodiscard]] Plan pile(std::size_t balls, std::uint64_t seed = 1);
// Small, fast balls to the left of a divider 2 px thick.
[[nodiscard]] Plan bullets(std::size_t balls, double speed_px_per_s, std::uint64_t seed = 1);

void run(World& world, double seconds);

// Kinetic plus potential, which is zero in the field's lowest corner.
[[nodiscard]] double energy(const World& world);
[[nodiscard]] double mean_speed(const World& world);

// Over the pairs that overlap, as shares of the smaller radius.
struct Overlap {
    double mean = 0, deepest = 0;
};
[[nodiscard]] Overlap overlap(const World& world);

}  // namespace carom::physics::scenes
