#pragma once

#include <cstdint>

// A step counts what it does, and never reads a clock, so that its bounds fall alike on every machine. The counts are
// weighted so that a unit of work takes about a nanosecond.
namespace carom::physics {

namespace work_of {

constexpr std::int64_t ball = 25;  // One pass over a ball.
constexpr std::int64_t tree_node = 3;
constexpr std::int64_t indexed_solid = 400;
constexpr std::int64_t found_solid = 30;
constexpr std::int64_t surface_search = 30;
constexpr std::int64_t sweep = 30;      // Of a ball against one surface.
constexpr std::int64_t shape = 25;      // And a sweep for each part of it that the ball may touch,
constexpr std::int64_t root_step = 12;  // and this for each step towards the moment.
constexpr std::int64_t joint = 50;
constexpr std::int64_t bounce = 60;
constexpr std::int64_t circles_scanned_per_unit = 3;
constexpr std::int64_t paths_scanned_per_unit = 4;
constexpr std::int64_t near_pair = 4;
constexpr std::int64_t close_pair = 20;
constexpr std::int64_t curved_pair = 60;  // On top of that, for two balls that accelerate differently.
constexpr std::int64_t piled_pair = 8;
constexpr std::int64_t impact = 100;
// In each sub-step.
constexpr std::int64_t batch_of_contacts = 20;
constexpr std::int64_t single_contact = 6;

}  // namespace work_of

// The work that a step may give to one purpose. The operation that reaches the limit is still finished.
template <std::int64_t limit_given>
struct Budget {
    static constexpr std::int64_t limit = limit_given;

    std::int64_t spent = 0;

    [[nodiscard]] bool is_spent() const { return spent >= limit; }
};

struct StepWork {
    Budget<12'000'000> surfaces;  // Finding and taking hits on walls, solids, movers and shapes.
    Budget<24'000'000> pairs;     // Finding and taking impacts between balls.
    Budget<4'000'000> easing;     // Moving balls out of surfaces and of each other.
    std::int64_t rest = 0;        // What the numbers of balls and solids bound by themselves.

    [[nodiscard]] std::int64_t total() const { return surfaces.spent + pairs.spent + easing.spent + rest; }
    [[nodiscard]] bool ran_out() const { return surfaces.is_spent() || easing.is_spent(); }
};

}  // namespace carom::physics
