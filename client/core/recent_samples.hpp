#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace carom::client {

// The newest few measurements of something that has outliers.
template <std::size_t Capacity>
class RecentSamples {
public:
    void add(double sample) { samples_[added_++ % Capacity] = sample; }

    [[nodiscard]] bool empty() const { return added_ == 0; }

    // The sample that `share` of the others do not exceed.
    [[nodiscard]] double quantile(double share) const {
        const auto count = static_cast<std::ptrdiff_t>(std::min(added_, Capacity));
        auto sorted = samples_;
        const auto chosen = sorted.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(count - 1));
        std::nth_element(sorted.begin(), chosen, sorted.begin() + count);
        return *chosen;
    }

private:
    std::array<double, Capacity> samples_{};
    std::size_t added_ = 0;
};

}  // namespace carom::client
