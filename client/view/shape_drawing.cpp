#include "client/view/shape_drawing.hpp"

#include <cmath>
#include <numbers>

#include "client/core/snapshot_queries.hpp"
#include "shared/arena/world.hpp"

namespace carom::view {
namespace {

using client::position_of;

constexpr double stroke_px = 3;
// A wider arc is drawn as its chord: floats could not place it, and nobody could tell.
constexpr double max_arc_radius_px = 1e5;

// Along the shape's line, `offset` in front of it.
void stroke_shape(DrawList& list, const physics::Shape& shape, double offset, double thickness, Rgba color) {
    if (!shape.is_arc() || shape.radius > max_arc_radius_px) {
        return list.line(shape.from + shape.front * offset, shape.to + shape.front * offset, thickness, color);
    }
    const bool clockwise = shape.curve_degrees > 0;
    const Vec2 start = (clockwise ? shape.from : shape.to) - shape.centre;
    const double first = std::atan2(start.y, start.x);
    const double sweep = std::abs(shape.curve_degrees) * std::numbers::pi / 180;
    list.arc(shape.centre, shape.radius + (clockwise ? offset : -offset), thickness, first, first + sweep, color);
}

void draw_wall(DrawList& list, const arena::Wall& wall, double least_thickness) {
    const auto shape = arena::shape_of(wall);
    const double thickness = std::max(wall.thickness, least_thickness);
    stroke_shape(list, shape, 0, thickness, {wall.color});
    for (const Vec2 end : {shape.from, shape.to}) list.disc(end, thickness / 2, {wall.color});
    // A soft edge on the side that lets a ball through.
    if (wall.one_way) stroke_shape(list, shape, -thickness / 2 - stroke_px / 2, stroke_px, {wall.color, 0.2F});
}

void draw_half_plane(DrawList& list, const arena::Arena& arena, const arena::HalfPlane& plane, double thickness) {
    const Vec2 normal = position_of(plane.normal);
    if (normal == Vec2{}) return;
    const Vec2 along = left_of(normal) / length(normal);
    const Vec2 to_middle = Vec2{arena.width, arena.height} / 2 - position_of(plane);
    const Vec2 foot = position_of(plane) + along * dot(to_middle, along);
    const Vec2 reach = along * (arena.width + arena.height);
    list.line(foot - reach, foot + reach, thickness, {plane.color});
}

void draw_joint(DrawList& list, const game::Snapshot& state, const arena::Joint& joint, double thickness) {
    const game::BallState* ball = client::find_by_id(state.balls, joint.ball);
    const game::BallState* other = client::find_by_id(state.balls, joint.to_ball.value_or(-1));
    if (ball == nullptr || (other == nullptr && !joint.to)) return;
    list.line(position_of(*ball), other != nullptr ? position_of(*other) : position_of(*joint.to), thickness,
              {joint.color});
}

void draw_bumper(DrawList& list, const arena::Look& look, const arena::Bumper& bumper) {
    const Rgba color{bumper.color};
    if (bumper.restitution > 1)
        draw_halo(list, look, physics::box_around(position_of(bumper), 2.2 * bumper.radius), color);
    list.disc(position_of(bumper), bumper.radius, darkened(color, 0.45F));
    list.disc(position_of(bumper), bumper.radius - std::min(2.0, bumper.radius / 4), color);
    // A ring marks one that throws a ball back harder than it came.
    if (bumper.restitution > 1)
        list.ring(position_of(bumper), 0.55 * bumper.radius, bumper.radius / 6, faded(ink_on(color), 0.7));
}

}  // namespace

void draw_shapes(const Canvas& canvas, const Situation& situation) {
    const arena::Arena& arena = situation.arena;
    const double thickness = std::max(stroke_px, canvas.pixel);
    for (const arena::Wall& wall : arena.walls) {
        if (!wall.invisible) draw_wall(canvas.list, wall, thickness);
    }
    for (const arena::HalfPlane& plane : arena.half_planes) {
        if (!plane.invisible) draw_half_plane(canvas.list, arena, plane, thickness);
    }
    for (const arena::Goal& goal : arena.goals) {
        if (!goal.invisible) canvas.list.line(position_of(goal.from), position_of(goal.to), thickness, {goal.color});
    }
    for (const arena::Joint& joint : arena.joints) {
        if (!joint.invisible) draw_joint(canvas.list, situation.state, joint, thickness / 2);
    }
    for (const arena::Bumper& bumper : arena.bumpers) {
        if (!bumper.invisible) draw_bumper(canvas.list, arena.look, bumper);
    }
}

}  // namespace carom::view
