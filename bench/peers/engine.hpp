#pragma once

#include <functional>
#include <vector>

#include "bench/scenes.hpp"

// Each engine is a program of its own, since the two Box2Ds share their names. The general engines run without
// rotation, friction or sleeping, and with the cheapest settings that play the scene.
namespace carom::physics::scenes {

struct Trial {
    Plan plan;
    bool has_bullets = false;

    [[nodiscard]] bool settles() const { return plan.settings.gravity.y != 0; }

    // The blocks, and four more around the field.
    [[nodiscard]] std::vector<Rect> solids() const {
        constexpr double wall = 200;
        const double width = plan.settings.width, height = plan.settings.height;
        std::vector<Rect> all = plan.blocks;
        all.insert(all.end(), {{-wall, -wall, width + 2 * wall, wall},
                               {-wall, height, width + 2 * wall, wall},
                               {-wall, -wall, wall, height + 2 * wall},
                               {width, -wall, wall, height + 2 * wall}});
        return all;
    }
};

struct Motion {
    Vec2 position, velocity;
};

// A world that lives until the process ends.
struct Engine {
    std::function<void()> step;
    std::function<Motion(std::size_t ball)> motion_of;
};

[[nodiscard]] Engine start(const Trial& trial);

}  // namespace carom::physics::scenes
