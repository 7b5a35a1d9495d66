#pragma once

#include <span>
#include <vector>

#include "shared/physics/grid.hpp"

namespace carom::physics {

// Saves a settled pile from being sorted and paired in every step. The grid is sorted with a fence a little outside
// each circle, and its pairs serve for as long as nearly all circles keep inside their fences. The few that are loose
// search the grid by themselves.
class KeptPairs {
public:
    void make_room(std::size_t balls);

    // In place of Grid::enclose and Grid::sort.
    void build(Grid& grid, std::size_t balls);
    // In place of Grid::next_pairs, but some of these pairs do not overlap.
    [[nodiscard]] std::span<BallPair> next_pairs(Grid& grid, std::span<const Body> bodies);

private:
    enum class State : std::uint8_t { none, filling, whole };

    [[nodiscard]] bool still_serve(Grid& grid);
    [[nodiscard]] std::span<BallPair> next_new_pairs(Grid& grid, std::span<const Body> bodies);

    State state_ = State::none;
    std::vector<BallPair> kept_, handed_out_;
    std::size_t kept_count_ = 0, next_kept_ = 0;
    std::vector<std::uint32_t> loose_;  // In rising order.
    std::size_t loose_count_ = 0, next_loose_ = 0;
    std::size_t searches_ = 0;  // By loose balls, since the pairs were found.
    int steps_served_ = 0, steps_to_wait_ = 0;
};

}  // namespace carom::physics
