#pragma once

#include <span>
#include <utility>
#include <vector>

#include "shared/physics/body.hpp"
#include "shared/physics/grid_kernels.hpp"

namespace carom::physics {

// Does the grid's job for a few balls, by testing the box around one's path against every other's. A box is four bytes,
// so that a vector tests dozens at once, and nothing needs sorting.
class BoxList {
public:
    void make_room(std::size_t balls);
    // Gives each ball the box around its path through the step, which gravity bends by no more than `bend_px`.
    void build(std::span<const Body> bodies, double bend_px);

    // The pairs that may overlap, each once, some at a time; empty when there are no more.
    [[nodiscard]] std::span<BallPair> next_pairs();
    // Gives the first ball of each of one or two `courses` a new box, and pairs it with those that it may overlap,
    // other than the second.
    [[nodiscard]] std::span<BallPair> move_and_search(std::span<const Body> bodies, std::span<const BallPair> courses);

    // The work of the searches since the last call.
    [[nodiscard]] std::int64_t take_work() { return std::exchange(work_, 0); }

private:
    [[nodiscard]] ByteBox box_of(const Body& body) const;
    [[nodiscard]] BallPair* search(std::size_t ball, ByteBox box, std::size_t among, BallPair* out);

    const GridKernels* kernels_ = nullptr;
    double cells_per_px_ = 0;
    double bend_px_ = 0;
    std::size_t count_ = 0;
    std::size_t paired_ = 0;  // How far next_pairs has come.
    std::int64_t work_ = 0;
    std::vector<BallPair> found_;
    ByteBoxes boxes_;
};

}  // namespace carom::physics
