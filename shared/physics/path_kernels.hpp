#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shared/physics/body.hpp"
#include "shared/physics/grid_kernels.hpp"

namespace carom::physics {

// Paths through a whole step, by slot, in tiles of neighbours that a vector tests at once.
struct PathTiles {
    static constexpr std::size_t room = 256, tile = 8, tiles = room / tile;

    alignas(32) std::array<float, room> middle_x{}, middle_y{}, half_x{}, half_y{}, radius{};
    std::array<float, tiles> left{}, top{}, right{}, bottom{};  // Around each tile.
    std::array<std::uint32_t, room> ball{};
    std::array<std::uint8_t, room> slot_of_ball{};
    std::size_t count = 0;

    void set(std::size_t slot, const Path& path) {
        middle_x[slot] = path.middle_x;
        middle_y[slot] = path.middle_y;
        half_x[slot] = path.half_x;
        half_y[slot] = path.half_y;
    }
};

// All instruction sets give the same results in the same order.
struct PathKernels {
    // Gives each ball a slot, and its path there a radius that is larger by `margin_px`.
    void (*sort)(PathTiles& paths, std::span<const Body> bodies, double margin_px);
    // Puts a box around each tile, and appends each ball that is not wholly inside `walls`, or may overlap `solids`.
    std::uint32_t* (*enclose)(PathTiles& paths, Edges walls, Edges solids, std::uint32_t* out);
    // Pairs each ball of a tile with those in earlier slots that it may touch.
    BallPair* (*pair_up)(const PathTiles& paths, std::size_t tile, BallPair* out);
    // See PathList.
    BallPair* (*move_and_search)(PathTiles& paths, const Body* bodies, BallPair moved, BallPair* out);
};

[[nodiscard]] const PathKernels& path_kernels();

}  // namespace carom::physics
