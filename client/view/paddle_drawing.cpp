#include "client/view/paddle_drawing.hpp"

#include "client/core/snapshot_queries.hpp"
#include "shared/game/paddle.hpp"

namespace carom::view {
namespace {

using arena::Effect;
using arena::Side;

constexpr Rgba ice{0xcdefff};
constexpr std::array every_side{Side::left, Side::right, Side::top, Side::bottom};

Vec2 away_from(Side side) { return {game::inward(side).x, game::inward(side).y}; }

Rect strip_along(Rect box, Side side, double thickness) {
    if (side == Side::right) box.x += box.width - thickness;
    if (side == Side::bottom) box.y += box.height - thickness;
    (arena::slides_horizontally(side) ? box.height : box.width) = thickness;
    return box;
}

Side opposite(Side side) { return every_side[static_cast<std::size_t>(side) ^ 1U]; }

// The first seat in play that guards the side.
std::optional<int> guard_of(const Situation& situation, Side side) {
    for (const game::PaddleState& state : situation.state.paddles) {
        const arena::Paddle* paddle = client::find_paddle(situation.arena, state.seat);
        if (paddle != nullptr && paddle->side == side) return state.seat;
    }
    return std::nullopt;
}

void draw_goal_side(DrawList& list, const Situation& situation, Side side, double chalk_width) {
    const Rect field{0, 0, situation.arena.width, situation.arena.height};
    const std::optional<int> seat = guard_of(situation, side);
    if (!seat) return list.box(strip_along(field, side, 2 * chalk_width), {situation.arena.look.text, 0.3F});

    const bool across = arena::slides_horizontally(side);
    const Rgba color = situation.seat_color(*seat);
    const Rect goal = strip_along(field, side, chalk_width);
    const double depth = 0.8 * situation.extent();
    list.glow(centred_box(goal.centre(), across ? 1.6 * field.width : depth, across ? depth : 1.6 * field.height),
              faded(color, 0.4));
    list.box(goal, color);

    const std::optional<int> team = situation.kind.team_of(*seat);
    const int* score =
        team ? client::item_at(situation.state.team_scores, *team) : client::item_at(situation.state.scores, *seat);
    const Vec2 place = field.centre() - away_from(side) * ((across ? field.height : field.width) / 4);
    const double height = situation.extent() / 4.5;
    list.text(std::to_string(score != nullptr ? *score : 0), place, height, 1.5 * height, faded(color, 0.4));
}

void draw_net(DrawList& list, Vec2 start, Vec2 span, double thickness, Rgba color) {
    constexpr int dashes = 15;
    for (int dash = 0; dash < dashes; ++dash) {
        list.line(start + span * ((dash + 0.2) / dashes), start + span * ((dash + 0.8) / dashes), thickness, color);
    }
}

void draw_own_tag(DrawList& list, const Situation& situation, Rect body, Side side) {
    const double height = situation.extent() / 22;
    const Vec2 inward = away_from(side);
    // Beside the middle of a floor paddle, where a ball waits to be served.
    const Vec2 offset{inward.x * (body.width / 2 + 1.6 * height) - std::abs(inward.y) * body.width / 2,
                      inward.y * (body.height / 2 + 0.9 * height)};
    const Rect pill = centred_box(body.centre() + offset, 2.2 * height, height);
    const Rgba color = ink_on({situation.arena.look.background});
    list.box(pill, color, height);
    list.text("YOU", pill.centre(), 0.62 * height, 0.8 * pill.width, ink_on(color));
}

void draw_paddle(DrawList& list, const Situation& situation, const game::PaddleState& state) {
    const arena::Paddle* paddle = client::find_paddle(situation.arena, state.seat);
    if (paddle == nullptr || state.hidden) return;
    const auto has = [&](Effect effect) {
        return client::effect_runs(situation.arena, situation.state, effect, state.seat);
    };
    const Rect body = client::rect_of(state);
    const double thickness = std::min(body.width, body.height);
    const Side front = opposite(paddle->side);
    const bool marked =
        situation.own_seat == state.seat && (situation.state.paddles.size() > 1 || situation.kind.contest);

    if (has(Effect::gun)) {
        list.box(physics::box_around(strip_along(body, front, 0).centre(), thickness / 2), colors::accent,
                 thickness / 4);
    }
    const Rgba color = has(Effect::frozen_paddle) ? ice : Rgba{paddle->color};
    draw_halo(list, situation.arena.look, grown(body, 3 * thickness), color);
    if (marked) list.box(grown(body, thickness / 6), ink_on({situation.arena.look.background}), thickness / 2);
    list.box(body, color, thickness / 3);
    list.box(strip_along(grown(body, -thickness / 6), front, thickness / 5), lightened(color, 0.5F), thickness);
    if (has(Effect::sticky_paddle)) list.box(strip_along(body, front, thickness / 2.5), colors::good, thickness);
    if (marked && situation.state.phase != game::Phase::playing) draw_own_tag(list, situation, body, paddle->side);
}

// Team-mates share a rail. Where their paddles overlap, each shows a stripe in a lane of its own.
void draw_lanes(DrawList& list, const Situation& situation) {
    for (const Side side : every_side) {
        std::vector<const game::PaddleState*> sharing;
        for (const game::PaddleState& state : situation.state.paddles) {
            const arena::Paddle* paddle = client::find_paddle(situation.arena, state.seat);
            if (paddle != nullptr && paddle->side == side && !state.hidden) sharing.push_back(&state);
        }
        if (sharing.size() < 2) continue;
        for (std::size_t lane = 0; lane < sharing.size(); ++lane) {
            const Rect body = client::rect_of(*sharing[lane]);
            const double width = std::min(body.width, body.height) / static_cast<double>(sharing.size());
            const Rect behind = strip_along(body, side, width * static_cast<double>(lane + 1));
            const Rect bar = strip_along(behind, opposite(side), width);
            const bool covered = std::ranges::any_of(sharing, [&](const game::PaddleState* other) {
                return other != sharing[lane] && overlaps(client::rect_of(*other), body);
            });
            if (covered) list.box(bar, situation.seat_color(sharing[lane]->seat), width / 2);
        }
    }
}

}  // namespace

void draw_court(const Canvas& canvas, const Situation& situation) {
    const arena::Arena& arena = situation.arena;
    const Vec2 middle{arena.width / 2, arena.height / 2};
    const double chalk_width = std::max(canvas.pixel, situation.extent() / 220);
    const Rgba chalk = mixed({arena.look.background}, {arena.look.text}, 0.22F);
    const auto is_guarded = [&](Side side) {
        return std::ranges::find(arena.paddles, side, &arena::Paddle::side) != arena.paddles.end();
    };

    canvas.list.ring(middle, situation.extent() / 9, chalk_width, chalk);
    if (!is_guarded(Side::top) && !is_guarded(Side::bottom)) {
        draw_net(canvas.list, {middle.x, 0}, {0, arena.height}, 2 * chalk_width, chalk);
    } else if (!is_guarded(Side::left) && !is_guarded(Side::right)) {
        draw_net(canvas.list, {0, middle.y}, {arena.width, 0}, 2 * chalk_width, chalk);
    }
    for (const Side side : every_side) {
        if (is_guarded(side)) draw_goal_side(canvas.list, situation, side, chalk_width);
    }
}

void draw_paddles(const Canvas& canvas, const Situation& situation) {
    const arena::Arena& arena = situation.arena;
    if (client::effect_runs(arena, situation.state, Effect::floor)) {
        for (const Side side : every_side) {
            if (guard_of(situation, side))
                canvas.list.box(strip_along({0, 0, arena.width, arena.height}, side, 4), colors::good);
        }
    }
    for (const bool own : {false, true}) {
        for (const game::PaddleState& paddle : situation.state.paddles) {
            if ((situation.own_seat == paddle.seat) == own) draw_paddle(canvas.list, situation, paddle);
        }
    }
    draw_lanes(canvas.list, situation);
}

}  // namespace carom::view
