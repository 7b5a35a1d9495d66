// Plays a scene's first 10 s in one engine, and prints as JSON the mean CPU time of a step and how well it went.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <stdexcept>
#include <string>

#include "bench/peers/engine.hpp"
#include "shared/ticks.hpp"

namespace carom::physics::scenes {
namespace {

Trial trial_of(const std::string& scene, std::size_t balls) {
    if (scene == "gas") return {gas(balls)};
    if (scene == "pile") return {pile(balls)};
    if (scene == "bullets") return {bullets(balls, 6000), true};
    throw std::invalid_argument{scene};
}

double mean_step_us(const Engine& engine) {
    constexpr int steps = 10 * ticks_per_s;
    const std::clock_t start = std::clock();
    for (int done = 0; done < steps; ++done) engine.step();
    return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / steps;
}

void run_trial(const Trial& trial) {
    const Engine engine = start(trial);
    const double step_us = mean_step_us(engine);

    Plan end = trial.plan;
    for (std::size_t index = 0; Ball & ball : end.balls) {
        const Motion motion = engine.motion_of(index++);
        ball.position = motion.position;
        ball.velocity = motion.velocity;
    }
    const Rect side{0, 0, trial.has_bullets ? end.blocks.front().x : end.settings.width, end.settings.height};
    const auto has_escaped = [&](const Ball& ball) { return !overlaps(side, ball.position, ball.radius); };
    const World world = end.build();
    fmt::print(R"({{"step_us": {}, "escaped": {}, "overlap_pct": {}, "{}": {}}})"
               "\n",
               step_us, std::ranges::count_if(end.balls, has_escaped), 100 * overlap(world).mean,
               trial.settles() ? "speed" : "energy_pct",
               trial.settles() ? mean_speed(world) : 100 * (energy(world) / energy(trial.plan.build()) - 1));
}

}  // namespace
}  // namespace carom::physics::scenes

int main(int argc, char** argv) try {
    using namespace carom::physics::scenes;
    const std::vector<std::string> arguments{argv, argv + argc};
    run_trial(trial_of(arguments.at(1), std::stoul(arguments.at(2))));
} catch (const std::logic_error&) {
    fmt::print(stderr, "usage: {} gas|pile|bullets BALLS\n", argv[0]);
    return 2;
}
