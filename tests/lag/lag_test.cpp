#include <gtest/gtest.h>

#include <numeric>

#include "client/core/snapshot_queries.hpp"
#include "shared/game/arenas.hpp"
#include "tests/lag/trial.hpp"

namespace carom::lag {
namespace {

using namespace std::chrono_literals;

constexpr LinkConditions near_link = rows[0].link;
constexpr LinkConditions far_link = rows[1].link;

class OverEachLink : public testing::TestWithParam<std::size_t> {
protected:
    const Row& row = rows.at(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Lag, OverEachLink, testing::Range<std::size_t>(0, rows.size()));

TEST_P(OverEachLink, WhatIsDrawnIsWhatIsScored) {
    // Enough of them that the limit is four, and not one that luck decides.
    const Tally tally = play({.approaches = std::max(600, static_cast<int>(4 / row.max_unfair))}, row.link);
    EXPECT_GE(tally.share(tally.verdicts.near_the_end), 0.2);
    EXPECT_LT(tally.unfair(), row.max_unfair);
    EXPECT_LT(tally.jumps(), row.max_jumps);
}

TEST_P(OverEachLink, ItIsOnABusyServerToo) {
    const Tally tally = play({.approaches = 600, .busy_server = true}, row.link);
    EXPECT_LT(tally.unfair(), row.max_unfair);
    EXPECT_LT(tally.jumps(), row.max_jumps);
}

TEST_P(OverEachLink, WithoutPredictionItIsNot) {
    EXPECT_GT(play({.approaches = 100, .predict_balls = false}, row.link).unfair(), row.max_unfair);
}

TEST(Lag, EachReturnIsHeardOnceAndWhenItIsDrawn) {
    LaggedRoom room{game::find_built_in("duel"), 1};
    room.seat(std::make_unique<Client>("Ada", true), {far_link});
    room.seat(std::make_unique<Client>("Bo", true), {far_link});
    room.run(60s);

    const auto is_return = [](const game::Event& event) { return event.kind == game::EventKind::returned; };
    std::ptrdiff_t made = 0, heard = 0;
    for (const Truth& truth : room.truth()) made += std::ranges::count_if(truth.snapshot.events, is_return);
    for (const auto& [at, picture] : room.seen(0)) {
        for (const game::Event& event : picture.events) {
            if (!is_return(event)) continue;
            ++heard;
            EXPECT_NEAR(picture.balls.at(0).x, event.x, 3 * tick_s * event.speed) << at.count();
        }
    }
    EXPECT_GT(made, 20);
    EXPECT_NEAR(heard, made, 1);  // The last may still be on its way.
}

class InEachDiscGame : public testing::TestWithParam<std::size_t> {
protected:
    const DiscGame& game = disc_games.at(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Lag, InEachDiscGame, testing::Range<std::size_t>(0, disc_games.size()));

TEST_P(InEachDiscGame, AnUncontestedHitThatIsShownHappens) {
    EXPECT_LT(play({.approaches = 400}, far_link, game).free.failed_share(), rows[1].max_failed_hits);
}

TEST_P(InEachDiscGame, EveryGoalThatIsShownWasScoredAndTheJudgeSeesAHitThatWasNot) {
    LaggedRoom room{game::find_built_in(game.arena), 1};
    room.seat(std::make_unique<Client>("Ada", true), {far_link});
    room.seat(std::make_unique<Client>("Bo", true), {far_link});
    room.run(120s);

    const auto is_goal = [](const game::Event& event) { return event.kind == game::EventKind::goal; };
    std::vector<game::Event> scored, shown;
    for (const Truth& truth : room.truth())
        std::ranges::copy_if(truth.snapshot.events, std::back_inserter(scored), is_goal);
    for (const Seen& seen : room.seen(0)) std::ranges::copy_if(seen.picture.events, std::back_inserter(shown), is_goal);
    ASSERT_FALSE(scored.empty());
    if (shown.size() < scored.size()) scored.pop_back();  // Still on its way.
    EXPECT_EQ(shown, scored);

    std::vector<Truth> untouched = room.truth();
    for (Truth& truth : untouched) {
        truth.snapshot.events.clear();
        truth.snapshot.balls.front().y = -1000;
    }
    HitVerdicts verdicts;
    judge_hits(0, room.seen(0), untouched, verdicts);
    EXPECT_EQ(verdicts.free.failed_share(), 1);
}

TEST(Lag, OneSeedIsOneMatch) {
    const auto ending = [](std::uint64_t seed) {
        LaggedRoom room{game::find_built_in("breakout"), seed};
        room.seat(std::make_unique<Client>("Ada", true), {far_link});
        room.run(10s);
        return room.truth().back().snapshot;
    };
    EXPECT_EQ(ending(1), ending(1));
    EXPECT_NE(ending(1), ending(2));
}

// A duel in which the first player's inputs are timed.
struct ClockSync : testing::Test {
    void sit_down(LaggedRoom::Equipment equipment) {
        room.seat(std::make_unique<Client>("Ada", true), equipment);
        room.seat(std::make_unique<Client>("Bo", true), {near_link});
    }

