#include "shared/physics/contact_set.hpp"

#include <algorithm>
#include <utility>

namespace carom::physics {
namespace {

std::pair<std::uint32_t, std::uint32_t> smaller_first(BallPair pair, std::span<const CompactBody> compact) {
    const auto a = static_cast<std::uint32_t>(first_of(pair)), b = static_cast<std::uint32_t>(second_of(pair));
    return std::pair{compact[a].radius, a} < std::pair{compact[b].radius, b} ? std::pair{a, b} : std::pair{b, a};
}

}  // namespace

void ContactSet::BatchList::pad(BallPair filler) {
    for (std::size_t at = size; at % max_lanes != 0; ++at) batches[at / max_lanes].set(at % max_lanes, filler, 0);
}

void ContactSet::BatchList::drop_unloaded(auto&& visit) {
    for (std::size_t batch = used().size(); batch-- > 0;) {
        unsigned unloaded = 0;
        for (std::size_t lane = 0; lane < max_lanes; ++lane) unloaded += batches[batch].load[lane] <= 0;
        for (std::size_t at = std::min(size, (batch + 1) * max_lanes); unloaded > 0 && at-- > batch * max_lanes;) {
            if (load(at) > 0) continue;
            visit(pair(at));
            --size;
            batches[batch].set(at % max_lanes, pair(size), load(size));
        }
    }
}

void ContactSet::BatchList::drain(auto&& visit) {
    for (std::size_t at = 0, end = std::exchange(size, 0); at < end; ++at) visit(pair(at), load(at));
}

void ContactSet::make_room(std::size_t balls) {
    partners_.resize(balls);
    colours_.resize(balls);
    touches_.resize(balls);
    bears_uncoloured_.resize(balls);
    moved_loads_.resize(balls);
    for (BatchList& list : coloured_) list.make_room(balls / 2);
    uncoloured_.make_room(uncoloured_per_ball * balls);
    rigid_.resize(rigid_per_ball * balls);
    surface_of_rigid_.resize(rigid_.size());
    memory_.make_room(balls, (uncoloured_per_ball + rigid_per_ball) * balls);
}

void ContactSet::renumber(Renumbering new_places) {
    std::ranges::fill(partners_, Partners{});
    std::ranges::fill(colours_, 0);
    for (std::size_t colour = 0; colour < colour_count; ++colour) {
        BatchList& list = coloured_[colour];
        if (list.size == 0) continue;
        list.drain([&](BallPair pair, float load) {
            const std::uint32_t a = new_places[first_of(pair)], b = new_places[second_of(pair)];
            if (a == no_ball || b == no_ball) return;
            link(pair_of(a, b), colour);
            moved_loads_[std::min(a, b)] = load;
        });
        // In the order of the balls, which the solver then visits as they lie in memory.
        for (std::size_t ball = 0; ball < partners_.size(); ++ball) {
            const std::size_t other = partners_[ball].ball[colour];
            if (other > ball && other != Partners::none) list.push(pair_of(ball, other), moved_loads_[ball]);
        }
    }
    memory_.renumber(new_places);
}

void ContactSet::unlink(BallPair pair, std::size_t colour) {
    for (const std::size_t ball : {first_of(pair), second_of(pair)}) {
        partners_[ball].ball[colour] = Partners::none;
        colours_[ball] &= ~(1U << colour);
    }
}

float ContactSet::recall(BallPair pair, std::span<const CompactBody> compact) const {
    const auto [small, large] = smaller_first(pair, compact);
    return memory_.recall(small, large);
}

bool ContactSet::add_uncoloured(BallPair pair, float load) {
    if (uncoloured_.size == uncoloured_per_ball * colours_.size()) return false;
    uncoloured_.push(pair, load);
    return true;
}

void ContactSet::close(std::size_t balls, std::uint16_t stand_in) {
    for (BatchList& list : coloured_) list.pad(pair_of(stand_in, stand_in));
    uncoloured_.pad(pair_of(stand_in, stand_in));
    std::copy_n(colours_.begin(), balls, touches_.begin());
    std::fill_n(bears_uncoloured_.begin(), balls, 0);
    for (std::size_t at = 0; at < uncoloured_.size; ++at) {
        const BallPair pair = uncoloured_.pair(at);
        touches_[first_of(pair)] = touches_[second_of(pair)] = 1;
    }
}

void ContactSet::add_rigid(RigidContact contact, std::size_t surface) {
    if (rigid_count_ == rigid_.size()) return;
    const auto partner = static_cast<std::uint32_t>(LoadMemory::first_surface + surface);
    contact.load = memory_.recall(contact.ball, partner);
    surface_of_rigid_[rigid_count_] = partner;
    rigid_[rigid_count_++] = contact;
}

ContactLists ContactSet::lists() {
    ContactLists lists{.uncoloured = uncoloured_.used(), .rigid = {rigid_.data(), rigid_count_}};
    std::ranges::transform(coloured_, lists.coloured.begin(), &BatchList::used);
    return lists;
}

void ContactSet::drop_unloaded(std::span<const CompactBody> compact) {
    for (std::size_t colour = 0; colour < colour_count; ++colour)
        coloured_[colour].drop_unloaded([&](BallPair pair) { unlink(pair, colour); });

    memory_.clear();
    remembers_uncoloured_ = uncoloured_.size > 0;
    uncoloured_.drain([&](BallPair pair, float load) {
        const auto [small, large] = smaller_first(pair, compact);
        memory_.remember(small, large, load);
        if (load > 0) bears_uncoloured_[small] = bears_uncoloured_[large] = 1;
    });
    for (std::size_t at = 0; at < rigid_count_; ++at)
        memory_.remember(rigid_[at].ball, surface_of_rigid_[at], rigid_[at].load);
    rigid_count_ = 0;
}

}  // namespace carom::physics
