#include "shared/physics/path_list.hpp"

namespace carom::physics {

void PathList::make_room(std::size_t balls) {
    found_.resize((1 + PathTiles::tile) * std::min(balls, PathTiles::room) + max_lanes);
    near_.resize(std::min(balls, PathTiles::room) + max_lanes);
}

void PathList::build(std::span<const Body> bodies, double margin_px, const OpenSpace& open_space) {
    kernels_ = &path_kernels();
    paired_ = 0;
    kernels_->sort(paths_, bodies, margin_px);
    const Edges walls = to_edges(open_space.walls), solids = to_edges(open_space.solids);
    near_count_ = static_cast<std::size_t>(kernels_->enclose(paths_, walls, solids, near_.data()) - near_.data());
}

std::span<BallPair> PathList::next_pairs() {
    BallPair* out = found_.data();
    for (; paired_ < paths_.count && out < &found_[paths_.count]; paired_ += PathTiles::tile) {
        out = kernels_->pair_up(paths_, paired_ / PathTiles::tile, out);
        searches_ += PathTiles::tile;
    }
    return {found_.data(), out};
}

}  // namespace carom::physics
