#include "tests/shared/physics/expectations.hpp"

namespace carom::physics {
namespace {

using scenes::run;

World field_with(const Ball& ball) {
    World world({.width = 400, .height = 300});
    world.add_ball(ball);
    return world;
}

TEST(Solids, AHitOnTheUndersideNearItsEndTurnsTheBallDown) {
    for (double x = 100; x < 110; x += 0.5) {
        World world = field_with({.position = {x - 12, 140}, .velocity = {600, -600}, .radius = 8});
        world.add_solid({100, 100, 200, 20});
        run(world, 0.05);
        EXPECT_EQ(world.ball(0).velocity, (Vec2{600, 600})) << x;
    }
}

TEST(Solids, ACornerTurnsTheBallAlongTheLineThroughItsCentre) {
    World world = field_with({.position = {50, 94}, .velocity = {100, 0}, .radius = 10});
    world.add_solid({100, 100, 50, 50});
    run(world, 0.5);
    // The normal is (-0.8, -0.6).
    EXPECT_THAT(world.ball(0).velocity, IsNear({-28, -96}, 1e-6));
}

TEST(Solids, AreFoundByAreaWhilePresent) {
    World world({.width = 400, .height = 300});
    for (int column = 0; column < 30; ++column) world.add_solid({10.0 * column, 0, 10, 10});
    world.step();
    world.add_solid({40, 10, 10, 10});
    world.set_solid_present(4, false);
    std::vector<std::size_t> found;
    world.find_solids({35, 5, 20, 10}, found);
    EXPECT_THAT(found, testing::ElementsAre(3, 5, 30));
}

TEST(Solids, ABallInsideABlockIsEasedOutWithNoSpeed) {
    World world = field_with({.position = {200, 280}, .radius = 10});
    // The nearest faces lead out of the field and into another block.
    world.add_solid({150, 200, 120, 100});
    world.add_solid({100, 200, 50, 100});
    world.step();
    EXPECT_LT(length(world.ball(0).position - Vec2{200, 280}), 25);
    run(world, 1);
    EXPECT_THAT(world.ball(0).position, IsNear({280, 280}, 1e-6));
    EXPECT_EQ(world.ball(0).velocity, Vec2{});
}

TEST(Solids, ABallInASlotOfItsOwnWidthKeepsItsSpeed) {
    World world = field_with({.position = {10, 150}, .velocity = {300, 400}, .radius = 10});
    world.add_solid({20, 0, 10, 300});
    run(world, 1);
    EXPECT_NEAR(world.ball(0).position.x, 10, 1e-6);
    EXPECT_NEAR(length(world.ball(0).velocity), 500, 1e-9);
}

TEST(Walls, AnOpenOneLetsTheBallOut) {
    World world = field_with({.position = {200, 150}, .velocity = {0, 300}, .radius = 10});
    world.set_wall(Side::bottom, {.open = true});
    run(world, 1);
    EXPECT_THAT(world.ball(0).position, IsNear({200, 450}, 1e-9));
}

TEST(Listening, TheRestOfTheStepIsSpentAtTheVelocityChosen) {
    World world = field_with({.position = {385, 150}, .velocity = {600, 0}, .radius = 10});
    Listener listener([](const Impact&) { return Vec2{-120, 240}; });
    world.step(&listener);
    ASSERT_EQ(listener.heard.size(), 1);
    EXPECT_EQ(static_cast<Side>(listener.heard[0].index), Side::right);
    EXPECT_EQ(listener.heard[0].position, (Vec2{390, 150}));
    EXPECT_EQ(listener.heard[0].outgoing, (Vec2{-600, 0}));
    EXPECT_THAT(world.ball(0).position, IsNear({389, 152}, 1e-9));
}

TEST(Listening, AVelocityIntoTheWallIsMirrored) {
    World world = field_with({.position = {385, 150}, .velocity = {600, 0}, .radius = 10});
    Listener listener([](const Impact& impact) { return impact.incoming; });
    world.step(&listener);
    EXPECT_EQ(world.ball(0).velocity, (Vec2{-600, 0}));
}

TEST(Listening, ABallThatIsLetThroughMeetsEachSolidInTurn) {
    World world = field_with({.position = {50, 150}, .velocity = {12'000, 0}, .radius = 10});
    for (const double x : {180, 100, 105}) world.add_solid({x, 100, 5, 100});
    Listener listener([](const Impact&) { return std::nullopt; });
    world.step(&listener);
    using testing::Field;
    EXPECT_THAT(listener.heard,
                ElementsAre(Field(&Impact::index, 1), Field(&Impact::index, 2), Field(&Impact::index, 0)));
    EXPECT_THAT(world.ball(0).position, IsNear({250, 150}, 1e-9));
}

TEST(Listening, ABrickBrokenEarlierInTheStepIsNotHitAgain) {
    World world = field_with({.position = {120, 132}, .velocity = {0, -600}, .radius = 10});
    world.add_ball({.position = {180, 136}, .velocity = {0, -600}, .radius = 10});
    world.add_solid({100, 100, 100, 20});
    Listener listener([&](const Impact& impact) {
        world.set_solid_present(impact.index, false);
        return impact.outgoing;
    });
    world.step(&listener);
    EXPECT_EQ(listener.heard.size(), 1);
    EXPECT_EQ(world.ball(0).velocity.y, 600);
    EXPECT_EQ(world.ball(1).velocity.y, -600);
}

TEST(Listening, ARestingBallIsNotReported) {
    World world({.width = 100, .height = 100, .gravity = {0, 500}});
    world.add_ball({.position = {50, 90}, .radius = 10});
    Listener listener;
    for (int step = 0; step < 10; ++step) world.step(&listener);
    EXPECT_THAT(listener.heard, testing::IsEmpty());
}

TEST(Movers, AFastOneStrikesABallThatItWouldHaveJumped) {
    World world = field_with({.position = {100, 205}, .radius = 5});
    const std::size_t paddle = world.add_mover({40, 200, 20, 10});
    world.slide_mover(paddle, {140, 200, 20, 10});
    world.step();
    EXPECT_THAT(world.ball(0).velocity, IsNear({12'000, 0}, 1e-6));
}

TEST(Movers, ABallPressedAgainstAWallSlipsOutAndStaysInTheField) {
    for (const double paddle_px_per_step : {1.0, 7.0, 60.0}) {
        for (const double y : {285.0, 290.0}) {
            World world = field_with({.position = {350, y}, .velocity = {50, 0}, .radius = 10});
            Rect rect{200, 280, 80, 20};
            const std::size_t paddle = world.add_mover(rect);
            for (int step = 0; step < 180; ++step) {
                rect.x = std::min(rect.x + paddle_px_per_step, 320.0);
                world.slide_mover(paddle, rect);
                world.step();
                ASSERT_TRUE(all_in_field(world)) << paddle_px_per_step << ' ' << step;
            }
            EXPECT_FALSE(overlaps(rect, world.ball(0).position, 10 - rounding_px)) << paddle_px_per_step;
        }
    }
}

TEST(Movers, OneThatGrowsOverABallReturnsItOnce) {
    World world = field_with({.position = {160, 196}, .velocity = {0, 100}, .radius = 10});
    const std::size_t paddle = world.add_mover({60, 200, 80, 10});
    world.slide_mover(paddle, {20, 200, 160, 10});
    Listener listener;
    for (int step = 0; step < 30; ++step) world.step(&listener);
    EXPECT_EQ(listener.heard.size(), 1);
    EXPECT_EQ(world.ball(0).velocity, (Vec2{0, -100}));
}

}  // namespace
}  // namespace carom::physics
