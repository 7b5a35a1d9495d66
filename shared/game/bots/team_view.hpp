#pragma once

#include <optional>

#include "shared/game/court.hpp"

namespace carom::game {

// A game of goals as one player sees it.
struct TeamView {
    struct Mouth {
        Vec2 centre;
        Vec2 to_post;
    };

    DiscState self;
    Vec2 position;
    Vec2 ball, ball_velocity;  // Of the first ball, carried forward to now.
    double touching_px = 0;    // Between the centres of the player and the ball.
    Mouth own_goal, other_goal;
    Vec2 forward;  // From the one to the other, 1 long.

    int team_size = 1;
    bool chases = true;      // No team-mate is better placed for the ball.
    bool has_cover = false;  // A team-mate is nearer to their own goal.
    int depth = 0;           // Among those who do not chase: how many are nearer to their own goal.
    double opponent_px = 0;  // From the ball to the nearest opponent.
    Vec2 keeper;             // The opponent nearest to their goal.
};

// Empty while the seat has no disc.
[[nodiscard]] std::optional<TeamView> view_of(const arena::Arena& arena, int seat, const Snapshot& seen,
                                              const Snapshot& now);

// 1 long, or zero for zero.
[[nodiscard]] Vec2 direction_of(Vec2 vector);
// A quarter turn clockwise.
[[nodiscard]] constexpr Vec2 across(Vec2 vector) { return {-vector.y, vector.x}; }

// The next point on a way round the ball, `radius_px` from it, to the side from which a hit sends it along `aim`.
[[nodiscard]] Vec2 way_behind(Vec2 ball, Vec2 position, Vec2 aim, double radius_px);

// `target`, or a point on a way round, if going straight there would knock the ball towards the player's own goal.
[[nodiscard]] Vec2 clear_of_ball(const TeamView& view, Vec2 target);

}  // namespace carom::game
