#pragma once

#include "shared/game/court.hpp"

namespace carom::game {

void lay_out_seats(Court& court, int seat_count);

// Shows the world who is seated: their paddles, and the sides that they leave open.
void apply_seating(Court& court);

// Steps each paddle by its command. While balls are in flight it slides there; otherwise it is there at once.
void move_paddles(Court& court, bool balls_in_flight);
void resize_paddle(Court& court, int seat, double length_px);
void centre_paddle(Court& court, int seat);

[[nodiscard]] physics::Rect paddle_rect(const Court& court, int seat);
// Where a ball of this radius lies on the paddle's face, `offset_px` from its middle.
[[nodiscard]] Vec2 spot_on_paddle(const Court& court, int seat, double offset_px, double radius);

[[nodiscard]] int player_count(const Court& court);
// The lowest occupied seat, or `nobody`.
[[nodiscard]] int first_player(const Court& court);

}  // namespace carom::game
