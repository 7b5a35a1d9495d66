#include <chipmunk/chipmunk.h>

#include <cmath>

#include "bench/peers/engine.hpp"
#include "shared/ticks.hpp"

namespace carom::physics::scenes {

Engine start(const Trial& trial) {
    const Plan& plan = trial.plan;
    cpSpace* const space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(plan.settings.gravity.x, plan.settings.gravity.y));
    // Its tree is the faster for a gas, and its hash for the rest.
    if (trial.settles() || trial.has_bullets)
        cpSpaceUseSpatialHash(space, 32, 10 * static_cast<int>(plan.balls.size()));
    // It multiplies the elasticities of the two shapes.
    const auto add = [&](cpShape* shape) {
        cpShapeSetElasticity(cpSpaceAddShape(space, shape), std::sqrt(plan.settings.ball_restitution));
    };
    for (const Rect& solid : trial.solids()) {
        add(cpBoxShapeNew2(cpSpaceGetStaticBody(space), cpBBNew(solid.x, solid.y, solid.right(), solid.bottom()), 0));
    }
    std::vector<cpBody*> bodies;
    for (const Ball& ball : plan.balls) {
        cpBody* const body = bodies.emplace_back(cpSpaceAddBody(space, cpBodyNew(ball.mass, INFINITY)));
        cpBodySetPosition(body, cpv(ball.position.x, ball.position.y));
        cpBodySetVelocity(body, cpv(ball.velocity.x, ball.velocity.y));
        add(cpCircleShapeNew(body, ball.radius, cpvzero));
    }
    // It sweeps nothing, so only short steps keep a bullet on its side of a thin block.
    const auto step = [space, parts = trial.has_bullets ? 64 : 1] {
        for (int part = 0; part < parts; ++part) cpSpaceStep(space, tick_s / parts);
    };
    return {step, [bodies](std::size_t ball) {
                const cpVect position = cpBodyGetPosition(bodies[ball]), velocity = cpBodyGetVelocity(bodies[ball]);
                return Motion{{position.x, position.y}, {velocity.x, velocity.y}};
            }};
}

}  // namespace carom::physics::scenes
