#pragma once

#include <cstdint>

#include "shared/physics/packed.hpp"

namespace carom::physics {

// What bears a ball's weight: nothing, a wall or rectangle, or other balls too.
enum class Support : std::uint8_t { none, surface, pile };

// What has happened to a ball in the current step. Without padding it is cleared as one word.
struct alignas(8) StepRecord {
    std::uint16_t course_changes = 0;  // A prediction made at another count is stale.
    std::uint16_t surface_hits = 0;
    std::uint8_t ball_hits = 0;
    // One bit for each wall or mover.
    std::uint8_t walls_passed = 0;
    std::uint8_t movers_passed = 0;
    std::uint8_t movers_hit = 0;
};

// A ball on a parabola. Each ball keeps its own time within the step, so an impact advances only the balls in it.
struct Body {
    Vec2 position;
    Vec2 velocity;
    Vec2 acceleration;
    double time_s = 0;
    double radius = 0;
    double inverse_mass = 0;
    StepRecord record;
    Support support = Support::none;
    bool has_traits = false;
    bool has_own_gravity = false;  // Such a ball is never supported, since a pile has one gravity.
    std::uint32_t index = 0;       // What the world's caller knows it by, wherever it lies in memory.

    [[nodiscard]] Vec2 position_after(double span_s) const {
        return unpacked(packed(position) + (packed(velocity) + packed(acceleration) * (span_s / 2)) * span_s);
    }
    [[nodiscard]] Vec2 velocity_after(double span_s) const {
        return unpacked(packed(velocity) + packed(acceleration) * span_s);
    }

    void advance_to(double new_time_s) {
        position = position_after(new_time_s - time_s);
        velocity = velocity_after(new_time_s - time_s);
        time_s = new_time_s;
    }
};

}  // namespace carom::physics
