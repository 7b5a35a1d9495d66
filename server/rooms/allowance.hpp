#pragma once

#include <algorithm>

#include "server/rooms/room_limits.hpp"

namespace carom::server {

// A token bucket on the room's clock. It starts full.
class Allowance {
public:
    [[nodiscard]] bool take(Rate rate, Tick now) {
        spent_ = std::max(0.0, spent_ - static_cast<double>(now - checked_at_) * rate.per_s / ticks_per_s);
        checked_at_ = now;
        if (spent_ + 1 > rate.burst) return false;
        spent_ += 1;
        return true;
    }

private:
    double spent_ = 0;
    Tick checked_at_ = 0;
};

}  // namespace carom::server
