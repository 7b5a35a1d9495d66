#include "tests/shared/physics/expectations.hpp"

namespace carom::physics {
namespace {

using scenes::run;

constexpr Settings open_field{.width = 2000, .height = 2000};

TEST(Traits, ABallFliesByItsOwnGravityAndDragAsAWholeWorldWould) {
    const Ball ball{.position = {100, 100}, .velocity = {300, -50}, .radius = 5};
    World alone({.width = 2000, .height = 2000, .gravity = {0, 400}, .drag = {0.6, 0.6}});
    alone.add_ball(ball);
    World mixed(open_field);
    for (const double y : {1700, 1800}) mixed.add_ball({.position = {1500, y}, .velocity = {10, 0}});
    mixed.add_ball(ball);
    mixed.set_traits(2, {.gravity = Vec2{0, 400}, .drag = Vec2{0.6, 0.6}});
    mixed.remove_ball(0);
    run(alone, 2);
    run(mixed, 2);
    EXPECT_EQ(mixed.ball(1), alone.ball(0));
    EXPECT_THAT(mixed.ball(0).position, IsNear({1520, 1800}, 1e-9));
    EXPECT_EQ(mixed.traits(0), std::nullopt);
    EXPECT_EQ(mixed.traits(1)->drag, (Vec2{0.6, 0.6}));
}

TEST(Traits, RestitutionsMultiplyAndTheCollisionIsReported) {
    struct : Listener {
        std::vector<Collision> collisions;
        void on_collision(const Collision& collision) override { collisions.push_back(collision); }
    } listener;
    World world(open_field);
    world.add_ball({.position = {100, 100}, .velocity = {100, 0}, .radius = 10});
    world.add_ball({.position = {150, 100}, .radius = 10});
    world.set_traits(0, {.restitution = 0.5});
    world.set_traits(1, {.restitution = 0.4});
    for (int step = 0; step < 30; ++step) world.step(&listener);
    EXPECT_THAT(world.ball(0).velocity, IsNear({40, 0}, 1e-9));
    EXPECT_THAT(world.ball(1).velocity, IsNear({60, 0}, 1e-9));
    ASSERT_EQ(listener.collisions.size(), 1);
    EXPECT_THAT(listener.collisions[0].position, IsNear({140, 100}, 1e-9));
    EXPECT_NEAR(listener.collisions[0].approach_px_per_s, 100, 1e-9);
}

TEST(Traits, ABallInOpenSpaceMeetsAShapeThatIsAddedBesideItOrThatItComesToMeet) {
    for (const bool is_added_late : {false, true}) {
        World world(open_field);
        const auto add_wall = [&] { world.add_shape(Shape::wall({115, 0}, {115, 200}), 1, {.groups = 2}); };
        world.add_ball({.position = {100, 100}, .velocity = {60, 0}, .radius = 10});
        world.set_traits(0, {.filter = {.meets = is_added_late ? 2U : 1U}});
        if (!is_added_late) add_wall();
        world.step();
        is_added_late ? add_wall() : world.set_traits(0, {.filter = {.meets = 2}});
        run(world, 0.1);
        EXPECT_THAT(world.ball(0).velocity, IsNear({-60, 0}, 1e-9)) << is_added_late;
    }
}

TEST(Traits, ThingsCollideOnlyIfEachMeetsTheOther) {
    for (const auto& [filter, collides] :
         {std::pair{Filter{1, 2}, true}, {Filter{1, 1}, false}, {Filter{4, 2}, false}}) {
        World world(open_field);
        world.add_ball({.position = {100, 100}, .velocity = {100, 0}, .radius = 10});
        world.add_ball({.position = {100, 300}, .velocity = {100, 0}, .radius = 10});
        world.add_ball({.position = {150, 100}, .radius = 10});
        world.add_shape(Shape::bumper({150, 300}, 10), 1, {2, 1});
        world.set_traits(0, {.filter = filter});
        world.set_traits(1, {.filter = filter});
        world.set_traits(2, {.filter = {2, 1}});
        run(world, 1);
        EXPECT_EQ(world.ball(0).position.x < 150, collides);
        EXPECT_EQ(world.ball(1).position.x < 150, collides);
    }
}

TEST(Joints, ARodSwingsAndARopeGoesSlack) {
    World world({.width = 2000, .height = 2000, .gravity = {0, 500}});
    world.add_ball({.id = 7, .position = {700, 500}});
    world.add_ball({.id = 8, .position = {1500, 450}});
    world.add_joint({.ball = 7, .anchor = {500, 500}, .min_px = 200, .max_px = 200});
    world.add_joint({.ball = 8, .anchor = {1500, 500}, .max_px = 200});
    double leftmost = 700;
    for (int step = 0; step < 180; ++step) {
        world.step();
        ASSERT_NEAR(length(world.ball(0).position - Vec2{500, 500}), 200, 1e-9);
        leftmost = std::min(leftmost, world.ball(0).position.x);
    }
    EXPECT_LT(leftmost, 310);
    EXPECT_THAT(world.ball(1).position, IsNear({1500, 700}, 1e-9));
}

TEST(Joints, ASpringKeepsMomentumAndEndsWithItsBall) {
    World world(open_field);
    world.add_ball({.id = 0, .position = {50, 50}});
    world.add_ball({.id = 1, .position = {500, 500}, .mass = 3});
    world.add_ball({.id = 2, .position = {650, 500}, .mass = 1});
    world.add_joint({.ball = 1, .other_ball = 2, .min_px = 100, .max_px = 100, .stiffness = 3});
    world.remove_ball(0);
    // Half a period, at 2 radians a second.
    run(world, 1.57);
    EXPECT_NEAR(world.ball(1).position.x - world.ball(0).position.x, 50, 0.1);
    EXPECT_NEAR(3 * world.ball(0).velocity.x + world.ball(1).velocity.x, 0, 1e-9);
    world.remove_ball(0);
    const Vec2 velocity = world.ball(0).velocity;
    run(world, 1);
    EXPECT_EQ(world.ball(0).velocity, velocity);
}

}  // namespace
}  // namespace carom::physics
