#include "tests/shared/physics/expectations.hpp"

namespace carom::physics {
namespace {

using scenes::Plan;
using scenes::run;

constexpr Settings open_space{.width = 1e6, .height = 1e6};
constexpr Vec2 far_out{9e5, 9e5};

World after_colliding(const Plan& plan, double seconds) {
    World world = plan.build();
    run(world, seconds);
    return world;
}

TEST(TwoBalls, MeetingHeadOnLeaveWithTheTextbookVelocities) {
    for (const double speed : {0.05, 100.0, 25'000.0}) {
        for (const double restitution : {0.0, 0.3, 1.0}) {
            for (const double mass : {1.0, 7.0, 1e6}) {
                Plan plan{open_space,
                          {{.position = far_out, .velocity = {speed, 0}, .radius = 3, .mass = mass},
                           {.position = far_out + Vec2{8 + speed / 7, 0}, .velocity = {-speed / 2, 0}, .radius = 5}}};
                plan.set_restitution(restitution);
                const World world = after_colliding(plan, 0.2);
                const double common = (mass * speed - speed / 2) / (mass + 1);
                const double parting = restitution * 1.5 * speed;
                SCOPED_TRACE(testing::Message() << speed << " px/s, restitution " << restitution << ", mass " << mass);
                EXPECT_THAT(world.ball(0).velocity, IsNear({common - parting / (mass + 1), 0}, speed * 1e-9));
                EXPECT_THAT(world.ball(1).velocity, IsNear({common + parting * mass / (mass + 1), 0}, speed * 1e-9));
            }
        }
    }
}

TEST(TwoBalls, AGlancingBlowWithinOneStepActsAlongTheLineOfCentres) {
    const Plan plan{
        open_space,
        {{.position = {1000, 1000}, .velocity = {24'000, 0}, .radius = 5}, {.position = {1208, 1006}, .radius = 5}}};
    const World world = after_colliding(plan, tick_s);
    EXPECT_THAT(world.ball(0).velocity, IsNear({8640, -11'520}, 1e-6));
    EXPECT_THAT(world.ball(1).velocity, IsNear({15'360, 11'520}, 1e-6));
    EXPECT_THAT(world.ball(1).position, IsNear({1208 + 128, 1006 + 96}, 1e-6));
}

TEST(TwoBalls, MeetAfterBothHaveBouncedInTheSameStep) {
    const Plan plan{{.width = 600, .height = 100},
                    {{.position = {110, 50}, .velocity = {-24'000, 0}, .radius = 10},
                     {.position = {490, 50}, .velocity = {24'000, 0}, .radius = 10}}};
    EXPECT_THAT(after_colliding(plan, tick_s).ball(0).position, IsNear({270, 50}, 1e-6));
}

TEST(TwoBalls, SlidingSlowlyOnTheFloorKeepTheirRestitution) {
    Plan plan{{.width = 400, .height = 100, .gravity = {0, 500}},
              {{.position = {100, 90}, .velocity = {4, 0}, .radius = 10}, {.position = {122, 90}, .radius = 10}}};
    plan.set_restitution(0.5);
    const World world = after_colliding(plan, 1);
    EXPECT_THAT(world.ball(0).velocity, IsNear({1, 0}, 1e-9));
    EXPECT_THAT(world.ball(1).velocity, IsNear({3, 0}, 1e-9));
}

TEST(TwoBalls, PassThroughEachOtherWhenCollisionsAreOff) {
    const Plan plan{
        {.width = 400, .height = 100, .ball_collisions = false},
        {{.position = {100, 50}, .velocity = {100, 0}, .radius = 10}, {.position = {150, 50}, .radius = 10}}};
    EXPECT_THAT(after_colliding(plan, 1).ball(0).position, IsNear({200, 50}, 1e-9));
}

TEST(ARowOfBalls, PassesABlowToItsLastWithinOneStep) {
    Plan plan{{.width = 2000, .height = 100}, {{.position = {79, 50}, .velocity = {300, 0}, .radius = 10}}};
    for (int place = 0; place < 30; ++place) plan.balls.push_back({.position = {100.0 + 20 * place, 50}, .radius = 10});
    const World world = after_colliding(plan, tick_s);
    EXPECT_THAT(world.ball(29).velocity, IsNear({0, 0}, 1e-9));
    EXPECT_THAT(world.ball(30).velocity, IsNear({300, 0}, 1e-9));
}

TEST(OverlappingBalls, OnOnePointAreEasedApartWithNoSpeed) {
    for (const std::size_t count : {2, 3, 20, 300}) {
        const Plan plan{{.width = 800, .height = 600}, std::vector<Ball>(count, {.position = {400, 300}, .radius = 8})};
        EXPECT_LE(length(after_colliding(plan, tick_s).ball(0).position - Vec2{400, 300}), 2 + 1e-9);
        const World world = after_colliding(plan, 5);
        EXPECT_LT(scenes::overlap(world).deepest, 0.01) << count;
        EXPECT_EQ(scenes::mean_speed(world), 0) << count;
    }
}

TEST(OverlappingBalls, AreNotPushedThroughAThinBlockOrAWall) {
    const Plan plan{
        {.width = 400, .height = 400}, std::vector<Ball>(40, {.position = {10, 10}, .radius = 8}), {{60, 0, 0.5, 400}}};
    const World world = after_colliding(plan, 8);
    EXPECT_LT(scenes::overlap(world).deepest, 0.01);
    EXPECT_TRUE(all_in_field(world));
    for (const Ball& ball : balls_of(world)) EXPECT_LT(ball.position.x, 52 + rounding_px);
}

World sixty_on_one_spot_of_the_floor(double x) {
    Plan plan{{.width = 300, .height = 1000, .gravity = {0, 500}},
              std::vector<Ball>(60, {.position = {x, 992}, .radius = 8})};
    plan.set_restitution(0.5);
    return plan.build();
}

TEST(OverlappingBalls, OnTheFloorSpread) {
    World world = sixty_on_one_spot_of_the_floor(150);
    scenes::run(world, 5);
    EXPECT_LT(scenes::overlap(world).mean, 0.01);
}

TEST(OverlappingBalls, OnTheFloorNeverLeap) {
    for (int x = 130; x <= 170; ++x) {
        World world = sixty_on_one_spot_of_the_floor(x);
        for (int step = 0; step < 5 * ticks_per_s; ++step) {
            world.step();
            for (const Ball& ball : balls_of(world)) ASSERT_GT(ball.position.y, 870) << x << ' ' << step;
        }
    }
}

}  // namespace
}  // namespace carom::physics
