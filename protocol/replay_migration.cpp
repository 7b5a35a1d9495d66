#include "protocol/replay_migration.hpp"

#include <algorithm>
#include <cmath>

#include "shared/physics/geometry.hpp"

namespace carom::protocol {
namespace {

using game::EventKind;

void add_bounces(game::Snapshot& snapshot, const game::Snapshot& before) {
    for (const game::BallState& ball : snapshot.balls) {
        const game::BallState* was = find_by_id(before.balls, ball.id);
        if (was == nullptr || (was->vx * ball.vx >= 0 && was->vy * ball.vy >= 0)) continue;
        const double speed = std::hypot(ball.vx, ball.vy);
        game::Event event{.kind = EventKind::bounce, .x = ball.x, .y = ball.y, .id = ball.id, .speed = speed};
        for (const game::PaddleState& paddle : snapshot.paddles) {
            const physics::Rect rect{paddle.x, paddle.y, paddle.width, paddle.height};
            if (!overlaps(rect, {ball.x, ball.y}, ball.radius + speed / replay_frames_per_s)) continue;
            event.kind = EventKind::returned;
            event.seat = paddle.seat;
        }
        snapshot.events.push_back(event);
    }
}

void add_brick_hits(game::Snapshot& snapshot, const game::Snapshot& before) {
    for (const game::BrickState& was : before.bricks) {
        const game::BrickState* brick = find_by_id(snapshot.bricks, was.id);
        if (brick != nullptr && brick->hits >= was.hits) continue;
        snapshot.events.push_back({.kind = brick != nullptr ? EventKind::brick_hit : EventKind::brick,
                                   .x = was.x + was.width / 2,
                                   .y = was.y + was.height / 2,
                                   .id = was.id,
                                   .color = was.color});
    }
}

}  // namespace

void add_missing_events(game::Snapshot& snapshot, const game::Snapshot& before, std::span<const ReplayMark> marks) {
    if (before.phase == game::Phase::playing && snapshot.phase != game::Phase::countdown) {
        add_bounces(snapshot, before);
        add_brick_hits(snapshot, before);
    }
    const game::BallState ball = before.balls.empty() ? game::BallState{} : before.balls.front();
    const auto add = [&](EventKind kind, std::optional<int> seat = {}, std::optional<int> id = {}) {
        snapshot.events.push_back({.kind = kind, .x = ball.x, .y = ball.y, .seat = seat, .id = id});
    };
    for (const ReplayMark& mark : marks) {
        if (mark.kind == ReplayMark::Kind::goal) add(EventKind::goal, mark.seat);
        if (mark.kind == ReplayMark::Kind::life_lost) add(EventKind::life_lost);
    }
    if (snapshot.countdown > 0 && snapshot.countdown != before.countdown) {
        add(EventKind::countdown, {}, snapshot.countdown);
    }
    if (snapshot.phase == before.phase) return;
    if (snapshot.phase == game::Phase::playing) add(EventKind::start);
    if (snapshot.phase == game::Phase::finished) add(EventKind::finish);
}

}  // namespace carom::protocol
