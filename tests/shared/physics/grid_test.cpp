#include "shared/physics/grid.hpp"

#include <gmock/gmock.h>

#include <pcg_random.hpp>
#include <set>

#include "shared/physics/kept_pairs.hpp"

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

void place(Grid& grid, const std::vector<Body>& bodies) {
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) grid.place(ball, bodies[ball], tick_s);
}

Grid grid_of(const std::vector<Body>& bodies) {
    Grid grid;
    grid.make_room({.width = 4096, .height = 4096}, bodies.size());
    place(grid, bodies);
    grid.enclose(bodies.size());
    grid.sort();
    return grid;
}

Pairs overlapping(const std::vector<Body>& bodies) {
    Pairs pairs;
    for (std::size_t a = 0; a < bodies.size(); ++a) {
        for (std::size_t b = a + 1; b < bodies.size(); ++b) {
            if (gap(bodies[a], bodies[b]) <= 0) pairs.emplace_back(a, b);
        }
    }
    return pairs;
}

Pairs all_found(const Grid& grid, const std::vector<Body>& bodies, auto&& next_pairs) {
    Pairs found;
    for (std::span<BallPair> pairs; !(pairs = next_pairs()).empty();) {
        for (const BallPair pair : grid.keep_overlapping(pairs)) {
            const std::size_t a = first_of(pair), b = second_of(pair);
            if (is_clear_cut(bodies[a], bodies[b])) found.emplace_back(std::min(a, b), std::max(a, b));
        }
    }
    std::ranges::sort(found);
    return found;
}

TEST(Grid, FindsEachOverlappingPairOnce) {
    pcg32 random(1);
    for (int round = 0; round < 40; ++round) {
        const std::vector<Body> bodies = clusters(random, 2 + random(400));
        Grid grid = grid_of(bodies);
        ASSERT_EQ(all_found(grid, bodies, [&] { return grid.next_pairs(); }), overlapping(bodies)) << "round " << round;
    }
}

TEST(Grid, FindsBallsWhereTheyHaveMovedTo) {
    pcg32 random(2);
    std::vector<Body> bodies = clusters(random, 800);
    Grid grid = grid_of(bodies);
    for (int move = 0; move < 150; ++move) {
        const std::size_t a = random(800), b = move % 3 == 0 ? a : random(800);
        const std::uint32_t range = move % 2 == 0 ? 4 : 200;
        for (const std::size_t ball : {a, b}) bodies[ball].position += Vec2{1.0 * random(range), 1.0 * random(range)};
        Pairs wanted, found;
        for (const std::size_t ball : std::set{a, b}) {
            for (std::size_t other = 0; other < bodies.size(); ++other) {
                if (other != a && other != b && gap(bodies[ball], bodies[other]) <= 0) wanted.emplace_back(ball, other);
            }
        }
        for (const BallPair pair : grid.move_and_search(bodies, pair_of(a, b), tick_s)) {
            const std::size_t ball = first_of(pair), other = second_of(pair);
            if (is_clear_cut(bodies[ball], bodies[other])) found.emplace_back(ball, other);
        }
        std::ranges::sort(found);
        ASSERT_EQ(found, wanted) << "move " << move;
    }
}

// 900 balls that just touch in rows. All tremble, a few are knocked away in each step, and now and then all tumble.
TEST(KeptPairs, AreTheGridsOwnPairsAndSaveMostOfItsSearching) {
    pcg32 random(3);
    const auto shake = [&](Body& body, double px) {
        body.position += Vec2{random(201) - 100.0, random(201) - 100.0} * (px / 100);
    };
    std::vector<Body> bodies;
    for (int row = 1; row <= 30; ++row) {
        for (int column = 1; column <= 30; ++column)
            bodies.push_back({.position = {20.0 * column, 20.0 * row}, .radius = 10});
    }
    Grid grid;
    grid.make_room({.width = 4096, .height = 4096, .gravity = {0, 1e-9}}, bodies.size());
    KeptPairs kept;
    kept.make_room(bodies.size());
    std::int64_t work = 0, work_without = 0;
    for (int step = 0; step < 100; ++step) {
        for (Body& body : bodies) shake(body, step % 40 == 39 ? 3 : 0.03);
        shake(bodies[random(900)], 60);
        place(grid, bodies);
        kept.build(grid, bodies.size());
        const Pairs wanted = overlapping(bodies);
        ASSERT_EQ(all_found(grid, bodies, [&] { return kept.next_pairs(grid, bodies); }), wanted) << "step " << step;
        work += grid.take_work();

        // As an impact later in the step does.
        const std::size_t struck = random(900);
        shake(bodies[struck], step % 2 == 0 ? 0.1 : 100);
        std::ignore = grid.move_and_search(bodies, pair_of(struck, struck), tick_s);

        Grid fresh = grid_of(bodies);
        all_found(fresh, bodies, [&] { return fresh.next_pairs(); });
        work_without += fresh.take_work();
    }
    EXPECT_LT(work, work_without / 2);
}

}  // namespace
}  // namespace carom::physics
