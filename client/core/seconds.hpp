#pragma once

#include <chrono>

#include "shared/ticks.hpp"

namespace carom::client {

// A span of time, or a moment on any steady clock of the caller's.
using Seconds = std::chrono::duration<double>;

[[nodiscard]] constexpr double in_ticks(Seconds time) { return time.count() * ticks_per_s; }

}  // namespace carom::client
