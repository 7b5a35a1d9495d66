#include "client/view/field_drawing.hpp"

#include <cmath>

#include "client/core/snapshot_queries.hpp"
#include "client/view/brick_drawing.hpp"
#include "client/view/disc_drawing.hpp"
#include "client/view/paddle_drawing.hpp"
#include "client/view/shape_drawing.hpp"

namespace carom::view {
namespace {

using arena::Effect;
using client::position_of;
using client::rect_of;

constexpr Rgba fire{0xff7a33};
constexpr double min_ball_pixels = 0.75;
constexpr std::size_t max_lit_balls = 12;

// A trail is some fading copies of its ball. In a crowd it is what shows through of the last picture, which costs
// nothing; a client that keeps no picture gets fewer copies, further apart.
constexpr std::size_t crowd_balls = 500;
constexpr std::size_t min_copies_per_trail = 2, max_copies_per_trail = 8;
constexpr std::size_t copies_in_all_trails = 16'000;

struct Aura {
    Effect effect;
    Rgba color;
};
constexpr std::array auras{Aura{Effect::energy_ball, {0x56b4e9}}, Aura{Effect::explosive_ball, fire},
                           Aura{Effect::chaos, {0xcc79a7}}};

bool in_effect(const Situation& situation, Effect effect) {
    return client::effect_runs(situation.arena, situation.state, effect);
}

void draw_zone(DrawList& list, const game::ZoneState& zone) {
    const Rect area = rect_of(zone);
    zone.round ? list.ellipse(area, {zone.color, 0.22F}) : list.box(area, {zone.color, 0.22F});
    list.text(zone.label, area.centre(), std::min(area.width, area.height) / 5, 0.8 * area.width, {zone.color, 0.8F});
}

void draw_block(DrawList& list, const arena::Block& block) {
    const Rect face = rect_of(block);
    if (block.slab) {
        const Vec2 depth{block.slab->offset.x, block.slab->offset.y};
        const auto sweep = [&](Vec2 from, Vec2 to, Rgba color) {
            list.quad({from, to, to + depth, from + depth}, color);
        };
        const Vec2 corner{depth.x < 0 ? face.x : face.right(), depth.y < 0 ? face.y : face.bottom()};
        sweep({face.x, corner.y}, {face.right(), corner.y}, {block.slab->underside});
        sweep({corner.x, face.y}, {corner.x, face.bottom()}, {block.slab->end});
    }
    list.box(face, {block.color});
}

void draw_ball_shape(DrawList& list, const arena::Look& look, Vec2 centre, double radius, Rgba color) {
    if (look.ball_shape == arena::BallShape::square) return list.box(physics::box_around(centre, radius), color);
    list.disc(centre, radius, color);
}

// Where a ball was a moment ago, on a path that may have turned at a wall since.
double folded(double position, double radius, double extent) {
    return position < radius ? 2 * radius - position : std::min(position, 2 * (extent - radius) - position);
}

bool has_trails(const Canvas& canvas, const Situation& situation) {
    return !canvas.reduce_motion && situation.state.phase == game::Phase::playing &&
           situation.arena.look.trail_half_life > 0;
}

bool last_picture_shows_through(const Canvas& canvas, const Situation& situation) {
    return has_trails(canvas, situation) && canvas.last_picture_age_s && situation.state.balls.size() > crowd_balls;
}

void draw_trails(DrawList& list, const arena::Arena& arena, const std::vector<game::BallState>& balls) {
    const std::size_t copies = std::clamp(copies_in_all_trails / std::max<std::size_t>(balls.size(), 1),
                                          min_copies_per_trail, max_copies_per_trail);
    for (std::size_t copy = copies; copy > 0; --copy) {
        const double half_lives = static_cast<double>(copy) * std::sqrt(2 / static_cast<double>(copies));
        const double age_s = arena.look.trail_half_life * half_lives;
        // Neighbouring copies overlap, so each adds only a part of the strength that the trail has there.
        const auto opacity = static_cast<float>(0.6 * std::exp2(-half_lives));
        for (const game::BallState& ball : balls) {
            if (!is_visible(arena, ball)) continue;
            const Vec2 centre{folded(ball.x - ball.vx * age_s, ball.radius, arena.width),
                              folded(ball.y - ball.vy * age_s, ball.radius, arena.height)};
            draw_ball_shape(list, arena.look, centre, ball.radius, {ball.color, opacity});
        }
    }
}

void draw_balls(const Canvas& canvas, const Situation& situation) {
    const arena::Look& look = situation.arena.look;
    const std::vector<game::BallState>& balls = situation.state.balls;
    if (has_trails(canvas, situation) && !last_picture_shows_through(canvas, situation)) {
        draw_trails(canvas.list, situation.arena, balls);
    }
    for (const auto& [effect, color] : auras) {
        if (!in_effect(situation, effect)) continue;
        for (const auto& ball : balls)
            canvas.list.glow(physics::box_around(position_of(ball), 4.5 * ball.radius), color);
    }

    const float opacity = in_effect(situation, Effect::weak_ball) ? 0.55F : 1;
    // An outline lies inside the radius, so that a ball is seen to touch what it bounces off.
    const double outline = look.ball_outline ? look.outline_width : 0;
    // A scene keeps the plain look that its file describes.
    const bool lit = situation.kind.control != game::Control::none && balls.size() <= max_lit_balls;
    for (const game::BallState& ball : balls) {
        if (!is_visible(situation.arena, ball)) continue;
        const Vec2 centre = position_of(ball);
        const double radius = std::max(min_ball_pixels * canvas.pixel, ball.radius);
        if (lit) draw_halo(canvas.list, look, physics::box_around(centre, 3.5 * radius), {ball.color, opacity});
        if (look.ball_outline) draw_ball_shape(canvas.list, look, centre, radius, {*look.ball_outline});
        draw_ball_shape(canvas.list, look, centre, radius - outline, {ball.color, opacity});
        if (lit) canvas.list.disc(centre - Vec2{0.25, 0.25} * radius, 0.35 * radius, {0xffffff, 0.55F});
    }
}

void draw_drops_and_shots(DrawList& list, const Situation& situation) {
    for (const game::DropState& drop : situation.state.drops) {
        const arena::Bonus* bonus = client::item_at(situation.arena.bonuses, drop.bonus);
        if (bonus != nullptr) draw_drop(list, *bonus, position_of(drop));
    }
    for (const game::ShotState& shot : situation.state.shots) {
        list.glow(physics::box_around(position_of(shot), 2 * arena::shot_size_px), fire);
        list.disc(position_of(shot), arena::shot_size_px / 2, colors::accent);
    }
}

}  // namespace

void draw_ground(const Canvas& canvas, const Situation& situation) {
    const arena::Look& look = situation.arena.look;
    Rgba background = in_effect(situation, Effect::darkness) ? colors::black : Rgba{look.background};
    if (last_picture_shows_through(canvas, situation)) {
        background = faded(background, 1 - std::exp2(-*canvas.last_picture_age_s / look.trail_half_life));
    }
    // Wider than what is shown, so that a shaken field leaves no gap.
    canvas.list.box(grown(canvas.list.visible(), situation.extent()), background);
    if (situation.kind.contest && situation.kind.control == game::Control::rail) draw_court(canvas, situation);
    if (situation.arena.players) draw_pitch(canvas.list, situation);
    for (const game::ZoneState& zone : situation.state.zones) draw_zone(canvas.list, zone);
    if (!in_effect(situation, Effect::darkness)) draw_shapes(canvas, situation);
}

void draw_bodies(const Canvas& canvas, const Situation& situation) {
    const arena::Arena& arena = situation.arena;
    if (!in_effect(situation, Effect::darkness)) {
        for (const arena::Block& block : arena.blocks) draw_block(canvas.list, block);
        for (const game::BrickState& brick : situation.state.bricks) {
            if (brick.hidden) continue;
            draw_brick(canvas.list, arena.look, brick, client::item_at(arena.bricks, brick.id), canvas.pixel);
        }
    }
    draw_paddles(canvas, situation);
    draw_discs(canvas, situation);
    draw_drops_and_shots(canvas.list, situation);
    draw_balls(canvas, situation);
}

void draw_halo(DrawList& list, const arena::Look& look, Rect reach, Rgba color) {
    if (!is_light(lightened({look.background}, 0.45F))) list.glow(reach, faded(color, 0.75));
}

bool is_visible(const arena::Arena& arena, const game::BallState& ball) {
    const arena::Ball* design = client::item_at(arena.balls, ball.id);
    return design == nullptr || !design->invisible;
}

// Shape as well as colour tells a harmful drop, which is square, from the others, which are round.
void draw_drop(DrawList& list, const arena::Bonus& bonus, Vec2 centre) {
    const Rect box = centred_box(centre, arena::drop_width_px, arena::drop_height_px);
    const double corner = bonus.kind == arena::BonusKind::harmful ? 0 : box.height;
    list.box(grown(box, box.height / 12), lightened({bonus.color}, 0.6F), corner);
    list.box(box, {bonus.color}, corner);
    list.text(bonus.label, centre, 0.7 * box.height, 0.85 * box.width, ink_on({bonus.color}));
}

}  // namespace carom::view
