#pragma once

#include "client/desktop/field/stage.hpp"

namespace carom::desktop {

constexpr float scoreboard_height = 54;

// Each player's name and score, in a strip above the field.
void draw_scoreboard(const Scene& scene, Box strip);

// On the field of a game that players share: the score, the lives and the bonuses that are running.
void draw_tallies(const Scene& scene, Box field);

}  // namespace carom::desktop
