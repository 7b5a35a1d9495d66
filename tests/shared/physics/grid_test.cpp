#include "shared/physics/grid.hpp"

#include <gmock/gmock.h>

#include <pcg_random.hpp>

namespace carom::physics {
namespace {

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

// Whole numbers, so that no pair is within rounding of the grid's margin. Some clusters share buckets.
std::vector<Body> clusters(pcg32& random, std::uint32_t count) {
    std::vector<Body> bodies;
    const std::uint32_t spread = 20 + random(900);
    for (std::uint32_t ball = 0; ball < count; ++ball) {
        const double corner = 1000.0 * random(3);
        const double radius = random(20) == 0 ? 1U << random(9) : 2 + random(6);
        bodies.push_back({.position = {corner + random(spread), corner + random(spread)}, .radius = radius});
    }
    return bodies;
}

double gap(const Body& a, const Body& b) { return length(a.position - b.position) - a.radius - b.radius; }

constexpr double margin_px = 2 * 4096 * 0x1p-21;

// Leaves out the pairs that rounding may put on either side.
bool is_clear_cut(const Body& a, const Body& b) { return gap(a, b) <= 0 || gap(a, b) > 2 * margin_px; }

Grid grid_of(const std::vector<Body>& bodies) {
    Grid grid;
    grid.make_room({.width = 4096, .height = 4096}, bodies.size());
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) grid.place(ball, bodies[ball], tick_s);
    grid.build(bodies.size());
    return grid;
}

TEST(Grid, FindsEachOverlappingPairOnce) {
    pcg32 random(1);
    for (int round = 0; round < 40; ++round) {
        const std::vector<Body> bodies = clusters(random, 2 + random(400));
        Pairs wanted, found;
        for (std::size_t a = 0; a < bodies.size(); ++a) {
            for (std::size_t b = a + 1; b < bodies.size(); ++b) {
                if (gap(bodies[a], bodies[b]) <= 0) wanted.emplace_back(a, b);
            }
        }
        Grid grid = grid_of(bodies);
        for (std::span<BallPair> pairs; !(pairs = grid.next_pairs()).empty();) {
            for (const BallPair pair : pairs) {
                const std::size_t a = first_of(pair), b = second_of(pair);
                if (is_clear_cut(bodies[a], bodies[b])) found.emplace_back(std::min(a, b), std::max(a, b));
            }
        }
        std::ranges::sort(found);
        ASSERT_EQ(found, wanted) << "round " << round;
    }
}

TEST(Grid, FindsBallsWhereTheyHaveMovedTo) {
    pcg32 random(2);
    std::vector<Body> bodies = clusters(random, 800);
    Grid grid = grid_of(bodies);
    for (int move = 0; move < 250; ++move) {
        const std::size_t ball = random(800);
        const std::uint32_t range = move % 2 == 0 ? 4 : 200;
        bodies[ball].position += Vec2{1.0 * random(range), 1.0 * random(range)};
        const std::size_t skipped = move % 3 == 0 ? ball : random(800);
        std::vector<std::size_t> wanted, found;
        for (std::size_t other = 0; other < bodies.size(); ++other) {
            if (other != ball && other != skipped && gap(bodies[ball], bodies[other]) <= 0) wanted.push_back(other);
        }
        const Grid::Course course{grid.circle_around(bodies[ball], tick_s), pair_of(ball, skipped)};
        for (const BallPair pair : grid.move_and_search({&course, 1})) {
            ASSERT_EQ(first_of(pair), ball);
            const std::size_t other = second_of(pair);
            if (is_clear_cut(bodies[ball], bodies[other])) found.push_back(other);
        }
        std::ranges::sort(found);
        ASSERT_EQ(found, wanted) << "move " << move;
    }
}

}  // namespace
}  // namespace carom::physics
