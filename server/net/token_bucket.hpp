#pragma once

#include <algorithm>

#include "server/net/clock.hpp"

namespace carom::server {

struct TokenRate {
    double per_s = 0;
    double burst = 0;
};

// Allows a burst at once, and a steady rate for ever. It starts full.
class TokenBucket {
public:
    [[nodiscard]] bool take(TokenRate rate, Clock::time_point now, double tokens = 1) {
        spent_ = spent(rate, now);
        updated_ = now;
        if (spent_ + tokens > rate.burst) return false;
        spent_ += tokens;
        return true;
    }

    void give_back() { spent_ = std::max(0.0, spent_ - 1); }

    [[nodiscard]] bool is_full(TokenRate rate, Clock::time_point now) const { return spent(rate, now) == 0; }

private:
    [[nodiscard]] double spent(TokenRate rate, Clock::time_point now) const {
        return std::max(0.0, spent_ - rate.per_s * Seconds{now - updated_}.count());
    }

    double spent_ = 0;
    Clock::time_point updated_;
};

}  // namespace carom::server
