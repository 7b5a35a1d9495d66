#include "shared/physics/box_list.hpp"

#include "shared/physics/sweep.hpp"
#include "shared/physics/work.hpp"

namespace carom::physics {

void BoxList::make_room(std::size_t balls) { found_.resize(2 * std::min(balls, ByteBoxes::room) + max_lanes); }

void BoxList::build(std::span<const Body> bodies, double bend_px) {
    // Finer cells would fit the boxes better, but a byte would wrap around sooner, and pair balls that are far apart.
    constexpr double cells_per_box = 8;
    Packed sides{};
    for (const Body& body : bodies) sides += magnitudes(packed(body.velocity)) * tick_s + 2 * body.radius;
    cells_per_px_ = cells_per_box * 2 * static_cast<double>(bodies.size()) / (sides[0] + sides[1]);

    kernels_ = &grid_kernels();
    bend_px_ = bend_px;
    count_ = bodies.size();
    paired_ = 0;
    boxes_.searched = {};
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) boxes_.set(ball, box_of(bodies[ball]));
}

inline ByteBox BoxList::box_of(const Body& body) const {
    const Box box = widened(straight_box(body), bend_px_);
    const auto cells = [&](int axis) {
        const auto low = static_cast<std::int64_t>(box.low[axis] * cells_per_px_);
        const auto high = static_cast<std::int64_t>(box.high[axis] * cells_per_px_);
        return std::pair{static_cast<std::uint8_t>(low),
                         static_cast<std::uint8_t>(std::min<std::int64_t>(high - low, 255))};
    };
    const auto [x, width] = cells(0);
    const auto [y, height] = cells(1);
    return {x, y, width, height};
}

BallPair* BoxList::search(std::size_t ball, ByteBox box, std::size_t among, BallPair* out) {
    work_ += static_cast<std::int64_t>(among) / work_of::boxes_scanned_per_unit;
    return kernels_->search_boxes(boxes_, among, box, pair_of(ball, 0), out);
}

std::span<BallPair> BoxList::next_pairs() {
    BallPair* out = found_.data();
    for (const BallPair* enough = out + count_; paired_ < count_ && out < enough; ++paired_) {
        out = search(paired_, boxes_.get(paired_), paired_, out);
        boxes_.include(paired_);
    }
    return {found_.data(), out};
}

std::span<BallPair> BoxList::move_and_search(std::span<const Body> bodies, std::span<const BallPair> courses) {
    BallPair* out = found_.data();
    std::array<ByteBox, 2> moved;
    for (std::size_t at = 0; at < courses.size(); ++at) {
        const std::size_t ball = first_of(courses[at]), just_met = second_of(courses[at]);
        moved[at] = box_of(bodies[ball]);
        for (const std::size_t each : {ball, just_met}) boxes_.leave_out(each);
        out = search(ball, moved[at], count_, out);
        for (const std::size_t each : {ball, just_met}) boxes_.include(each);
    }
    // Last, because a vector load has to wait for a narrower store to the same place.
    for (std::size_t at = 0; at < courses.size(); ++at) boxes_.set(first_of(courses[at]), moved[at]);
    return {found_.data(), out};
}

}  // namespace carom::physics
