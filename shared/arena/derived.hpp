#pragma once

#include "shared/arena/arena.hpp"

namespace carom::arena {

// Works out the members marked "derived" that neither the file nor its mode has set.
void fill_derived(Arena& arena);

// The speed of a served ball: the first ball's or, if that is at rest or missing, one that suits the field.
[[nodiscard]] double serve_speed(const Arena& arena);

// A multiple of the fastest ball's speed or, if that is more, of the speed that suits the field.
[[nodiscard]] double speed_cap(const Arena& arena, double multiple);

[[nodiscard]] constexpr double length_of(const Paddle& paddle) {
    return slides_horizontally(paddle.side) ? paddle.width : paddle.height;
}

// Along its rail, at the start.
[[nodiscard]] constexpr double centre_of(const Paddle& paddle) {
    return (slides_horizontally(paddle.side) ? paddle.x : paddle.y) + length_of(paddle) / 2;
}

[[nodiscard]] constexpr double side_length(const Arena& arena, Side side) {
    return slides_horizontally(side) ? arena.width : arena.height;
}

// Whether any brick must be broken to clear it.
[[nodiscard]] bool has_something_to_break(const Arena& arena);

}  // namespace carom::arena
