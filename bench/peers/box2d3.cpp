#include <box2d/box2d.h>

#include "bench/peers/engine.hpp"
#include "shared/ticks.hpp"

namespace carom::physics::scenes {

namespace {

constexpr double px_per_m = 50;
constexpr int substeps = 4;  // As its manual advises.

float metres(double px) { return static_cast<float>(px / px_per_m); }
b2Vec2 metres(Vec2 px) { return {metres(px.x), metres(px.y)}; }
Vec2 px(b2Vec2 given) { return Vec2{given.x, given.y} * px_per_m; }

}  // namespace

Engine start(const Trial& trial) {
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = metres(trial.plan.settings.gravity);
    settings.enableSleep = false;
    settings.restitutionThreshold = trial.settles() ? 1 : 0;
    const b2WorldId world = b2CreateWorld(&settings);

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.material.restitution = static_cast<float>(trial.plan.settings.ball_restitution);
    b2BodyDef body = b2DefaultBodyDef();
    for (const Rect& solid : trial.solids()) {
        body.position = metres(solid.centre());
        const b2Polygon box = b2MakeBox(metres(solid.width / 2), metres(solid.height / 2));
        b2CreatePolygonShape(b2CreateBody(world, &body), &shape, &box);
    }
    body.type = b2_dynamicBody;
    body.fixedRotation = true;
    std::vector<b2BodyId> bodies;
    for (const Ball& ball : trial.plan.balls) {
        body.position = metres(ball.position);
        body.linearVelocity = metres(ball.velocity);
        const b2Circle circle{.radius = metres(ball.radius)};
        shape.density = static_cast<float>(ball.mass) / (B2_PI * circle.radius * circle.radius);
        b2CreateCircleShape(bodies.emplace_back(b2CreateBody(world, &body)), &shape, &circle);
    }
    return {[world] { b2World_Step(world, static_cast<float>(tick_s), substeps); },
            [bodies](std::size_t ball) {
                return Motion{px(b2Body_GetPosition(bodies[ball])), px(b2Body_GetLinearVelocity(bodies[ball]))};
            }};
}

}  // namespace carom::physics::scenes
