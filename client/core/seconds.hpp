#pragma once

#include <chrono>

namespace carom::client {

// A span of time, or a moment on any steady clock of the caller's.
using Seconds = std::chrono::duration<double>;

}  // namespace carom::client
