#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/physics/packed.hpp"

namespace carom::physics {

// The widest vector holds this many floats. An array that a kernel walks has that many to spare at its end.
constexpr std::size_t max_lanes = 16;

struct Circle {
    float x = 0, y = 0, radius = 0;
};

// A straight path, from `middle` minus `half` to `middle` plus `half`.
struct Path {
    float middle_x, middle_y;
    float half_x, half_y;
};

// Two balls' indices in one word, so that a kernel stores a vector of pairs at once.
using BallPair = std::uint32_t;
[[nodiscard]] constexpr BallPair pair_of(std::size_t a, std::size_t b) { return static_cast<BallPair>(a << 16 | b); }
[[nodiscard]] constexpr std::size_t first_of(BallPair pair) { return pair >> 16; }
[[nodiscard]] constexpr std::size_t second_of(BallPair pair) { return pair & 0xffff; }

// A grid for the circles of one range of sizes. A cell's bucket is (column + row × stride) modulo a power of two, so
// memory follows the number of balls and not the size of the field, and a row's cells are still side by side. A cell is
// as wide as the largest radius and six times as high, so that most circles can meet only those of their own row.
struct GridLevel {
    static constexpr std::uint32_t columns_per_row = 6;

    float above_radius = 0;  // The level holds circles larger than this, up to max_radius.
    float max_radius = 0;
    float columns_per_px = 0, rows_per_px = 0;
    std::uint32_t stride = 0;
    std::uint32_t bucket_mask = 0;
    std::uint32_t first_bucket = 0;
    std::uint32_t widest_search = 0;  // In rows; a larger square would meet some bucket twice.
    std::uint32_t size = 0;

    static constexpr float last_cell = 1e9F;

    [[nodiscard]] std::uint32_t column_at(float px) const { return whole(px * columns_per_px); }
    [[nodiscard]] std::uint32_t row_at(float px) const { return whole(px * rows_per_px); }
    [[nodiscard]] static std::uint32_t whole(float cells) {
        return static_cast<std::uint32_t>(cells < 0 ? 0 : cells > last_cell ? last_cell : cells);
    }
};

// Circles as one array for each field.
struct CircleArrays {
    const float* x;
    const float* y;
    const float* radius;
    std::size_t count;
};

// The circles in order of their buckets.
struct SortedCircles {
    CircleArrays circles;
    const std::uint32_t* ball;
    const std::uint32_t* bucket;
    const std::uint16_t* bucket_start;
    std::size_t* scanned;  // Each search adds the number of circles that it looked at.
};

// How far the pairing of a level has come.
struct Pairing {
    static constexpr std::uint32_t slots_at_once = 8;

    std::uint32_t slot = 0;
    // The slots of the circles that must also look beyond their own row.
    std::uint32_t* next_waiting = nullptr;
    std::uint32_t* end_of_waiting = nullptr;
};

struct GridKernels {
    // Makes the circle around each path, from the ball's own `radius`, and returns the typical radius.
    float (*enclose)(const Path* paths, std::size_t count, float* x, float* y, float* radius);
    // Appends the place of each circle that is not wholly inside `walls`, or may overlap `solids`.
    std::uint32_t* (*find_near)(const CircleArrays& circles, Edges walls, Edges solids, std::uint32_t* out);
    // Appends the place of each circle that is not wholly inside the fence of the same place.
    std::uint32_t* (*find_loose)(CircleArrays circles, CircleArrays fences, std::uint32_t* out);
    // Counts the circles with above_radius < radius <= limit into the level, and finds the largest.
    void (*survey)(const CircleArrays& circles, float limit, GridLevel& level);
    // Writes the bucket of each circle that is larger than the level's above_radius.
    void (*assign_buckets)(const CircleArrays& circles, const GridLevel& level, std::uint32_t* buckets);
    // Appends the overlapping pairs within a level, moving `pairing` on until the level ends or `out` passes `enough`.
    // Looks at no more than `max_run` circles of a row.
    BallPair* (*find_pairs)(const SortedCircles& sorted, const GridLevel& level, std::uint32_t max_run,
                            Pairing& pairing, BallPair* out, const BallPair* enough);
    // Appends the first of `balls` paired with each ball of the level, but those two, that overlaps `circle`. The
    // level's circles may be `slack` off their cells.
    BallPair* (*search_level)(const SortedCircles& sorted, const GridLevel& level, const Circle& circle, float slack,
                              BallPair balls, BallPair* out);
    // The same for the slots from `begin` to `end`.
    BallPair* (*search_slots)(const SortedCircles& sorted, std::uint32_t begin, std::uint32_t end, const Circle& circle,
                              BallPair balls, BallPair* out);
};

// Those for the best instruction set of this processor. All give the same results in the same order.
[[nodiscard]] const GridKernels& grid_kernels();

}  // namespace carom::physics
