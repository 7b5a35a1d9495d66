#pragma once

#include <cstdint>

#include "shared/arena/arena.hpp"

// The pure steps that the server and a predicting client both take. In each tick step_paddle says where each paddle
// slides to, balls are swept against the sliding paddles, and then keep_in_play corrects each ball's velocity.
namespace carom::game {

struct PaddleCommand {
    enum class Kind : std::uint8_t { target, move };

    Kind kind = Kind::move;
    double value = 0;  // Where the centre should go along the rail, or -1 to 1 of full speed.

    bool operator==(const PaddleCommand&) const = default;
};

// The unit vector from a side into the field.
[[nodiscard]] constexpr arena::Vector inward(arena::Side side) {
    if (arena::slides_horizontally(side)) return {0, side == arena::Side::top ? 1.0 : -1.0};
    return {side == arena::Side::left ? 1.0 : -1.0, 0};
}

// The paddle's centre along its rail one tick later. `length_px` is its present length, which bonuses change.
[[nodiscard]] double step_paddle(const arena::Paddle& paddle, double centre_px, double length_px,
                                 PaddleCommand command);

struct PaddleHit {
    arena::Side side = arena::Side::bottom;
    arena::Vector velocity;      // The ball's, on arrival.
    double offset = 0;           // (ball's centre - paddle's centre) / half its length; clamped to -1 to 1 here.
    double paddle_px_per_s = 0;  // Along the rail, over this tick.
};

// The velocity of a ball that meets a paddle's face or either of its front corners, after keep_in_play for that
// paddle's axis. Anywhere else a paddle is a block, and a ball that is already moving into the field passes through it.
[[nodiscard]] arena::Vector return_velocity(const arena::Arena& arena, const PaddleHit& hit);

// The directions in which the paddles in play slide.
struct Rails {
    bool horizontal = false;
    bool vertical = false;
};

// Raises each component to the arena's `min_axis_speed`, turns the ball to at least 20 degrees from each rail, and caps
// its speed. A rail that gravity pulls across sets no angle, since the ball could then never come over the top of its
// arc.
[[nodiscard]] arena::Vector keep_in_play(const arena::Physics& physics, Rails rails, arena::Vector velocity);

}  // namespace carom::game
