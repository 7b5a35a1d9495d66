#pragma once

#include <optional>

#include "shared/arena/arena.hpp"
#include "shared/game/command.hpp"
#include "shared/game/event.hpp"
#include "shared/physics/world.hpp"

// The pure steps that the server and a predicting client both take. In each tick step_paddle says where each paddle
// slides to, balls are swept against the sliding paddles, and then keep_in_play corrects each ball's velocity.
namespace carom::game {

// The unit vector along a side, the way its coordinate rises.
[[nodiscard]] constexpr physics::Vec2 along(arena::Side side) {
    return arena::slides_horizontally(side) ? physics::Vec2{1, 0} : physics::Vec2{0, 1};
}

// The paddle's centre along its rail one tick later. `length_px` is its present length, which bonuses change.
[[nodiscard]] double step_paddle(const arena::Paddle& paddle, double centre_px, double length_px, Command command);

struct PaddleContact {
    std::optional<physics::Vec2> outgoing;  // The answer for the world's listener: empty if the ball passes through.
    bool on_face = false;                   // Or on either front corner. Anywhere else a paddle is a block.
    double offset_px = 0;                   // Of the ball from the paddle's middle, along the rail.
};

// What a paddle on `side` does to a ball. One that is already on its way back passes through, so that a corner or a
// team-mate's paddle cannot return it twice.
[[nodiscard]] PaddleContact meet_paddle(const arena::Arena& arena, arena::Side side, const physics::Impact& impact);

// What the server reports of an impact, and a client foresees. A soft bounce is no event.
[[nodiscard]] std::optional<Event> bounce_event(const physics::Impact& impact, std::int64_t ball_id);
[[nodiscard]] Event return_event(const physics::Impact& impact, std::int64_t ball_id, int seat, physics::Vec2 outgoing);

// The directions in which the paddles in play slide.
struct Rails {
    bool horizontal = false;
    bool vertical = false;
};

// Raises each component to the arena's `min_axis_speed`, turns the ball to at least 20 degrees from each rail, and caps
// its speed. A rail that gravity pulls across sets no angle, since the ball could then never come over the top of its
// arc.
[[nodiscard]] physics::Vec2 keep_in_play(const arena::Physics& physics, Rails rails, physics::Vec2 velocity);

}  // namespace carom::game
