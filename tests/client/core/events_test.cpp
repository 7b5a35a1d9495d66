#include "client/core/events.hpp"

#include <gmock/gmock.h>

#include "tests/client/core/sample_room.hpp"

namespace carom::client {
namespace {

using game::Phase;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

auto is(EventKind kind, std::optional<int> seat = {}) {
    return AllOf(Field(&Event::kind, kind), Field(&Event::seat, seat));
}

struct Events : testing::Test {
    std::vector<Event> found() const {
        std::vector<Event> events;
        find_events(arena, before, after, events);
        return events;
    }

    arena::Arena arena = duel();
    game::Snapshot before = duel_at(0), after = duel_at(2);
};

TEST_F(Events, FreeFlightIsNoNews) { EXPECT_THAT(found(), IsEmpty()); }

TEST_F(Events, ATurnAtAPaddleIsAHitAndElsewhereABounce) {
    after.balls[0].vx = -60;
    EXPECT_THAT(found(), ElementsAre(is(EventKind::bounce)));
    after.balls[0].x = 755;
    EXPECT_THAT(found(), ElementsAre(is(EventKind::paddle_hit, 1)));
}

TEST_F(Events, AGoalIsWhereTheBallLeftTheField) {
    before.balls[0].x = 900;
    after.balls.clear();
    after.scores[0] = 1;
    after.phase = Phase::finished;
    ASSERT_THAT(found(), ElementsAre(is(EventKind::goal, 0), is(EventKind::finished)));
    EXPECT_EQ(found()[0].x, 800);
}

TEST_F(Events, PointsAreNotGoalsWhereEveryoneGuardsOneSide) {
    arena.paddles.pop_back();
    after.scores[0] = 1;
    before.lives = 3;
    after.lives = 2;
    EXPECT_THAT(found(), ElementsAre(is(EventKind::life_lost)));
}

TEST_F(Events, BricksAreHitAndBrokenButNotByARestart) {
    before.bricks = {{.id = 0, .hits = 2}, {.id = 1}, {.id = 2}};
    after.bricks = {{.id = 0, .hits = 1}, {.id = 2}};
    EXPECT_THAT(found(), ElementsAre(is(EventKind::brick_hit), is(EventKind::brick_broken)));
    after.phase = Phase::waiting;
    EXPECT_THAT(found(), IsEmpty());
}

TEST_F(Events, AWholeWallBlowingUpMakesABoundedNumber) {
    for (int id = 0; id < 1000; ++id) before.bricks.push_back({.id = id});
    EXPECT_EQ(found().size(), max_frame_events);
}

TEST_F(Events, ADropIsCaughtAtThePaddleAndMissedBelowIt) {
    after.paddles = {{0, 100, 400, 80, 10}};
    before.drops = {{.id = 0, .bonus = 3, .x = 120, .y = 391}, {.id = 1, .bonus = 4, .x = 120, .y = 455}};
    ASSERT_THAT(found(), ElementsAre(is(EventKind::bonus_caught, 0)));
    EXPECT_EQ(found()[0].bonus, 3);
}

TEST_F(Events, TheCountdownTicksOnceForEachNumberAndThenPlayStarts) {
    before.phase = after.phase = Phase::countdown;
    before.countdown = after.countdown = 2;
    EXPECT_THAT(found(), IsEmpty());
    after.countdown = 1;
    EXPECT_THAT(found(), ElementsAre(is(EventKind::countdown)));
    after.phase = Phase::playing;
    EXPECT_THAT(found(), ElementsAre(is(EventKind::started)));
}

}  // namespace
}  // namespace carom::client
