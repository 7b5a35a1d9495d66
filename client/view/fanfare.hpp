#pragma once

#include "client/view/field_drawing.hpp"

// How the whole field marks a game's great moments.
namespace carom::view {

// Of whoever has won the game, if anybody has.
[[nodiscard]] std::optional<Rgba> winners_color(const Situation& situation);

// Lights the ground for as long as a match point, a win or a loss lasts. With reduced motion it stands still.
void draw_mood(const Canvas& canvas, const Situation& situation, double now_s);

// A flash in the scorer's colour and, if the game breaks for the goal, a banner.
void draw_goal_fanfare(DrawList& list, const Situation& situation, const game::Event& goal, double age_s);

// The bars that set a goal in slow motion apart from live play.
void draw_slow_motion_bars(DrawList& list, double progress);

}  // namespace carom::view
