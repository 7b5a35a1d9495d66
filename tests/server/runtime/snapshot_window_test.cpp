#include "server/runtime/snapshot_window.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

namespace carom::server {
namespace {

// A client behind a proxy whose buffer has no end.
struct ProxiedClient {
    void run(int seconds) {
        oldest_taken = 0;
        skipped = 0;
        for (const Tick end = now + Tick{seconds} * ticks_per_s; now < end;) step();
    }

    void step() {
        if (++now % ticks_per_snapshot == 0) {
            if (window.admit(now)) {
                on_the_way.push_back(now);
            } else {
                ++skipped;
            }
        }
        if (!on_the_way.empty() && now >= on_the_way.front() + round_trip && now >= taken_at + ticks_per_take) {
            seen = on_the_way.front();
            on_the_way.pop_front();
            taken_at = now;
            oldest_taken = std::max(oldest_taken, now - seen);
        }
        if (ping_period > 0 && now >= round_trip && (now - round_trip) % ping_period == 0)
            window.acknowledge(seen, now, least_period);
    }

    Tick round_trip = 3;
    Tick ping_period = 30;
    Tick least_period = 0;
    Tick ticks_per_take = 1;

    SnapshotWindow window;
    Tick now = 0, seen = 0, taken_at = 0;
    std::deque<Tick> on_the_way;
    Tick oldest_taken = 0;
    int skipped = 0;
};

TEST(SnapshotWindow, AClientThatKeepsUpMissesNothingAtAnyUsualRoundTripAndPingPeriod) {
    for (const Tick round_trip : {1, 18, 40}) {
        for (const Tick ping_period : {0, 6, 15, 30, 60, 120}) {
            ProxiedClient client{.round_trip = round_trip, .ping_period = ping_period};
            client.run(30);
            EXPECT_EQ(client.skipped, 0) << round_trip << " ticks away, pinging every " << ping_period;
        }
    }
}

TEST(SnapshotWindow, ASlowClientGetsFreshSnapshotsAndAllOfThemOnceItIsQuickAgain) {
    for (const Tick ticks_per_take : {3, 6, 20, 60}) {
        ProxiedClient client{.ticks_per_take = ticks_per_take};
        client.run(30);
        client.run(60);
        EXPECT_LT(client.oldest_taken, 3 * ticks_per_s / 2) << ticks_per_take;
        EXPECT_GT(client.seen, client.now - 3 * ticks_per_s) << ticks_per_take;

        client.ticks_per_take = 1;
        client.run(6);
        client.run(10);
        EXPECT_EQ(client.skipped, 0) << ticks_per_take;
    }
}

TEST(SnapshotWindow, ASpectatorMissesNothingWhenTheCrowdMakesItPingLessOften) {
    ProxiedClient client{.least_period = 120};
    client.run(5);
    client.ping_period = 120;
    client.run(10);
    EXPECT_EQ(client.skipped, 0);
}

TEST(SnapshotWindow, AShortStallCostsAPlayerNoSnapshot) {
    ProxiedClient client{.ping_period = 15};
    client.run(5);
    client.taken_at = client.now + 15;
    client.run(5);
    EXPECT_EQ(client.skipped, 0);
}

TEST(SnapshotWindow, AClientThatHangsIsSentLittleAndAFalseTickHarmsNothing) {
    ProxiedClient client;
    client.run(5);
    client.ping_period = 0;
    client.taken_at = client.now + 1'000'000;
    client.run(60);
    EXPECT_LE(client.on_the_way.size(), 45U);

    client.window.acknowledge(Tick{1} << 60, client.now);
    EXPECT_TRUE(client.window.admit(client.now + 2));
}

}  // namespace
}  // namespace carom::server
