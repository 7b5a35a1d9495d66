#pragma once

#include "shared/physics/stage.hpp"

namespace carom::physics {

// These move a ball and leave its velocity alone, so that nothing is flung.

// Moves a ball that is inside a wall or rectangle part of the way to the nearest free place. False if it was free, or
// if there is no such place.
bool ease_out(const Stage& stage, Body& body);

// True if a mover has come over the ball, other than by the listener's leave.
[[nodiscard]] bool under_mover(const Stage& stage, const Body& body);

// Moves a ball by `shift`, sliding along whatever is in the way. It does not leave the field, even by an open wall.
void slide(const Stage& stage, Body& body, Vec2 shift);

}  // namespace carom::physics
