#pragma once

#include <cstddef>
#include <vector>

#include "client/core/frame.hpp"
#include "shared/arena/arena.hpp"

namespace carom::client {

// Past this many in one frame, further bounces and bricks go unreported: nobody would see or hear them.
constexpr std::size_t max_frame_events = 64;

// Appends what must have happened between two states drawn one after the other.
void find_events(const arena::Arena& arena, const game::Snapshot& before, const game::Snapshot& after,
                 std::vector<Event>& events);

}  // namespace carom::client
