#include "shared/physics/sweep.hpp"

#include <gtest/gtest.h>

#include <pcg_random.hpp>

#include "shared/ticks.hpp"
#include "tests/shared/physics/dice.hpp"

namespace carom::physics {
namespace {

TEST(TheQuickTestOfAPair, KeepsEveryPairThatMeetsAndClearsMostOthers) {
    pcg32 random(1);
    const auto up_to = [&](double most) { return most * random() * 0x1p-32; };
    const auto within = [&](double most) { return Vec2{up_to(2 * most) - most, up_to(2 * most) - most}; };
    int meetings = 0, misses = 0, cleared = 0;
    for (int round = 0; round < 100'000; ++round) {
        const Vec2 gravity = within(round % 2 == 0 ? 500 : 20'000);
        const double speed = round % 7 == 0 ? 0 : up_to(2000);
        const auto ball = [&](double time_s) {
            return Body{within(15), within(speed), random(2) == 0 ? gravity : Vec2{}, time_s, 1 + up_to(5)};
        };
        const Body a = ball(up_to(tick_s));
        const Body b = ball(up_to(a.time_s));
        const double horizon_s = tick_s - a.time_s;
        const bool kept = may_touch(a, b, horizon_s, bend_px_under(gravity));
        if (std::int64_t work = 0; time_to_ball(a, b, horizon_s, work) <= horizon_s) {
            ASSERT_TRUE(kept) << "round " << round;
            ++meetings;
        } else {
            ++misses;
            cleared += !kept;
        }
    }
    EXPECT_GT(meetings, 5000);
    EXPECT_GT(cleared, misses * 3 / 4);
}

TEST(ACurvedPath, MeetsAPointWhenItFirstComesWithinReach) {
    Dice dice(2);
    const auto within = [&](double most) { return Vec2{dice.between(-most, most), dice.between(-most, most)}; };
    int meetings = 0;
    for (int round = 0; round < 20'000; ++round) {
        const Vec2 position = within(20);
        // Some start touching, and leave before they are pulled back.
        const double radius = length(position) * (dice.one_in(4) ? 1 : 1 - dice.magnitude(1e-4, 0.9));
        const Body body{position, within(dice.magnitude(1, 3000)), within(dice.magnitude(1, 1e5)), 0, radius};
        const auto gap_at = [&](double time_s) { return length(body.position_after(time_s)) - radius; };
        const double time_s = time_to_origin(body, tick_s);
        for (int part = 0; part <= 50; ++part) ASSERT_GT(gap_at(std::min(time_s, tick_s) * part / 50), -1e-7) << round;
        if (time_s > tick_s) continue;
        ASSERT_LT(gap_at(time_s), 1e-7) << round;
        ++meetings;
    }
    EXPECT_GT(meetings, 3000);
}

}  // namespace
}  // namespace carom::physics
