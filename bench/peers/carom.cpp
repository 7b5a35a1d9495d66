#include <memory>

#include "bench/peers/engine.hpp"

namespace carom::physics::scenes {

Engine start(const Trial& trial) {
    const auto world = std::make_shared<World>(trial.plan.build());
    return {[world] { world->step(); },
            [world](std::size_t ball) { return Motion{world->ball(ball).position, world->ball(ball).velocity}; }};
}

}  // namespace carom::physics::scenes
