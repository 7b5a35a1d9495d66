#include "client/desktop/field/field_painter.hpp"

#include "client/desktop/field/brick_painter.hpp"

namespace carom::desktop {
namespace {

using arena::Effect;
using arena::Side;

constexpr Rgba ice{0xcdefff};
constexpr Rgba fire{0xff7a33};
constexpr float min_ball_radius_px = 0.75F;

// A trail is this many fading copies of its ball, half of a half-life apart.
constexpr int trail_copies = 8;
constexpr std::size_t max_balls_with_trails = 2000;

template <class Item>
const Item* item_at(const std::vector<Item>& items, int index) {
    return index >= 0 && index < std::ssize(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

bool in_effect(const FieldView& view, Effect effect, std::optional<int> seat = {}) {
    return std::ranges::any_of(view.state.effects, [&](const game::EffectState& running) {
        const arena::Bonus* bonus = bonus_of(view.arena, running.bonus);
        return bonus != nullptr && bonus->effect == effect && (!seat || running.seat == seat);
    });
}

Box strip_along(Box box, Side side, float thickness) {
    if (side == Side::right) box.left += box.width - thickness;
    if (side == Side::bottom) box.top += box.height - thickness;
    (arena::slides_horizontally(side) ? box.height : box.width) = thickness;
    return box;
}

Side opposite(Side side) {
    constexpr std::array opposites{Side::right, Side::left, Side::bottom, Side::top};
    return opposites.at(static_cast<std::size_t>(side));
}

// Each goal is lit in its keeper's colour, so that a side without one reads as the wall that it is.
void paint_court(ShapeBatch& shapes, const FieldView& view) {
    const Box field = view.viewport.field();
    const float unit = std::max(1.0F, std::round(std::min(field.width, field.height) / 220));
    const Rgba chalk = mixed({view.arena.look.background}, {view.arena.look.text}, 0.07F);
    const Point centre = centre_of(field);
    shapes.disc(centre, 26 * unit, chalk);
    shapes.disc(centre, 25 * unit, {view.arena.look.background});
    if (view.arena.paddles.size() == 2) {
        const bool across = arena::slides_horizontally(view.arena.paddles.front().side);
        shapes.box(box_around(centre, across ? Point{field.width, unit} : Point{unit, field.height}), chalk);
    }
    for (const game::PaddleState& state : view.state.paddles) {
        const arena::Paddle* paddle = paddle_of(view.arena, state.seat);
        if (paddle == nullptr) continue;
        const Box goal = strip_along(field, paddle->side, unit);
        const bool across = arena::slides_horizontally(paddle->side);
        const Point spread = across ? Point{1.6F * field.width, 90 * unit} : Point{90 * unit, 1.6F * field.height};
        shapes.glow(box_around(centre_of(goal), spread), {paddle->color, 0.16F});
        shapes.box(goal, {paddle->color, 0.55F});
    }
}

void paint_block(ShapeBatch& shapes, const Viewport& viewport, const arena::Block& block) {
    const Box face = viewport.box(block);
    if (block.slab) {
        const Point depth{viewport.length(block.slab->offset.x), viewport.length(block.slab->offset.y)};
        const auto sweep = [&](Point from, Point to, Rgba color) {
            shapes.polygon({from, to, to + depth, from + depth}, color);
        };
        const Point end = far_corner(face);
        const Point near{depth.x < 0 ? face.left : end.x, depth.y < 0 ? face.top : end.y};
        sweep({face.left, near.y}, {end.x, near.y}, {block.slab->underside});
        sweep({near.x, face.top}, {near.x, end.y}, {block.slab->end});
    }
    shapes.box(face, {block.color});
}

void paint_paddle(ShapeBatch& shapes, const FieldView& view, const game::PaddleState& state) {
    const arena::Paddle* paddle = paddle_of(view.arena, state.seat);
    if (paddle == nullptr || state.hidden) return;
    const Box body = view.viewport.box(state);
    const float thickness = std::min(body.width, body.height);
    const Side front = opposite(paddle->side);
    const Rgba color = in_effect(view, Effect::frozen_paddle, state.seat) ? ice : Rgba{paddle->color};

    if (in_effect(view, Effect::gun, state.seat)) {
        const Point muzzle = centre_of(strip_along(body, front, 0));
        shapes.rounded_box(box_around(muzzle, Point{thickness, thickness}), thickness / 4, palette::muted);
    }
    if (view.own_seat == state.seat && view.state.paddles.size() > 1) {
        shapes.rounded_box(grown(body, thickness / 6), thickness / 2, palette::ink_on({view.arena.look.background}));
    }
    shapes.rounded_box(body, thickness / 3, color);
    if (in_effect(view, Effect::sticky_paddle, state.seat)) {
        shapes.rounded_box(strip_along(body, front, thickness / 2.5F), thickness, palette::good);
    }
}

void paint_ball_shape(ShapeBatch& shapes, arena::BallShape shape, Point centre, float radius, Rgba color) {
    if (shape == arena::BallShape::square) {
        shapes.box(box_around(centre, {2 * radius, 2 * radius}), color);
    } else {
        shapes.disc(centre, radius, color);
    }
}

// Where a ball was a moment ago, on a path that may have turned at a wall since.
double folded(double position, double radius, double extent) {
    return position < radius ? 2 * radius - position : std::min(position, 2 * (extent - radius) - position);
}

void paint_trails(ShapeBatch& shapes, const FieldView& view) {
    const arena::Look& look = view.arena.look;
    for (int copy = trail_copies; copy > 0; --copy) {
        const double age_s = look.trail_half_life * copy / 2;
        // Neighbouring copies overlap, so each adds only a part of the strength that the trail has there.
        const float opacity = 0.6F * std::exp2(static_cast<float>(-copy) / 2);
        for (const game::BallState& ball : view.state.balls) {
            const Point centre = view.viewport.point(folded(ball.x - ball.vx * age_s, ball.radius, view.arena.width),
                                                     folded(ball.y - ball.vy * age_s, ball.radius, view.arena.height));
            paint_ball_shape(shapes, look.ball_shape, centre, view.viewport.length(ball.radius), {ball.color, opacity});
        }
    }
}

void paint_auras(ShapeBatch& shapes, const FieldView& view, Rgba color) {
    for (const game::BallState& ball : view.state.balls) {
        const float width = 9 * view.viewport.length(ball.radius);
        shapes.glow(box_around(view.viewport.point(ball.x, ball.y), {width, width}), color);
    }
}

void paint_balls(ShapeBatch& shapes, const FieldView& view) {
    const arena::Look& look = view.arena.look;
    const bool moving = view.state.phase == game::Phase::playing;
    if (view.trails && moving && look.trail_half_life > 0 && view.state.balls.size() <= max_balls_with_trails) {
        paint_trails(shapes, view);
    }
    if (in_effect(view, Effect::energy_ball)) paint_auras(shapes, view, palette::seat(0));
    if (in_effect(view, Effect::explosive_ball)) paint_auras(shapes, view, fire);

    const float opacity = in_effect(view, Effect::weak_ball) ? 0.55F : 1;
    const float outline = look.ball_outline ? view.viewport.length(look.outline_width) : 0;
    for (const game::BallState& ball : view.state.balls) {
        const Point centre = view.viewport.point(ball.x, ball.y);
        const float radius = std::max(min_ball_radius_px, view.viewport.length(ball.radius));
        if (look.ball_outline) paint_ball_shape(shapes, look.ball_shape, centre, radius, {*look.ball_outline});
        paint_ball_shape(shapes, look.ball_shape, centre, std::max(0.0F, radius - outline), {ball.color, opacity});
    }
}

// Shape as well as colour tells a harmful drop, which is square, from the others, which are round.
void paint_drops_and_shots(ShapeBatch& shapes, const FieldView& view) {
    for (const game::DropState& drop : view.state.drops) {
        const arena::Bonus* bonus = bonus_of(view.arena, drop.bonus);
        if (bonus == nullptr) continue;
        const Box box = drop_box(view.viewport, drop);
        const float corner = bonus->kind == arena::BonusKind::harmful ? 0 : box.height;
        shapes.rounded_box(grown(box, box.height / 12), corner, mixed({bonus->color}, palette::white, 0.6F));
        shapes.rounded_box(box, corner, {bonus->color});
    }
    const float shot_size = view.viewport.length(arena::shot_size_px);
    for (const game::ShotState& shot : view.state.shots) {
        const Point centre = view.viewport.point(shot.x, shot.y);
        shapes.glow(box_around(centre, {4 * shot_size, 4 * shot_size}), fire);
        shapes.disc(centre, shot_size / 2, palette::accent);
    }
}

}  // namespace

void paint_field(ShapeBatch& shapes, const FieldView& view) {
    const Box field = view.viewport.field();
    const bool dark = in_effect(view, Effect::darkness);
    shapes.box(field, dark ? palette::black : Rgba{view.arena.look.background});
    if (has_opposing_sides(view.arena)) paint_court(shapes, view);
    if (!dark) {
        for (const arena::Block& block : view.arena.blocks) paint_block(shapes, view.viewport, block);
        for (const game::BrickState& brick : view.state.bricks) {
            paint_brick(shapes, view.viewport, view.arena.look, brick, item_at(view.arena.bricks, brick.id));
        }
    }
    if (in_effect(view, Effect::floor) && !view.arena.paddles.empty()) {
        shapes.box(strip_along(field, view.arena.paddles.front().side, view.viewport.length(4)), palette::good);
    }
    // One's own goes on top, since team-mates share a rail.
    for (const bool own : {false, true}) {
        for (const game::PaddleState& paddle : view.state.paddles) {
            if ((view.own_seat == paddle.seat) == own) paint_paddle(shapes, view, paddle);
        }
    }
    paint_drops_and_shots(shapes, view);
    paint_balls(shapes, view);
}

bool has_opposing_sides(const arena::Arena& arena) {
    return std::ranges::adjacent_find(arena.paddles, std::not_equal_to{}, &arena::Paddle::side) != arena.paddles.end();
}

const arena::Paddle* paddle_of(const arena::Arena& arena, int seat) { return item_at(arena.paddles, seat); }
const arena::Bonus* bonus_of(const arena::Arena& arena, int index) { return item_at(arena.bonuses, index); }

Rgba seat_color(const arena::Arena& arena, int seat) {
    const arena::Paddle* paddle = paddle_of(arena, seat);
    return paddle != nullptr ? Rgba{paddle->color} : palette::muted;
}

Box drop_box(const Viewport& viewport, const game::DropState& drop) {
    return box_around(viewport.point(drop.x, drop.y),
                      {viewport.length(arena::drop_width_px), viewport.length(arena::drop_height_px)});
}

}  // namespace carom::desktop
