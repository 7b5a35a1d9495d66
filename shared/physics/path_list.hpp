#pragma once

#include <span>
#include <utility>
#include <vector>

#include "shared/physics/bounce.hpp"
#include "shared/physics/path_kernels.hpp"

namespace carom::physics {

// Does the grid's job for a few balls, by testing one's path against those of its neighbours. The test knows when each
// ball is where, so nearly all its pairs do touch, however fast the balls are.
class PathList {
public:
    void make_room(std::size_t balls);
    // Gives each ball its straight path through the step, from which it strays by no more than `margin_px`.
    void build(std::span<const Body> bodies, double margin_px, const OpenSpace& open_space);

    // Those whose paths, as built, leave the open space.
    [[nodiscard]] std::span<const std::uint32_t> balls_near_surfaces() const { return {near_.data(), near_count_}; }
    // The pairs that may touch, each once, some at a time; empty when there are no more.
    [[nodiscard]] std::span<BallPair> next_pairs();
    // Gives two balls, or one that is paired with itself, new paths. Pairs each with the other balls that it may touch.
    [[nodiscard]] std::span<BallPair> move_and_search(std::span<const Body> bodies, BallPair moved) {
        searches_ += first_of(moved) == second_of(moved) ? 1 : 2;
        return {found_.data(), kernels_->move_and_search(paths_, bodies.data(), moved, found_.data())};
    }

    // The work of the searches since the last call.
    [[nodiscard]] std::int64_t take_work() {
        return static_cast<std::int64_t>(std::exchange(searches_, 0) * paths_.count / work_of::paths_scanned_per_unit);
    }

private:
    const PathKernels* kernels_ = nullptr;
    std::size_t paired_ = 0;  // The slot to which next_pairs has come.
    std::size_t searches_ = 0, near_count_ = 0;
    std::vector<BallPair> found_;
    std::vector<std::uint32_t> near_;
    PathTiles paths_;
};

}  // namespace carom::physics
