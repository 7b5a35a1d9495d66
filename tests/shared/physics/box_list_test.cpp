#include "shared/physics/box_list.hpp"

#include <gmock/gmock.h>

#include <pcg_random.hpp>
#include <set>

#include "shared/physics/sweep.hpp"

namespace carom::physics {
namespace {

// They lie on both sides of the origin, and far enough apart for a byte to wrap. One in fifty is a giant or a bullet.
Body random_body(pcg32& random, double time_s) {
    const auto within = [&](std::uint32_t most) {
        return Vec2{1.0 * random(2 * most) - most, 1.0 * random(2 * most) - most};
    };
    return {.position = within(600),
            .velocity = within(random(100) == 0 ? 90'000 : 500),
            .time_s = time_s,
            .radius = random(100) == 0 ? 500.0 : 1.0 + random(20)};
}

bool boxes_overlap(const Body& a, const Body& b) { return overlaps(straight_box(a), straight_box(b)); }

std::vector<Body> random_bodies(pcg32& random, std::size_t count) {
    std::vector<Body> bodies(count);
    std::ranges::generate(bodies, [&] { return random_body(random, 0); });
    return bodies;
}

// Builds the list and takes its pairs, each with its higher ball first.
std::multiset<BallPair> build(BoxList& list, const std::vector<Body>& bodies) {
    list.make_room(bodies.size());
    list.build(bodies, 0);
    std::multiset<BallPair> found;
    for (std::span<BallPair> pairs; !(pairs = list.next_pairs()).empty();) found.insert(pairs.begin(), pairs.end());
    return found;
}

TEST(BoxList, FindsEachOverlappingPairOnceAndFewOthers) {
    pcg32 random(1);
    std::size_t overlapping = 0, reported = 0;
    for (const std::size_t count : {2, 9, 63, 64, 65, 200, 256}) {
        const std::vector<Body> bodies = random_bodies(random, count);
        BoxList list;
        const std::multiset<BallPair> found = build(list, bodies);
        reported += found.size();
        for (const BallPair pair : found) ASSERT_LT(second_of(pair), first_of(pair));
        for (std::size_t a = 0; a < count; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (!boxes_overlap(bodies[a], bodies[b])) continue;
                ++overlapping;
                ASSERT_EQ(found.count(pair_of(a, b)), 1) << count << " balls";
            }
        }
    }
    EXPECT_GT(overlapping, 200);
    EXPECT_LT(reported, 2 * overlapping);
}

TEST(BoxList, FindsBallsWhereTheyHaveMovedTo) {
    pcg32 random(2);
    std::vector<Body> bodies = random_bodies(random, 200);
    BoxList list;
    build(list, bodies);
    for (int move = 0; move < 500; ++move) {
        const std::size_t ball = random(200), skipped = random(200);
        bodies[ball] = random_body(random, tick_s * move / 500);
        const BallPair course = pair_of(ball, skipped);
        const std::span<BallPair> found = list.move_and_search(bodies, {&course, 1});
        for (std::size_t other = 0; other < bodies.size(); ++other) {
            const bool is_left_out = other == ball || other == skipped;
            if (!is_left_out && !boxes_overlap(bodies[ball], bodies[other])) continue;
            ASSERT_EQ(std::ranges::count(found, pair_of(ball, other)), is_left_out ? 0 : 1) << "move " << move;
        }
    }
}

}  // namespace
}  // namespace carom::physics
