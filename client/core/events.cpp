#include "client/core/events.hpp"

#include <cmath>

#include "client/core/snapshot_queries.hpp"
#include "shared/game/paddle.hpp"

namespace carom::client {
namespace {

using game::Phase;
using physics::Vec2;

constexpr double min_bounce_px_per_s = 30;  // A smaller turn is the top of an arc, or a ball settling.
constexpr double longest_frame_s = 0.05;    // How long after a hit the ball may first be drawn.

Event event_at(EventKind kind, Vec2 place, std::optional<int> seat = {}, std::uint32_t color = 0) {
    return {.kind = kind, .x = place.x, .y = place.y, .seat = seat, .color = color};
}

bool reversed(double before, double after) {
    return before * after < 0 && std::abs(after - before) > min_bounce_px_per_s;
}

std::optional<int> returned_by(const arena::Arena& arena, const game::Snapshot& state, const game::BallState& before,
                               const game::BallState& after) {
    const double reach_px = after.radius + std::hypot(after.vx, after.vy) * longest_frame_s;
    for (const game::PaddleState& paddle : state.paddles) {
        const arena::Paddle* rules = find_paddle(arena, paddle.seat);
        if (rules == nullptr) continue;
        const auto [in_x, in_y] = game::inward(rules->side);
        const bool sent_back = before.vx * in_x + before.vy * in_y < 0 && after.vx * in_x + after.vy * in_y > 0;
        if (sent_back && overlaps(rect_of(paddle), {after.x, after.y}, reach_px)) return paddle.seat;
    }
    return std::nullopt;
}

void find_ball_events(const arena::Arena& arena, const game::Snapshot& before, const game::Snapshot& after,
                      std::vector<Event>& events) {
    for (const game::BallState& ball : after.balls) {
        if (events.size() >= max_frame_events) return;
        const game::BallState* was = find_by_id(before.balls, ball.id);
        if (was == nullptr || !(reversed(was->vx, ball.vx) || reversed(was->vy, ball.vy))) continue;
        const std::optional<int> seat = returned_by(arena, after, *was, ball);
        events.push_back(
            event_at(seat ? EventKind::paddle_hit : EventKind::bounce, {ball.x, ball.y}, seat, ball.color));
    }
}

void find_brick_events(const game::Snapshot& before, const game::Snapshot& after, std::vector<Event>& events) {
    for (const game::BrickState& was : before.bricks) {
        if (events.size() >= max_frame_events) return;
        const game::BrickState* brick = find_by_id(after.bricks, was.id);
        if (brick != nullptr && brick->hits >= was.hits) continue;
        const EventKind kind = brick == nullptr ? EventKind::brick_broken : EventKind::brick_hit;
        events.push_back(event_at(kind, rect_of(was).centre(), {}, was.color));
    }
}

// A drop that vanishes at a paddle's line was caught there; a missed one falls on out of the field. One's own paddle is
// drawn ahead of the drops, so it is matched by nearness and need not touch.
void find_catches(const game::Snapshot& before, const game::Snapshot& after, std::vector<Event>& events) {
    for (const game::DropState& drop : before.drops) {
        if (events.size() >= max_frame_events || after.paddles.empty()) return;
        if (find_by_id(after.drops, drop.id) != nullptr) continue;
        const Vec2 place{drop.x, drop.y};
        const game::PaddleState nearest = std::ranges::min(after.paddles, {}, [&](const game::PaddleState& paddle) {
            return length(rect_of(paddle).centre() - place);
        });
        if (drop.y > nearest.y + nearest.height / 2 || drop.y < nearest.y - arena::drop_height_px) continue;
        events.push_back(event_at(EventKind::bonus_caught, place, nearest.seat));
        events.back().bonus = drop.bonus;
    }
}

// Where the ball that is furthest from the middle left the field.
Vec2 exit_place(const arena::Arena& arena, const game::Snapshot& state) {
    const physics::Rect field{0, 0, arena.width, arena.height};
    if (state.balls.empty()) return field.centre();
    const game::BallState ball = std::ranges::max(state.balls, {}, [&](const game::BallState& each) {
        return std::max(std::abs(each.x / field.width - 0.5), std::abs(each.y / field.height - 0.5));
    });
    return nearest_point(field, {ball.x, ball.y});
}

bool has_opposing_sides(const arena::Arena& arena) {
    return std::ranges::any_of(arena.paddles, [&](const auto& paddle) { return paddle.side != arena.paddles[0].side; });
}

void find_score_events(const arena::Arena& arena, const game::Snapshot& before, const game::Snapshot& after,
                       std::vector<Event>& events) {
    if (before.lives && after.lives && *after.lives < *before.lives) {
        events.push_back(event_at(EventKind::life_lost, exit_place(arena, before)));
    }
    if (!has_opposing_sides(arena)) return;
    for (std::size_t seat = 0; seat < std::min(before.scores.size(), after.scores.size()); ++seat) {
        if (after.scores[seat] <= before.scores[seat]) continue;
        events.push_back(event_at(EventKind::goal, exit_place(arena, before), static_cast<int>(seat)));
    }
}

void find_phase_events(const arena::Arena& arena, const game::Snapshot& before, const game::Snapshot& after,
                       std::vector<Event>& events) {
    const auto add = [&](EventKind kind) { events.push_back(event_at(kind, {arena.width / 2, arena.height / 2})); };
    if (after.phase == Phase::countdown && after.countdown != before.countdown) add(EventKind::countdown);
    if (after.phase == Phase::playing && before.phase == Phase::countdown) add(EventKind::started);
    if (after.phase == Phase::finished && before.phase != Phase::finished) add(EventKind::finished);
}

}  // namespace

void find_events(const arena::Arena& arena, const game::Snapshot& before, const game::Snapshot& after,
                 std::vector<Event>& events) {
    if (arena.paddles.empty()) return;
    // A restart changes balls, bricks and scores too, but nothing has happened to them.
    if (before.phase == Phase::playing && after.phase != Phase::waiting && after.phase != Phase::countdown) {
        find_score_events(arena, before, after, events);
        find_ball_events(arena, before, after, events);
        find_catches(before, after, events);
        find_brick_events(before, after, events);
    }
    find_phase_events(arena, before, after, events);
}

}  // namespace carom::client
