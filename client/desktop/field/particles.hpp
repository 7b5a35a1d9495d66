#pragma once

#include <random>
#include <vector>

#include "client/core/frame.hpp"
#include "client/desktop/field/viewport.hpp"

namespace carom::desktop {

// The sparks of hits, goals and broken bricks, and the jolt of a goal.
class Particles {
public:
    static constexpr std::size_t max_sparks = 2000;

    void add(const client::Event& event, const arena::Arena& arena);
    void advance(float elapsed_s);
    void paint(ShapeBatch& shapes, const Viewport& viewport) const;

    // How far to shift the field just now, from -1 to 1 on each axis.
    [[nodiscard]] Point jolt() const;

private:
    struct Spark {
        Point position, velocity;
        float radius = 0;
        float life_s = 0, left_s = 0;
        Rgba color;
    };

    std::vector<Spark> sparks_;
    std::minstd_rand random_;
    float jolt_left_s_ = 0;
};

}  // namespace carom::desktop
