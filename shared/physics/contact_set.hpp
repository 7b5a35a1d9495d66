#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "shared/physics/contact_kernels.hpp"

namespace carom::physics {

// A step's soft contacts, packed as they come into batches for the vector solver. Each takes the first colour that
// neither of its balls has yet, and a batch holds one colour.
class ContactSet {
public:
    static constexpr std::size_t rigid_per_ball = 4;

    void make_room(std::size_t balls);
    void clear(std::size_t balls);

    // False if there is no room, which takes balls that lie on top of each other.
    bool add(const Touch& touch) {
        const auto colour =
            static_cast<std::size_t>(std::countr_one(static_cast<Colours>(colours_[touch.a] | colours_[touch.b])));
        if (colour == colour_count) return add_unbatched(touch);
        OpenBatch& open = open_[colour];
        if (open.filled == max_lanes && !open_batch(colour)) return false;
        batches_[open.batch].set(open.filled++, touch);
        colours_[touch.a] |= 1U << colour;
        colours_[touch.b] |= 1U << colour;
        return true;
    }
    // Returns its place among the rigid contacts, if there was room.
    std::optional<std::size_t> add_rigid(const Contact& contact);

    [[nodiscard]] bool empty() const { return batch_count_ == 0; }
    [[nodiscard]] bool touches(std::size_t ball) const { return colours_[ball] != 0; }

    // Fills the spare lanes with contacts of `stand_in`, and hands all contacts to the problem.
    void finish(std::uint16_t stand_in, ContactProblem& problem);

private:
    using Colours = std::uint16_t;
    static constexpr std::size_t colour_count = 16;

    struct OpenBatch {
        std::uint32_t batch = 0;
        std::uint32_t filled = max_lanes;
        std::uint32_t batches_of_colour = 0;
    };

    bool open_batch(std::size_t colour);
    bool add_unbatched(const Touch& touch);

    std::vector<Colours> colours_;  // By ball, a bit for each.
    std::array<OpenBatch, colour_count> open_{};
    std::vector<ContactBatch> batches_;
    std::vector<std::uint8_t> colour_of_batch_;
    std::vector<std::uint32_t> batch_order_;
    std::vector<Contact> unbatched_;  // Those of a ball with more contacts than there are colours.
    std::vector<Contact> rigid_;
    std::size_t batch_count_ = 0, unbatched_count_ = 0, rigid_count_ = 0;
};

}  // namespace carom::physics
