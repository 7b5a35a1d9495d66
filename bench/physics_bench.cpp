// Each iteration is one step, and each scene is timed over its first 10 s, so a pile's time includes its fall.
#include <benchmark/benchmark.h>

#include "bench/scenes.hpp"
#include "shared/ticks.hpp"

namespace carom::physics::scenes {
namespace {

constexpr int timed_s = 10;

World timed_run(benchmark::State& state, const Plan& plan) {
    World world = plan.build();
    for ([[maybe_unused]] auto step : state) world.step();
    return world;
}

void time_elastic(benchmark::State& state, const Plan& plan) {
    World world = timed_run(state, plan);
    run(world, 60 - timed_s);
    state.counters["energy_drift_at_60s"] = std::abs(energy(world) / energy(plan.build()) - 1);
}

void time_pile(benchmark::State& state, const Plan& plan) {
    World world = timed_run(state, plan);
    run(world, 20 - timed_s);
    state.counters["overlap_pct_at_20s"] = 100 * overlap(world).mean;
    state.counters["speed_at_20s"] = mean_speed(world);
}

std::size_t ball_count(const benchmark::State& state) { return static_cast<std::size_t>(state.range()); }

void Gas(benchmark::State& state) { time_elastic(state, gas(ball_count(state))); }
void GasWithGiant(benchmark::State& state) { time_elastic(state, gas_with_giant(ball_count(state))); }
void Bullets(benchmark::State& state) { time_elastic(state, bullets(ball_count(state), 6000)); }
void Pile(benchmark::State& state) { time_pile(state, pile(ball_count(state))); }

void Duel(benchmark::State& state) {
    World world({.width = 800, .height = 450});
    world.add_ball({.position = {400, 225}, .velocity = {420, 170}, .radius = 8});
    const std::array paddles{world.add_mover({20, 185, 12, 80}), world.add_mover({768, 185, 12, 80})};
    for ([[maybe_unused]] auto step : state) {
        const double top = std::clamp(world.ball(0).position.y - 40, 0.0, 370.0);
        world.slide_mover(paddles[0], {20, top, 12, 80});
        world.slide_mover(paddles[1], {768, top, 12, 80});
        world.step();
    }
}

void first_ten_seconds(benchmark::internal::Benchmark* scene) {
    scene->Iterations(timed_s * ticks_per_s)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(Gas)->Arg(1'000)->Arg(10'000)->Apply(first_ten_seconds);
BENCHMARK(GasWithGiant)->Arg(10'000)->Apply(first_ten_seconds);
BENCHMARK(Bullets)->Arg(200)->Apply(first_ten_seconds);
BENCHMARK(Pile)->Arg(1'000)->Arg(10'000)->Apply(first_ten_seconds);
BENCHMARK(Duel);

}  // namespace
}  // namespace carom::physics::scenes
