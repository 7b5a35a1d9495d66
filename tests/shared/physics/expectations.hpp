#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <ostream>

#include "bench/scenes.hpp"
#include "shared/ticks.hpp"

namespace carom::physics {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }

inline auto IsNear(Vec2 wanted, double tolerance) {
    return testing::AllOf(testing::Field("x", &Vec2::x, testing::DoubleNear(wanted.x, tolerance)),
                          testing::Field("y", &Vec2::y, testing::DoubleNear(wanted.y, tolerance)));
}

inline std::vector<Ball> balls_of(const World& world) {
    std::vector<Ball> balls;
    for (std::size_t index = 0; index < world.ball_count(); ++index) balls.push_back(world.ball(index));
    return balls;
}

constexpr double rounding_px = 1e-5;

// False for a position that is not a number, too.
inline bool in_field(const World& world, const Ball& ball) {
    const double margin = ball.radius - rounding_px;
    return ball.position.x >= margin && ball.position.x <= world.settings().width - margin &&
           ball.position.y >= margin && ball.position.y <= world.settings().height - margin;
}

inline bool all_in_field(const World& world) {
    return std::ranges::all_of(balls_of(world), [&](const Ball& ball) { return in_field(world, ball); });
}

class Listener : public ImpactListener {
public:
    using Answer = std::function<std::optional<Vec2>(const Impact&)>;

    explicit Listener(Answer answer = [](const Impact& impact) { return impact.outgoing; })
        : answer_(std::move(answer)) {}

    std::optional<Vec2> on_impact(const Impact& impact) override {
        heard.push_back(impact);
        return answer_(impact);
    }

    std::vector<Impact> heard;

private:
    Answer answer_;
};

}  // namespace carom::physics
