#pragma once

#include <optional>

#include "client/view/field_drawing.hpp"

namespace carom::view {

// Chooses the part of a field to show. That is all of it, except on a pitch so large that the discs would be too small
// to play with: there it follows one's own disc and the ball.
class Camera {
public:
    [[nodiscard]] Rect follow(const Situation& situation, Vec2 space_px, double elapsed_s);

private:
    std::optional<Vec2> centre_;
};

// The part of the field in which to show a goal again, in the shape of the `live` one. It closes in on the ball.
[[nodiscard]] Rect close_up(const Situation& situation, Rect live, const game::Snapshot& again, double progress);

// An arrow at the edge of the picture, while the match ball is outside it.
void draw_ball_marker(const Canvas& canvas, const Situation& situation);

}  // namespace carom::view
