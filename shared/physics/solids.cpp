#include "shared/physics/solids.hpp"

#include <utility>

namespace carom::physics {

void Solids::reserve(std::size_t solids) {
    solids_.reserve(solids);
    nodes_.reserve(2 * solids);
    order_.reserve(solids);
}

std::size_t Solids::add(const Solid& solid) {
    if (size() == room()) reserve(grown_room(size()));
    order_.push_back(static_cast<std::uint32_t>(solids_.size()));
    solids_.push_back(solid);
    nodes_.resize(2 * solids_.size() - 1);
    return solids_.size() - 1;
}

std::int64_t Solids::build_tree() {
    indexed_ = solids_.size();
    node_count_ = 0;
    build_subtree(0, indexed_);
    return std::ssize(solids_) * work_of::indexed_solid;
}

void Solids::build_subtree(std::size_t first, std::size_t last) {
    Rect bounds = solids_[order_[first]].rect;
    for (std::size_t at = first + 1; at < last; ++at) bounds = around(bounds, solids_[order_[at]].rect);
    const std::size_t node = node_count_++;
    nodes_[node] = {.bounds = to_box(bounds), .solid = order_[first]};

    if (last - first > 1) {
        // The number breaks ties, so that every standard library builds the same tree.
        const auto place = [&](std::uint32_t number) {
            const Vec2 centre = solids_[number].rect.centre();
            return std::pair{bounds.width > bounds.height ? centre.x : centre.y, number};
        };
        const std::size_t middle = (first + last) / 2;
        std::ranges::nth_element(order_.data() + first, order_.data() + middle, order_.data() + last, {}, place);
        build_subtree(first, middle);
        build_subtree(middle, last);
    }
    nodes_[node].after_subtree = static_cast<std::uint32_t>(node_count_);
}

}  // namespace carom::physics
