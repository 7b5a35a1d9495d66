#pragma once

#include "client/view/draw_list.hpp"
#include "client/view/situation.hpp"

namespace carom::view {

struct Canvas {
    DrawList& list;
    double pixel = 1;  // The size of one of the screen's pixels, in the field's.
    bool reduce_motion = false;
    std::optional<double> last_picture_age_s;  // If this one is painted over it.
};

// What lies flat on the field: its background, markings, zones, walls and bumpers.
void draw_ground(const Canvas& canvas, const Situation& situation);

// Blocks, bricks, and all that moves.
void draw_bodies(const Canvas& canvas, const Situation& situation);

// The light that a bright thing throws, if the field is dark enough to show it.
void draw_halo(DrawList& list, const arena::Look& look, Rect reach, Rgba color);

[[nodiscard]] bool is_visible(const arena::Arena& arena, const game::BallState& ball);

// A falling bonus.
void draw_drop(DrawList& list, const arena::Bonus& bonus, Vec2 centre);

}  // namespace carom::view
