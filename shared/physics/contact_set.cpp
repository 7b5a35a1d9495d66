#include "shared/physics/contact_set.hpp"

#include <utility>

namespace carom::physics {

void ContactSet::make_room(std::size_t balls) {
    // Circles that do not overlap touch in under three pairs a ball; the rest is for those about to.
    constexpr std::size_t contacts_per_ball = 6;
    const std::size_t batches = balls * contacts_per_ball / max_lanes + std::min(colour_count, 2 * balls);
    colours_.resize(balls);
    batches_.resize(batches);
    colour_of_batch_.resize(batches);
    batch_order_.resize(batches);
    unbatched_.resize(2 * balls);
    rigid_.resize(rigid_per_ball * balls);
}

void ContactSet::clear(std::size_t balls) {
    std::fill_n(colours_.begin(), balls, 0);
    open_ = {};
    batch_count_ = unbatched_count_ = rigid_count_ = 0;
}

bool ContactSet::open_batch(std::size_t colour) {
    if (batch_count_ == batches_.size()) return false;
    colour_of_batch_[batch_count_] = static_cast<std::uint8_t>(colour);
    open_[colour] = {static_cast<std::uint32_t>(batch_count_++), 0, open_[colour].batches_of_colour + 1};
    return true;
}

bool ContactSet::add_unbatched(const Touch& touch) {
    if (unbatched_count_ == unbatched_.size()) return false;
    unbatched_[unbatched_count_++] = contact_of(touch);
    for (const std::uint16_t ball : {touch.a, touch.b}) colours_[ball] |= 1U << (colour_count - 1);
    return true;
}

std::optional<std::size_t> ContactSet::add_rigid(const Contact& contact) {
    if (rigid_count_ == rigid_.size()) return std::nullopt;
    rigid_[rigid_count_] = contact;
    return rigid_count_++;
}

void ContactSet::finish(std::uint16_t stand_in, ContactProblem& problem) {
    // Batches of one colour share no ball, so the processor overlaps their work if they follow each other.
    std::array<std::uint32_t, colour_count> next_place{};
    std::uint32_t places = 0;
    for (std::size_t colour = 0; colour < colour_count; ++colour) {
        OpenBatch& open = open_[colour];
        while (open.filled < max_lanes) batches_[open.batch].set(open.filled++, {.a = stand_in, .b = stand_in});
        next_place[colour] = std::exchange(places, places + open.batches_of_colour);
    }
    for (std::uint32_t batch = 0; batch < batch_count_; ++batch)
        batch_order_[next_place[colour_of_batch_[batch]]++] = batch;

    problem.batches = {batches_.data(), batch_count_};
    problem.batch_order = {batch_order_.data(), batch_count_};
    problem.unbatched = {unbatched_.data(), unbatched_count_};
    problem.rigid = {rigid_.data(), rigid_count_};
}

}  // namespace carom::physics
