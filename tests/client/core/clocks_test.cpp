#include "client/core/clocks.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace carom::client {
namespace {

using namespace std::chrono_literals;

// How many ticks behind the server the past clock is after 20 s of snapshots that each take `delay(tick)`.
double ticks_behind(const std::function<Seconds(Tick)>& delay) {
    PastClock clock;
    Seconds arrived{};
    double past_tick = 0;
    for (Tick tick = 0; tick <= 1200; tick += 2) {
        arrived = std::max<Seconds>(arrived, Ticks{tick} + delay(tick));
        clock.note_snapshot(tick, arrived);
        past_tick = clock.advance(arrived);
    }
    return in_ticks(arrived) - past_tick;
}

TEST(PastClock, TrailsASteadyLinkByLittleMoreThanOneSnapshot) {
    EXPECT_NEAR(ticks_behind([](Tick) { return 50ms; }), 3 + 2.75, 0.01);
}

TEST(PastClock, TrailsFurtherByAsMuchAsTheJitter) {
    EXPECT_NEAR(ticks_behind([](Tick tick) { return tick % 8 == 0 ? 75ms : 50ms; }), 4.5 + 2.75, 0.01);
}

TEST(PastClock, IsNotSetBackByOneLongStall) {
    const auto stall = [](Tick tick) { return tick >= 1060 && tick < 1180 ? Ticks{1183 - tick} : Ticks{3}; };
    EXPECT_NEAR(ticks_behind(stall), 3 + 2.75, 0.01);
}

TEST(SlewedClock, ChangesPaceByAtMostFifteenPercentButJumpsWhenFarOff) {
    SlewedClock clock;
    EXPECT_EQ(clock.advance(0s), 0);
    clock.aim(-29);
    EXPECT_NEAR(clock.advance(Ticks{1}), 0.85, 1e-9);
    clock.aim(31);
    EXPECT_NEAR(clock.advance(Ticks{2}), 33, 1e-9);
}

TEST(FutureClock, MovesAheadWhenInputsComeLateThoughPingsDoNot) {
    const auto ticks_ahead = [](Tick lead) {
        FutureClock clock{0, 0s};
        for (Tick tick = 15; tick <= 60; tick += 15) {
            clock.note_pong({.id = clock.note_ping(Ticks{tick}), .tick = tick, .lead = lead}, Ticks{tick});
        }
        return clock.advance(1s) - 60;
    };
    EXPECT_NEAR(ticks_ahead(2), 2, 1e-9);
    EXPECT_NEAR(ticks_ahead(-3), 7, 1e-9);
}

TEST(FutureClock, ReportsTheUsualRoundTripAndIgnoresAPongThatNobodyAskedFor) {
    FutureClock clock{0, 0s};
    clock.note_pong({.id = 99}, 1s);
    EXPECT_FALSE(clock.round_trip());

    for (const Seconds trip : {40ms, 900ms, 50ms}) clock.note_pong({.id = clock.note_ping(1s), .tick = 60}, 1s + trip);
    EXPECT_NEAR(clock.round_trip()->count(), 0.05, 1e-9);
}

}  // namespace
}  // namespace carom::client
