#include <box2d/box2d.h>

#include <memory>

#include "bench/peers/engine.hpp"
#include "shared/ticks.hpp"

namespace carom::physics::scenes {

Engine start(const Trial& trial) {
    const Plan& plan = trial.plan;
    // It moves nothing more than 2 m in a step.
    const double px_per_m = trial.has_bullets ? 200 : 50;
    const auto metres = [&](double px) { return static_cast<float>(px / px_per_m); };
    const auto vector = [&](Vec2 px) { return b2Vec2{metres(px.x), metres(px.y)}; };
    const auto world = std::make_shared<b2World>(vector(plan.settings.gravity));
    world->SetAllowSleeping(false);
    world->SetContinuousPhysics(trial.has_bullets);

    const auto add = [&](const b2BodyDef& body, const b2Shape& shape, float density) {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = density;
        fixture.friction = 0;
        fixture.restitution = static_cast<float>(plan.settings.ball_restitution);
        fixture.restitutionThreshold = trial.settles() ? 1 : 0;
        return world->CreateBody(&body)->CreateFixture(&fixture)->GetBody();
    };
    for (const Rect& solid : trial.solids()) {
        b2PolygonShape box;
        box.SetAsBox(metres(solid.width / 2), metres(solid.height / 2), vector(solid.centre()), 0);
        add({}, box, 0);
    }
    std::vector<b2Body*> bodies;
    for (const Ball& ball : plan.balls) {
        b2BodyDef body;
        body.type = b2_dynamicBody;
        body.fixedRotation = true;
        body.position = vector(ball.position);
        body.linearVelocity = vector(ball.velocity);
        b2CircleShape circle;
        circle.m_radius = metres(ball.radius);
        bodies.push_back(
            add(body, circle, static_cast<float>(ball.mass) / (b2_pi * circle.m_radius * circle.m_radius)));
    }
    const auto px = [px_per_m](b2Vec2 given) { return Vec2{given.x, given.y} * px_per_m; };
    return {[world] { world->Step(static_cast<float>(tick_s), 8, 3); },
            [bodies, px](std::size_t ball) {
                return Motion{px(bodies[ball]->GetPosition()), px(bodies[ball]->GetLinearVelocity())};
            }};
}

}  // namespace carom::physics::scenes
