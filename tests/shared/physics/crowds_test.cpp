#include <hwy/targets.h>

#include "tests/shared/physics/expectations.hpp"

namespace carom::physics {
namespace {

using namespace scenes;

void expect_energy_kept(const Plan& plan, double seconds) {
    World world = plan.build();
    const double start = energy(world);
    run(world, seconds);
    EXPECT_NEAR(energy(world) / start, 1, 1e-9);
    EXPECT_LT(overlap(world).deepest, 1e-3);
    EXPECT_TRUE(all_in_field(world));
}

void expect_settles(const Plan& plan, double allowed_overlap) {
    World world = plan.build();
    run(world, 20);
    EXPECT_LT(overlap(world).mean, allowed_overlap);
    EXPECT_LT(mean_speed(world), 1);
    EXPECT_TRUE(all_in_field(world));
}

TEST(Gas, KeepsItsEnergyAndNeverOverlaps) {
    expect_energy_kept(gas(1000, 2), 60);
    expect_energy_kept(gas(37, 3), 60);
    expect_energy_kept(gas(max_balls, 4), 1);
    expect_energy_kept(gas_with_giant(3000, 5), 10);
}

TEST(Gas, KeepsItsEnergyUnderGravityAmongBlocks) {
    Plan plan{.settings = {.width = 800, .height = 900, .gravity = {150, 500}, .rest_speed_px_per_s = 10},
              .blocks = {{100, 600, 300, 10}, {500, 400, 40, 40}}};
    plan.scatter(300, {0, 0, 800, 900}, {4, 12}, {0, 300}, 6);
    expect_energy_kept(plan, 60);
}

TEST(Gas, SoFastThatEachBallCollidesManyTimesAStepIsStillExact) {
    Plan plan = gas(1000, 6);
    for (Ball& ball : plan.balls) ball.velocity = ball.velocity * 80;
    expect_energy_kept(plan, 0.5);
}

TEST(Gas, OfEverySizeAtOnceKeepsItsEnergy) {
    Plan plan{.settings = {.width = 4000, .height = 4000}};
    plan.scatter(2, {0, 0, 4000, 4000}, {500, 700}, {0, 100}, 7);
    plan.scatter(100, {0, 0, 4000, 4000}, {20, 90}, {0, 300}, 8);
    plan.scatter(1000, {0, 0, 4000, 4000}, {0.5, 4}, {0, 300}, 9);
    expect_energy_kept(plan, 10);
}

TEST(Gas, LargeEnoughToBeRegroupedInMemoryKeepsEachBallsIndex) {
    Plan plan = gas(5000, 10);
    for (std::int64_t id = 0; Ball & ball : plan.balls) ball.id = id++;
    World world = plan.build();
    run(world, 1.5);

    world.remove_ball(1234);
    plan.balls.erase(plan.balls.begin() + 1234);
    plan.balls.push_back({.id = 9000, .position = {-100, 500}, .radius = 3});
    world.add_ball(plan.balls.back());
    run(world, 1.5);
    for (std::size_t index = 0; index < plan.balls.size(); ++index) {
        ASSERT_EQ(world.ball(index).id, plan.balls[index].id);
        ASSERT_EQ(world.ball(index).radius, plan.balls[index].radius);
    }

    world.set_position(77, {20, 20});
    world.set_velocity(77, {0, -3000});
    Listener listener;
    world.step(&listener);
    EXPECT_THAT(listener.heard, testing::Contains(testing::Field(&Impact::ball, 77)));
    for (const Impact& impact : listener.heard) {
        EXPECT_THAT(world.ball(impact.ball).position, IsNear(impact.position, 100));
    }
}

TEST(Bullets, NeverCrossAThinBlock) {
    for (const double speed : {6000.0, 25'000.0, max_speed_px_per_s}) {
        World world = bullets(100, speed, 2).build();
        for (int step = 0; step < 3 * ticks_per_s; ++step) {
            world.step();
            for (const Ball& ball : balls_of(world)) {
                ASSERT_TRUE(in_field(world, ball) && ball.position.x < 795 + rounding_px)
                    << speed << ' ' << ball.position;
            }
        }
    }
}

TEST(Pile, OfAThousandSettlesWhateverItsSeedAndRestitution) {
    for (const auto& [seed, restitution] : {std::pair{2, 0.5}, {3, 0.0}, {4, 0.9}}) {
        Plan plan = pile(1000, seed);
        plan.set_restitution(restitution);
        expect_settles(plan, 0.01);
    }
}

TEST(Pile, SettlesWhicheverWayAndHoweverHardGravityPulls) {
    for (const Vec2 gravity : {Vec2{-500, 0}, Vec2{300, -400}, Vec2{0, 3000}}) {
        Plan plan = pile(1000, 5);
        plan.settings.gravity = gravity;
        expect_settles(plan, 0.01);
    }
}

TEST(Pile, OfElasticBallsSettlesByDragAlone) {
    Plan plan = pile(300, 6);
    plan.set_restitution(1);
    plan.settings.drag = {1, 1};
    expect_settles(plan, 0.01);
}

TEST(Pile, BearsAGiant) {
    Plan plan = pile(1000, 7);
    plan.settings.height = 1300;
    for (Ball& ball : plan.balls) ball.position.y += 400;
    plan.balls.push_back({.position = {400, 200}, .radius = 150, .mass = 1500});
    expect_settles(plan, 0.01);
}

TEST(Pile, OfTenThousandSettles) { expect_settles(pile(10'000, 2), 0.03); }

// The balls that bore it roll a little, and how far depends on how the pile happened to fall.
TEST(Pile, StaysStillWhenABallIsTakenFromItsTop) {
    constexpr int piles = 20;
    double speeds = 0;
    for (int seed = 1; seed <= piles; ++seed) {
        World world = pile(500, seed).build();
        run(world, 15);
        const std::vector<Ball> balls = balls_of(world);
        const auto top = std::ranges::min_element(balls, {}, [](const Ball& ball) { return ball.position.y; });
        world.remove_ball(static_cast<std::size_t>(top - balls.begin()));
        run(world, 0.1);
        speeds += mean_speed(world);
    }
    EXPECT_LT(speeds / piles, 0.17);
}

TEST(Pile, SettlesAgainAfterBallsAreTakenFromWithinAndOthersAdded) {
    const Plan plan = pile(500, 10);
    World world = plan.build();
    run(world, 5);
    for (std::size_t turn = 0; turn < 100; ++turn) {
        const double before = energy(world);
        world.remove_ball(turn * 37 % world.ball_count());
        world.step();
        ASSERT_LT(energy(world), before * 1.001) << turn;
    }
    // The world outgrows the room that it had made.
    for (int turn = 0; turn < 150; ++turn) {
        world.add_ball({.position = {20.0 + 20 * (turn % 25), 20}, .radius = 6, .mass = 6});
        run(world, 0.05);
    }
    run(world, 15);
    EXPECT_LT(overlap(world).mean, 0.01);
    EXPECT_LT(mean_speed(world), 1);
    EXPECT_TRUE(all_in_field(world));
}

// Has a pile, a gas above it, a giant, a bullet, a block and an overlapping start, so that every kernel runs.
Plan mixture() {
    Plan plan = pile(700, 9);
    plan.blocks.push_back({100, 500, 200, 8});
    plan.balls.push_back({.position = {400, 300}, .radius = 90, .mass = 90});
    plan.balls.push_back({.position = {20, 20}, .velocity = {20'000, 9000}, .radius = 4, .mass = 4});
    return plan;
}

TEST(Determinism, EveryInstructionSetGivesTheSameBits) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    if (targets.size() < 2) GTEST_SKIP() << "This processor has only one of the instruction sets.";
    for (const Plan& plan : {mixture(), gas(500), gas(5000), bullets(200, 6000), bullets(200, 25'000)}) {
        std::vector<std::vector<Ball>> results;
        for (const std::int64_t target : targets) {
            hwy::SetSupportedTargetsForTest(target);
            World world = plan.build();
            run(world, 3);
            results.push_back(balls_of(world));
            EXPECT_TRUE(results.back() == results.front()) << hwy::TargetName(target);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Determinism, ACopyGoesOnAsTheOriginalDoes) {
    World world = mixture().build();
    run(world, 1.5);
    World copy = world;
    run(world, 1);
    run(copy, 1);
    EXPECT_TRUE(balls_of(copy) == balls_of(world));
}

}  // namespace
}  // namespace carom::physics
