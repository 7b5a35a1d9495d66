#include "client/core/interpolation.hpp"

#include <gtest/gtest.h>

#include "client/core/correction.hpp"
#include "client/core/timeline.hpp"
#include "tests/client/core/sample_room.hpp"

namespace carom::client {
namespace {

TEST(Interpolation, ABallThatBouncedBetweenSnapshotsTouchesTheWall) {
    const game::BallState before{.x = 20, .y = 0, .vx = -600, .vy = 300};
    const game::BallState after{.x = 16, .y = 10, .vx = 600, .vy = 300};  // It turned at x = 8, 0.6 of the way.

    EXPECT_NEAR(ball_between(before, after, 1.0 / 30, 0.6).x, 8, 1e-9);
    EXPECT_NEAR(ball_between(before, after, 1.0 / 30, 0.6).y, 6, 1e-9);
    EXPECT_EQ(ball_between(before, after, 1.0 / 30, 0.59).vx, -600);
    EXPECT_EQ(ball_between(before, after, 1.0 / 30, 0.61).vx, 600);
}

TEST(Interpolation, ABallThatWasPutElsewhereDoesNotStreakAcrossTheField) {
    EXPECT_NEAR(ball_between({.x = 10, .vx = -60}, {.x = 400}, 1.0 / 30, 0.5).x, 9, 1e-9);
}

TEST(Interpolation, BallsAreMatchedByIdAsTheyComeAndGo) {
    game::Snapshot from = duel_at(0), to = duel_at(2), drawn;
    from.balls = {{.id = 1, .x = 10, .vx = 60}, {.id = 2, .x = 100, .vx = 120}};
    to.balls = {{.id = 2, .x = 104, .vx = 120}, {.id = 3, .x = 300}};
    to.paddles[1].y += 10;

    interpolate(from, to, 0.5, drawn);

    ASSERT_EQ(drawn.balls.size(), 2U);
    EXPECT_NEAR(drawn.balls[0].x, 11, 1e-9);
    EXPECT_NEAR(drawn.balls[1].x, 102, 1e-9);
    EXPECT_EQ(drawn.paddles[1].y, 190);
}

TEST(Interpolation, APausedBallStandsStillWhateverItsVelocity) {
    game::Snapshot from = duel_at(0, 600), drawn;
    from.phase = game::Phase::paused;
    game::Snapshot to = from;
    to.tick = 2;

    interpolate(from, to, 0.5, drawn);

    EXPECT_EQ(drawn.balls, from.balls);
}

TEST(Timeline, HoldsABoundedNumberOfSnapshotsWhenNobodyDraws) {
    Timeline timeline;
    for (Tick tick = 0; tick < 1000; tick += 2) timeline.add(duel_at(tick));
    EXPECT_EQ(timeline.size(), Timeline::max_snapshots);

    timeline.forget_before(997);
    EXPECT_EQ(timeline.size(), 2U);
    EXPECT_NEAR(timeline.ball(0, 997)->x, 1397, 1e-9);
}

TEST(Correction, FadesInATenthOfASecondThoughRoundingErrorsKeepComing) {
    Correction correction;
    correction.add({20, 0});
    EXPECT_NEAR(correction.fade(Seconds{0.05}).x, 10, 1e-9);

    correction.add({0.1, 0});
    EXPECT_NEAR(correction.fade(Seconds{0.049}).x, 0.2, 1e-9);
    EXPECT_EQ(correction.fade(Seconds{0.002}).x, 0);
}

}  // namespace
}  // namespace carom::client
