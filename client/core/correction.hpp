#pragma once

#include <algorithm>

#include "client/core/seconds.hpp"
#include "shared/physics/geometry.hpp"

namespace carom::client {

// Hides a prediction's error: what is drawn starts from where it was wrongly shown, and slides to the right place.
class Correction {
public:
    static constexpr Seconds fade_time{0.1};

    void add(physics::Vec2 shown_minus_right) {
        if (length(shown_minus_right) < unseen_px) return;
        offset_ += shown_minus_right;
        left_ = fade_time;
    }

    // Returns what to add to the right position, `elapsed` after the last call.
    [[nodiscard]] physics::Vec2 fade(Seconds elapsed) {
        offset_ = elapsed < left_ ? offset_ * (1 - elapsed / left_) : physics::Vec2{};
        left_ = std::max(left_ - elapsed, Seconds{});
        return offset_;
    }

private:
    // The wire's rounding is smaller than this, and must not keep a fade from ending.
    static constexpr double unseen_px = 0.5;

    physics::Vec2 offset_;
    Seconds left_{};
};

}  // namespace carom::client
