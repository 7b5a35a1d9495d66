#include "shared/game/bots/team_view.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace carom::game {
namespace {

constexpr double far_px = std::numeric_limits<double>::infinity();

Vec2 place_of(const auto& body) { return {body.x, body.y}; }

// The nearest to the ball of the goals that a team defends; with none, where that team starts.
TeamView::Mouth mouth_of(const arena::Arena& arena, int team, Vec2 ball) {
    TeamView::Mouth nearest{to_vec2(arena.teams[team].spawns.front()), {}};
    double nearest_px = far_px;
    for (const arena::Goal& goal : arena.goals) {
        const Vec2 centre = (to_vec2(goal.from) + to_vec2(goal.to)) / 2;
        if (goal.team != team || length(centre - ball) >= nearest_px) continue;
        nearest_px = length(centre - ball);
        nearest = {centre, to_vec2(goal.to) - centre};
    }
    return nearest;
}

void take_role(TeamView& view, const Snapshot& seen) {
    // Being on the wrong side of the ball costs a detour. Seats break ties, so that all agree on who chases.
    const auto effort = [&](const DiscState& disc) {
        const Vec2 gap = place_of(disc) - view.ball;
        return std::pair{length(gap) + std::max(dot(gap, view.forward), 0.0), disc.seat};
    };
    const auto advance = [&](const DiscState& disc) { return std::pair{dot(place_of(disc), view.forward), disc.seat}; };
    const auto is_mate = [&](const DiscState& disc) { return disc.seat % 2 == view.self.seat % 2; };
    const DiscState* self = &view.self;
    const DiscState* chaser = nullptr;
    for (const DiscState& disc : seen.discs) {
        if (disc.seat == view.self.seat) self = &disc;
        if (is_mate(disc) && (chaser == nullptr || effort(disc) < effort(*chaser))) chaser = &disc;
    }
    view.chases = chaser == nullptr || chaser == self;
    for (const DiscState& disc : seen.discs) {
        if (!is_mate(disc) || &disc == self) continue;
        ++view.team_size;
        if (advance(disc) > advance(*self)) continue;
        view.has_cover = true;
        if (&disc != chaser) ++view.depth;
    }
}

void watch_opponents(TeamView& view, const Snapshot& seen) {
    view.opponent_px = far_px;
    view.keeper = view.own_goal.centre;
    for (const DiscState& disc : seen.discs) {
        if (disc.seat % 2 == view.self.seat % 2) continue;
        view.opponent_px = std::min(view.opponent_px, length(place_of(disc) - view.ball));
        const Vec2 goal = view.other_goal.centre;
        if (length(place_of(disc) - goal) < length(view.keeper - goal)) view.keeper = place_of(disc);
    }
}

}  // namespace

std::optional<TeamView> view_of(const arena::Arena& arena, int seat, const Snapshot& seen, const Snapshot& now) {
    const auto self = std::ranges::find(now.discs, seat, &DiscState::seat);
    if (self == now.discs.end()) return std::nullopt;
    const BallState& ball = seen.balls.front();
    TeamView view{.self = *self,
                  .position = place_of(*self),
                  .ball_velocity = {ball.vx, ball.vy},
                  .touching_px = self->radius + ball.radius};
    const double age_s = std::clamp(static_cast<double>(now.tick - seen.tick) * tick_s, 0.0, 1.0);
    view.ball = place_of(ball) + view.ball_velocity * age_s;
    view.own_goal = mouth_of(arena, seat % 2, view.ball);
    view.other_goal = mouth_of(arena, 1 - seat % 2, view.ball);
    view.forward = direction_of(view.other_goal.centre - view.own_goal.centre);
    take_role(view, seen);
    watch_opponents(view, seen);
    return view;
}

Vec2 direction_of(Vec2 vector) { return length(vector) > 0 ? vector / length(vector) : Vec2{}; }

Vec2 way_behind(Vec2 ball, Vec2 position, Vec2 aim, double radius_px) {
    constexpr double stride_degrees = 60;
    constexpr double cos_stride = 0.5;
    const Vec2 bearing = direction_of(position - ball);
    if (dot(bearing, -aim) > cos_stride) return ball - aim * radius_px;
    return ball + turned(bearing, dot(across(bearing), -aim) > 0 ? stride_degrees : -stride_degrees) * radius_px;
}

Vec2 clear_of_ball(const TeamView& view, Vec2 target) {
    const Vec2 heading = direction_of(target - view.position);
    const Vec2 gap = view.ball - view.position;
    const double room_px = 1.3 * view.touching_px;
    const double wide_px = dot(gap, across(heading));
    const bool in_the_way = dot(gap, heading) > 0 && dot(gap, heading) < length(target - view.position) + room_px &&
                            std::abs(wide_px) < room_px;
    if (!in_the_way || dot(gap, view.forward) > 0) return target;
    return view.ball - across(heading) * std::copysign(1.2 * room_px, wide_px);
}

}  // namespace carom::game
