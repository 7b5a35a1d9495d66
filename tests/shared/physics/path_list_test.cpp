#include "shared/physics/path_list.hpp"

#include <gmock/gmock.h>

#include <pcg_random.hpp>
#include <set>

namespace carom::physics {
namespace {

using PairSet = std::multiset<BallPair>;

constexpr double stray_px = 0.01;

// One in fifty is a giant or a bullet.
Body random_body(pcg32& random) {
    const auto within = [&](std::uint32_t most) {
        return Vec2{1.0 * random(2 * most) - most, 1.0 * random(2 * most) - most};
    };
    return {.position = Vec2{600, 600} + within(600),
            .velocity = within(random(100) == 0 ? 90'000 : 3000),
            .radius = random(100) == 0 ? 500.0 : 1.0 + random(20)};
}

// At its least, from `a`'s own time to the end of the step.
double least_gap(const Body& a, const Body& b) {
    const Vec2 offset = a.position - b.position_after(a.time_s - b.time_s), velocity = a.velocity - b.velocity;
    const double closest_s = std::clamp(-dot(offset, velocity) / dot(velocity, velocity), 0.0, tick_s - a.time_s);
    return length(offset + velocity * closest_s) - a.radius - b.radius;
}

class PathListTest : public testing::Test {
protected:
    void build(std::size_t count) {
        bodies.resize(count);
        std::ranges::generate(bodies, [&] { return random_body(random); });
        list.make_room(count);
        list.build(bodies, stray_px, OpenSpace{field});
    }

    // Leaves out those that the margins may put on either side.
    void note(PairSet& found, BallPair pair) const {
        const double least = least_gap(bodies[first_of(pair)], bodies[second_of(pair)]);
        if (least <= 0 || least > 3 * stray_px) found.insert(pair);
    }

    pcg32 random{1};
    Field field{Settings{.width = 1200, .height = 1200}};
    std::vector<Body> bodies;
    PathList list;
};

TEST_F(PathListTest, FindsEachPairThatTouchesOnceAndNoOthers) {
    std::size_t touching = 0;
    for (const std::size_t count : {256, 2, 7, 8, 9, 65, 200}) {
        build(count);
        PairSet wanted, found;
        for (std::size_t a = 0; a < count; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (least_gap(bodies[a], bodies[b]) <= 0) wanted.insert(pair_of(a, b));
            }
        }
        for (std::span<BallPair> pairs; !(pairs = list.next_pairs()).empty();) {
            for (const BallPair pair : pairs) note(found, std::max(pair, pair_of(second_of(pair), first_of(pair))));
        }
        ASSERT_EQ(found, wanted) << count << " balls";
        touching += wanted.size();
    }
    EXPECT_GT(touching, 200);
}

TEST_F(PathListTest, FindsTheBallsWhosePathsLeaveTheOpenSpace) {
    build(201);
    std::vector<std::uint32_t> wanted;
    for (std::uint32_t ball = 0; ball < bodies.size(); ++ball) {
        if (!contains(widened(field.walls(), -stray_px), straight_box(bodies[ball]))) wanted.push_back(ball);
    }
    const std::span<const std::uint32_t> near = list.balls_near_surfaces();
    EXPECT_THAT(std::vector(near.begin(), near.end()), testing::UnorderedElementsAreArray(wanted));
    EXPECT_GT(wanted.size(), 10);
}

TEST_F(PathListTest, FindsBallsOnTheirNewCourses) {
    build(201);
    for (int move = 0; move < 500; ++move) {
        const std::size_t a = random(201), b = move % 3 == 0 ? a : random(201);
        for (const std::size_t ball : {a, b}) {
            bodies[ball].advance_to(tick_s * move / 500);
            bodies[ball].velocity = random_body(random).velocity;
        }
        PairSet wanted, found;
        for (const std::size_t ball : std::set{a, b}) {
            for (std::size_t other = 0; other < bodies.size(); ++other) {
                if (other != a && other != b && least_gap(bodies[ball], bodies[other]) <= 0)
                    wanted.insert(pair_of(ball, other));
            }
        }
        for (const BallPair pair : list.move_and_search(bodies, pair_of(a, b))) note(found, pair);
        ASSERT_EQ(found, wanted) << "move " << move;
    }
}

}  // namespace
}  // namespace carom::physics