    // Hardly any input is late, and on average they wait no longer than the jitter calls for.
    void expect_in_step_for(Seconds span, double max_mean_lead_ticks) {
        const std::size_t before = room.leads(0).size();
        room.run(span);
        const auto leads = std::span{room.leads(0)}.subspan(before);
        ASSERT_GT(leads.size(), 100U);
        EXPECT_LE(std::ranges::count_if(leads, [](Tick lead) { return lead < 0; }), std::ssize(leads) / 200);
        EXPECT_LT(std::accumulate(leads.begin(), leads.end(), 0.0) / static_cast<double>(leads.size()),
                  max_mean_lead_ticks);
    }

    LaggedRoom room{game::find_built_in("duel"), 1};
};

TEST_F(ClockSync, HoldsWithAClockThatRunsFast) {
    sit_down({.link = far_link, .clock_rate = 1.005});
    room.run(60s);
    expect_in_step_for(20s, 4);
}

TEST_F(ClockSync, HoldsWithAClockThatRunsSlow) {
    sit_down({.link = far_link, .clock_rate = 0.995});
    room.run(60s);
    expect_in_step_for(20s, 4);
}

TEST_F(ClockSync, FollowsAChangeOfRouteEitherWay) {
    sit_down({near_link});
    room.run(10s);
    for (const LinkConditions route : {LinkConditions{300ms, 5ms}, near_link, LinkConditions{800ms, 5ms}, near_link}) {
        SCOPED_TRACE(route.round_trip.count());
        room.set_link(0, route);
        room.run(7s);
        expect_in_step_for(10s, 3);
    }
}

TEST_F(ClockSync, IsNotPushedAheadByStalls) {
    sit_down({rows[2].link});
    room.run(25.5s);
    expect_in_step_for(4s, 4);
}

TEST(SimulatedLink, KeepsOrderAndHoldsEverythingDuringAStall) {
    SimulatedLink link{rows[2].link, 1};
    for (int sent = 0; sent < 600; ++sent) link.send({.bytes = std::to_string(sent)}, sent * 10ms);
    for (int sent = 0; sent < 600; ++sent) {
        const auto [arrived, message] = link.receive(10s).value();
        ASSERT_EQ(message.bytes, std::to_string(sent));
        ASSERT_GE(arrived, sent * 10ms + 55ms);
        ASSERT_TRUE(arrived <= sent * 10ms + 95ms || arrived == 5s);
        ASSERT_TRUE(arrived <= 4.8s || arrived >= 5s);
    }
}

// The judge is shown an honest match, and then the same pictures falsified.
struct Judge : ClockSync {
    Judge() {
        sit_down({near_link});
        room.run(90s);
        seen = room.seen(0);
    }

    [[nodiscard]] Verdicts verdicts() const { return judge_approaches(room.arena(), 0, seen, room.truth()); }
    [[nodiscard]] int jumps() const { return judge_smoothness(room.arena(), seen, room.truth()).jumps; }

    std::vector<Seen> seen;
};

TEST_F(Judge, CallsAReturnOffThinAirAndAMissThroughThePaddleUnfair) {
    const Verdicts honest = verdicts();
    ASSERT_EQ(honest.unfair, 0);
    ASSERT_GT(honest.missed, 0);
    ASSERT_GT(honest.approaches, honest.missed);

    for (Seen& frame : seen) frame.picture.own_paddle.y = -1000;
    EXPECT_EQ(verdicts().unfair, honest.approaches - honest.missed);
    for (Seen& frame : seen) frame.picture.own_paddle.height = 3000;
    EXPECT_EQ(verdicts().unfair, honest.missed);
}

TEST_F(Judge, CountsAJumpOffThePathAndAHitchAlongIt) {
    const auto in_open_field = [](const Seen& frame) {
        const game::BallState& ball = frame.picture.balls.at(0);
        return frame.at > 10s && std::abs(ball.x - 300) < 20 && std::abs(ball.y - 225) < 120 && ball.vx < 0;
    };
    const auto frame = std::ranges::find_if(seen, in_open_field);
    ASSERT_NE(frame, seen.end());
    const int honest = jumps();

    frame->picture.balls[0].y += 10;
    EXPECT_GT(jumps(), honest);
    frame->picture = (frame - 1)->picture;
    EXPECT_GT(jumps(), honest);
}

}  // namespace
}  // namespace carom::lag
