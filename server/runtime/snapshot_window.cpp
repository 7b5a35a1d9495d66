#include "server/runtime/snapshot_window.hpp"

#include <algorithm>

namespace carom::server {
namespace {

// On top of the round trip. A client that is later than the first is behind, and one later than the second is skipped.
constexpr Tick usual_jitter = ticks_per_s / 5;
constexpr Tick longest_delay = 2 * ticks_per_s / 3;
constexpr float growth = 1.4F;
constexpr float slowest_pace = 0.02F;
constexpr Tick shortest_period = ticks_per_s / 2;
constexpr Tick longest_period = 2 * ticks_per_s;

}  // namespace

bool SnapshotWindow::admit(Tick tick) {
    if (acknowledged_ >= sent_) {
        // Nothing is on the way, and what was skipped will never be acknowledged.
        acknowledged_ = tick - ticks_per_snapshot;
        emptying_ = false;
    } else if (size_ > 0 && static_cast<float>(tick - acknowledged_) > size_) {
        emptying_ = true;
    }
    if (!emptying_) sent_ = tick;
    return !emptying_;
}

void SnapshotWindow::acknowledge(Tick seen, Tick now, Tick least_period) {
    const Tick taken = std::clamp(seen, acknowledged_, sent_) - acknowledged_;
    acknowledged_ += taken;
    round_trip_ = std::clamp<Tick>(now - seen, 0, round_trip_);
    const Tick period = size_ > 0 ? std::max<Tick>(now - acknowledged_at_, 1) : longest_period;
    // Only a client that has had snapshots waiting shows how fast it can take them.
    const bool is_behind = acknowledged_ < std::min(sent_, now - round_trip_ - usual_jitter);
    const float pace =
        is_behind ? (pace_ + static_cast<float>(taken) / static_cast<float>(period)) / 2 : pace_ * growth;
    pace_ = std::clamp(pace, slowest_pace, 1.0F);
    const Tick next_period = std::clamp(std::max(period, least_period), shortest_period, longest_period);
    size_ = pace_ * static_cast<float>(next_period + round_trip_ + longest_delay);
    acknowledged_at_ = now;
}

}  // namespace carom::server
