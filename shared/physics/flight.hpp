#pragma once

#include "shared/physics/body.hpp"
#include "shared/physics/settings.hpp"
#include "shared/ticks.hpp"

namespace carom::physics {

// Gravity, drag and the speed cap. Drag is taken in two parts, before and after a step, so that in between a ball
// follows a parabola. The parts are such that free flight ends each step on the closed-form solution.
class Flight {
public:
    explicit Flight(const Settings& settings);

    // The acceleration of a free ball within a step.
    [[nodiscard]] Vec2 gravity() const { return gravity_; }

    [[nodiscard]] bool has_drag() const { return has_drag_; }
    // If not, begin_step leaves a ball's motion as it is.
    [[nodiscard]] bool has_forces() const { return has_drag_ || gravity_ != Vec2{}; }

    void begin_step(Body& body) const {
        if (has_drag_) body.velocity = unpacked(packed(body.velocity) * packed(drag_before_));
        // A supported ball keeps its acceleration until the pile has seen what presses on it.
        if (body.support == Support::none) body.acceleration = gravity_;
    }

    // For a ball that has been advanced to the end of the step.
    void end_step(Body& body) const {
        body.time_s = 0;
        if (has_drag_) {
            body.velocity.x = body.velocity.x * drag_after_.x + (body.acceleration.x != 0 ? remainder_.x : 0);
            body.velocity.y = body.velocity.y * drag_after_.y + (body.acceleration.y != 0 ? remainder_.y : 0);
        }
        cap_speed(body);
    }

    // Advances a ball and ends its step, where there are no forces.
    void coast(Body& body) const {
        body.position = unpacked(packed(body.position) + packed(body.velocity) * (tick_s - body.time_s));
        body.time_s = 0;
        cap_speed(body);
    }

    [[nodiscard]] Vec2 capped(Vec2 velocity) const;

private:
    [[nodiscard]] bool is_too_fast(Vec2 velocity) const {
        return dot(packed(velocity), packed(velocity)) > speed_cap_ * speed_cap_;
    }
    void cap_speed(Body& body) const {
        if (is_too_fast(body.velocity)) [[unlikely]]
            body.velocity = capped(body.velocity);
    }

    Vec2 gravity_;
    Vec2 drag_before_;
    Vec2 drag_after_;
    Vec2 remainder_;
    double speed_cap_;
    bool has_drag_;
};

}  // namespace carom::physics
