#pragma once

#include "shared/arena/arena.hpp"

namespace carom::arena {

// Adds the faults that lie between keys, such as a ball wider than its field. A value that `faults` already blames is
// passed over, since it is not the one its author meant.
void check_playability(const Arena& arena, Faults& faults);

}  // namespace carom::arena
