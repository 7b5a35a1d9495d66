#pragma once

#include "client/view/field_drawing.hpp"

namespace carom::view {

// Mown stripes for discs, or a table's air holes for mallets, and each team's colour around its goal.
void draw_pitch(DrawList& list, const Situation& situation);

// The players' discs or mallets, with their names. The second team's are hooped, so that colour need not tell them
// apart.
void draw_discs(const Canvas& canvas, const Situation& situation);

}  // namespace carom::view
