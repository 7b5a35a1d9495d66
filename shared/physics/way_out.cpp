#include "shared/physics/way_out.hpp"

#include <optional>

#include "shared/physics/sweep.hpp"

namespace carom::physics {
namespace {

// An overlap this shallow is rounding.
constexpr double ignored_overlap_px = 1e-6;

std::optional<Rect> rect_over(Field& field, Vec2 centre, double radius) {
    std::optional<Rect> found;
    const auto consider = [&](const Rect& rect) {
        field.work.easing.spent += work_of::tree_node;
        if (overlaps(rect, centre, radius - ignored_overlap_px)) found = rect;
    };
    const std::int64_t finding = field.solids.for_each_in(
        box_around(packed(centre), radius), [&](std::size_t index) { consider(field.solids[index].rect); });
    field.work.easing.spent += finding;
    for (const Mover& mover : field.movers) {
        if (mover.present) consider(mover.to);
    }
    return found;
}

// Shortens a shift so that it takes the ball no further into any wall.
Vec2 within_walls(const Field& field, const Body& body, Vec2 shift) {
    for (const Side side : all_sides) {
        const double room = std::max(field.distance_to(side, body.position) - body.radius, 0.0);
        shift -= inward_normal(side) * std::min(room + dot(shift, inward_normal(side)), 0.0);
    }
    return shift;
}

bool leaves_field(const Field& field, const Body& body, Vec2 shift) {
    return length(within_walls(field, body, shift) - shift) > ignored_overlap_px;
}

// The shift along an axis that clears `rect`, and every other rectangle behind it.
std::optional<Vec2> straight_way_out(Field& field, const Body& body, Rect rect, Vec2 direction) {
    for (int crossed = 0; crossed < max_rects_crossed && !field.work.easing.is_spent(); ++crossed) {
        const double half_extent = std::abs(dot({rect.width, rect.height}, direction)) / 2;
        const Vec2 shift = direction * (dot(rect.centre() - body.position, direction) + half_extent + body.radius);
        if (leaves_field(field, body, shift)) break;
        const std::optional<Rect> next = rect_over(field, body.position + shift, body.radius);
        if (!next) return shift;
        rect = *next;
    }
    return std::nullopt;
}

std::optional<Vec2> shortest_way_out(Field& field, const Body& body, const Rect& rect) {
    const Vec2 offset = body.position - nearest_point(rect, body.position);
    if (offset != Vec2{}) {
        const Vec2 shift = offset * (body.radius / length(offset) - 1);
        if (!leaves_field(field, body, shift) && !rect_over(field, body.position + shift, body.radius)) return shift;
    }
    std::optional<Vec2> shortest;
    for (const Vec2 direction : {Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
        const std::optional<Vec2> shift = straight_way_out(field, body, rect, direction);
        if (shift && (!shortest || length(*shift) < length(*shortest))) shortest = shift;
    }
    return shortest;
}

void return_to_field(const Field& field, Body& body) {
    for (const Side side : all_sides) {
        if (field.settings.wall(side).open || (body.record.walls_passed & bit_of(static_cast<std::size_t>(side))))
            continue;
        body.position -= inward_normal(side) * std::min(field.distance_to(side, body.position) - body.radius, 0.0);
    }
}

// What first stops a shift, which is swept as a velocity that lasts one second.
struct Obstacle {
    double share = 1;
    std::optional<Vec2> away;  // Of any length.
};

Obstacle first_obstacle(Field& field, const Body& moving, Filter filter, bool solids_too) {
    std::int64_t& work = field.work.easing.spent;
    const Box box = swept_box(moving, 1);
    Obstacle first;
    const auto sweep_solid = [&](std::size_t index) {
        work += work_of::sweep;
        const Rect& rect = field.solids[index].rect;
        const double share = time_to_rect(moving, rect, first.share);
        if (share == never) return;
        const Vec2 reached = moving.position + moving.velocity * share;
        first = {share, reached - nearest_point(rect, reached)};
    };
    // A sensor stops it too, or a ball could be eased over a goal line unseen.
    const auto sweep_shape = [&](std::size_t place) {
        const double share = field.shapes[place].time_to(moving, 1, work);
        if (share > first.share) return;
        first = {share, field.shapes[place].shape.nearest_to(moving.position + moving.velocity * share).normal};
    };
    std::int64_t finding = work_of::surface_search;
    if (solids_too) finding += field.solids.for_each_in(box, sweep_solid);
    if (!field.shapes.empty()) finding += field.shapes.for_each_in(box, filter, sweep_shape);
    work += finding;
    return first;
}

void slide_among(Field& field, Body& body, Vec2 shift, bool solids_too) {
    for (int turn = 0; turn < max_turns_in_a_slide && !field.work.easing.is_spent(); ++turn) {
        const Body moving{
            .position = body.position, .velocity = within_walls(field, body, shift), .radius = body.radius};
        const auto [share, away] = first_obstacle(field, moving, field.filter_of(body), solids_too);
        body.position += moving.velocity * share;
        if (!away || *away == Vec2{}) return;
        shift = moving.velocity * (1 - share);
        shift -= *away * (dot(shift, *away) / dot(*away, *away));
    }
}

// A quarter of the way in each step, and at least half a radius, is quick and still reads as motion.
Vec2 first_part_of(Vec2 shift, const Body& body) {
    return shift * std::clamp(body.radius / 2 / length(shift), 0.25, 1.0);
}

bool ease_out_of_rects(Field& field, Body& body) {
    const std::optional<Rect> rect = rect_over(field, body.position, body.radius);
    const std::optional<Vec2> shift = rect ? shortest_way_out(field, body, *rect) : std::nullopt;
    if (!shift) return false;
    if (field.shapes.empty()) {
        body.position += first_part_of(*shift, body);
    } else {
        slide_among(field, body, first_part_of(*shift, body), false);
    }
    return true;
}

bool ease_out_of_shapes(Field& field, Body& body) {
    const Vec2 start = body.position;
    double deepest_px = ignored_overlap_px;
    Vec2 way_out;
    const auto measure = [&](std::size_t place) {
        field.work.easing.spent += work_of::shape;
        const Shape& shape = field.shapes[place].shape;
        if (field.shapes[place].is_sensor || (shape.one_way && !shape.endless && shape.height_of(start) < 0)) return;
        const Nearest nearest = shape.nearest_to(start);
        const double depth_px = body.radius + shape.margin - nearest.distance;
        if (depth_px <= deepest_px) return;
        deepest_px = depth_px;
        // Behind a half-plane the ball would be free to fly on, and so it is brought out at once.
        way_out = nearest.distance < 0 ? nearest.normal * depth_px : first_part_of(nearest.normal * depth_px, body);
    };
    const std::int64_t finding =
        field.shapes.for_each_in(box_around(packed(start), body.radius), field.filter_of(body), measure);
    field.work.easing.spent += finding;
    if (way_out != Vec2{}) slide_among(field, body, way_out, true);
    return length(body.position - start) > ignored_overlap_px;
}

}  // namespace

bool ease_out(Field& field, Body& body) {
    return_to_field(field, body);
    const auto is_spent = [&] { return field.work.easing.is_spent(); };
    const bool from_shape = !is_spent() && !field.shapes.empty() && ease_out_of_shapes(field, body);
    const bool from_rect = !is_spent() && ease_out_of_rects(field, body);
    return from_shape || from_rect || is_spent();
}

bool under_mover(const Field& field, const Body& body) {
    const int waved_through = body.record.movers_passed & ~body.record.movers_hit;
    for (std::size_t index = 0; index < field.movers.size(); ++index) {
        const Mover& mover = field.movers[index];
        if (overlaps(mover.to, body.position, body.radius - ignored_overlap_px) && mover.present &&
            !(waved_through & bit_of(index))) {
            return true;
        }
    }
    return false;
}

void slide(Field& field, Body& body, Vec2 shift) { slide_among(field, body, shift, true); }

}  // namespace carom::physics
