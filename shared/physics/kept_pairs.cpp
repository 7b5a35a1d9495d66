#include "shared/physics/kept_pairs.hpp"

#include <algorithm>

namespace carom::physics {
namespace {

// How far a fence lies outside its circle, as a share of the typical radius.
constexpr float fence_radii = 0.2F;
// Circles that do not lie on each other make at most three.
constexpr std::size_t pairs_per_ball = 4;
// One search costs as much as sorting and pairing this many balls.
constexpr std::size_t balls_per_search = 4;
// After pairs that served no second step, since the balls are still tumbling.
constexpr int steps_without_fences = 8;

}  // namespace

void KeptPairs::make_room(std::size_t balls) {
    state_ = State::none;
    kept_.resize(pairs_per_ball * balls);
    handed_out_.resize(std::min(Grid::pairs_at_a_time, kept_.size()));
    loose_.resize(balls + max_lanes);
}

void KeptPairs::build(Grid& grid, std::size_t balls) {
    grid.enclose(balls);
    if (state_ == State::whole && kept_count_ <= kept_.size() && still_serve(grid)) {
        next_kept_ = next_loose_ = 0;
        ++steps_served_;
        return;
    }
    if (state_ != State::none && steps_served_ == 0) steps_to_wait_ = steps_without_fences;
    state_ = steps_to_wait_ > 0 ? State::none : State::filling;
    steps_to_wait_ -= steps_to_wait_ > 0 ? 1 : 0;
    kept_count_ = searches_ = 0;
    steps_served_ = 0;
    grid.sort(state_ == State::filling ? fence_radii : 0);
}

bool KeptPairs::still_serve(Grid& grid) {
    if (!grid.go_back_to_fences()) return false;
    loose_count_ = static_cast<std::size_t>(grid.find_loose(loose_.data()) - loose_.data());
    searches_ += loose_count_;
    return loose_count_ <= Grid::max_strays / 2 && searches_ * balls_per_search <= grid.size();
}

std::span<BallPair> KeptPairs::next_pairs(Grid& grid, std::span<const Body> bodies) {
    if (steps_served_ == 0) {
        const std::span<BallPair> pairs = grid.next_pairs();
        if (state_ != State::filling) return pairs;
        if (pairs.empty()) state_ = State::whole;
        if (kept_count_ + pairs.size() <= kept_.size()) std::ranges::copy(pairs, kept_.data() + kept_count_);
        kept_count_ += pairs.size();
        return pairs;
    }
    const std::size_t count = std::min(handed_out_.size(), kept_count_ - next_kept_);
    if (count == 0) return next_new_pairs(grid, bodies);
    std::copy_n(&kept_[next_kept_], count, handed_out_.begin());
    next_kept_ += count;
    return {handed_out_.data(), count};
}

std::span<BallPair> KeptPairs::next_new_pairs(Grid& grid, std::span<const Body> bodies) {
    while (next_loose_ < loose_count_) {
        const BallPair ball = pair_of(loose_[next_loose_], loose_[next_loose_]);
        const std::span<const std::uint32_t> yet_to_search{&loose_[++next_loose_], &loose_[loose_count_]};
        const std::span<BallPair> found = grid.move_and_search(bodies, ball, tick_s);
        const auto end = std::remove_if(found.begin(), found.end(), [&](BallPair pair) {
            return grid.fences_overlap(pair) || std::ranges::binary_search(yet_to_search, second_of(pair));
        });
        if (end != found.begin()) return {found.begin(), end};
    }
    return {};
}

}  // namespace carom::physics
