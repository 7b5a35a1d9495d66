#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace carom::physics {

// The loads that contacts bore in the last step. The smaller ball of a pair keeps the entry, since at most six balls of
// its size or more can touch it.
class LoadMemory {
public:
    // Partners from here up are surfaces.
    static constexpr std::uint32_t first_surface = 1 << 16;

    void make_room(std::size_t balls) {
        entries_.resize(balls);
        counts_.resize(balls);
    }

    void prefetch(std::size_t ball) const { __builtin_prefetch(&entries_[ball]); }

    [[nodiscard]] float recall(std::size_t ball, std::uint32_t partner) const {
        const Entries& entries = entries_[ball];
        // Without a branch this is a few vector instructions. A place that is not in use holds a load of zero.
        std::uint32_t bits = 0;
        for (std::size_t at = 0; at < places; ++at)
            bits |= entries.load_bits[at] & -std::uint32_t{entries.partner[at] == partner};
        return std::bit_cast<float>(bits);
    }

    void clear(std::size_t balls) {
        for (std::size_t ball = 0; ball < balls; ++ball) entries_[ball].load_bits = {};
        std::fill_n(counts_.begin(), balls, 0);
    }

    void remember(std::size_t ball, std::uint32_t partner, float load) {
        const std::uint16_t at = counts_[ball];
        entries_[ball].partner[at] = partner;
        entries_[ball].load_bits[at] = std::bit_cast<std::uint32_t>(load);
        counts_[ball] = static_cast<std::uint16_t>(at + ((load > 0) & (at + 1U < places)));
    }

    void forget_ball(std::size_t ball) {
        if (entries_.empty()) return;
        std::shift_left(entries_.begin() + static_cast<std::ptrdiff_t>(ball), entries_.end(), 1);
        entries_.back() = {};
        for (Entries& entries : entries_) {
            for (std::size_t at = 0; at < places; ++at) {
                std::uint32_t& partner = entries.partner[at];
                if (partner == ball) entries.load_bits[at] = 0;
                if (partner > ball && partner < first_surface) --partner;
            }
        }
    }

private:
    static constexpr std::size_t places = 8;

    struct alignas(64) Entries {
        std::array<std::uint32_t, places> partner{};
        std::array<std::uint32_t, places> load_bits{};
    };

    std::vector<Entries> entries_;
    std::vector<std::uint16_t> counts_;
};

}  // namespace carom::physics
