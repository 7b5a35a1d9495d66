#pragma once

#include <chrono>
#include <cstdint>

namespace carom {

constexpr int ticks_per_s = 60;
constexpr int ticks_per_snapshot = 2;
constexpr double tick_s = 1.0 / ticks_per_s;

// A moment on a room's clock, and a span of it.
using Tick = std::int64_t;
using Ticks = std::chrono::duration<Tick, std::ratio<1, ticks_per_s>>;

[[nodiscard]] constexpr Tick tick_count(Ticks span) { return span.count(); }

}  // namespace carom
