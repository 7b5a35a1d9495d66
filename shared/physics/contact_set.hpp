#pragma once

#include <bit>
#include <vector>

#include "shared/physics/load_memory.hpp"
#include "shared/physics/partners.hpp"

namespace carom::physics {

// The room for the contacts that are solved one at a time.
constexpr std::size_t uncoloured_per_ball = 2;
constexpr std::size_t rigid_per_ball = 4;

// A pile's contacts, packed in batches for the vector solver. One between two balls takes the first colour that neither
// has yet, and keeps its place from step to step while it bears a load. The few others are added anew in each step.
class ContactSet {
public:
    void make_room(std::size_t balls);
    void renumber(Renumbering new_places);

    // Leaves the pairs that the set does not hold.
    [[nodiscard]] std::span<BallPair> keep_new(std::span<BallPair> pairs) const {
        return keep_strangers(partners_, pairs);
    }
    // False if there is no room, which takes balls that lie on top of each other.
    bool add(BallPair pair, std::span<const CompactBody> compact) {
        const float load = remembers_uncoloured_ ? recall(pair, compact) : 0;
        const auto colour = static_cast<std::size_t>(
            std::countr_one(static_cast<Colours>(colours_[first_of(pair)] | colours_[second_of(pair)])));
        if (colour == colour_count) return add_uncoloured(pair, load);
        coloured_[colour].push(pair, load);
        link(pair, colour);
        return true;
    }
    // Ends the adding of pairs, and fills the spare lanes with contacts of `stand_in`.
    void close(std::size_t balls, std::uint16_t stand_in);
    // Gives the contact its last load on that surface. It is left out if there is no room.
    void add_rigid(RigidContact contact, std::size_t surface);

    [[nodiscard]] ContactLists lists();
    void drop_unloaded(std::span<const CompactBody> compact);

    // Whether another ball had a contact with this one at `close`, and still had after `drop_unloaded`.
    [[nodiscard]] bool touches(std::size_t ball) const { return touches_[ball] != 0; }
    [[nodiscard]] bool bears_load(std::size_t ball) const {
        return colours_[ball] != 0 || bears_uncoloured_[ball] != 0;
    }

private:
    using Colours = std::uint16_t;

    struct BatchList {
        std::vector<ContactBatch> batches;
        std::size_t size = 0;

        void make_room(std::size_t contacts) { batches.resize(contacts / max_lanes + 1); }
        void push(BallPair balls, float load) {
            batches[size / max_lanes].set(size % max_lanes, balls, load);
            ++size;
        }
        [[nodiscard]] std::span<ContactBatch> used() { return {batches.data(), (size + max_lanes - 1) / max_lanes}; }
        [[nodiscard]] BallPair pair(std::size_t at) const { return batches[at / max_lanes].pair(at % max_lanes); }
        [[nodiscard]] float load(std::size_t at) const { return batches[at / max_lanes].load[at % max_lanes]; }
        void pad(BallPair filler);
        // Calls `visit(pair)` for each contact that bears no load, and gives its place to the last one.
        void drop_unloaded(auto&& visit);
        // Empties the list, and calls `visit(pair, load)` for each contact, which may push it back.
        void drain(auto&& visit);
    };

    void link(BallPair pair, std::size_t colour) {
        const auto a = static_cast<std::uint16_t>(first_of(pair)), b = static_cast<std::uint16_t>(second_of(pair));
        partners_[a].ball[colour] = b;
        partners_[b].ball[colour] = a;
        colours_[a] |= 1U << colour;
        colours_[b] |= 1U << colour;
    }
    void unlink(BallPair pair, std::size_t colour);
    [[nodiscard]] float recall(BallPair pair, std::span<const CompactBody> compact) const;
    bool add_uncoloured(BallPair pair, float load);

    // By ball.
    std::vector<Partners> partners_;
    std::vector<Colours> colours_;  // A bit for each.
    std::vector<Colours> touches_;  // Zero if none.
    std::vector<std::uint8_t> bears_uncoloured_;
    std::vector<float> moved_loads_;  // While renumbering.

    std::array<BatchList, colour_count> coloured_;
    BatchList uncoloured_;  // Those of a ball with more contacts than there are colours.
    std::vector<RigidContact> rigid_;
    std::vector<std::uint32_t> surface_of_rigid_;
    std::size_t rigid_count_ = 0;
    LoadMemory memory_;  // Of the uncoloured and the rigid.
    bool remembers_uncoloured_ = false;
};

}  // namespace carom::physics
