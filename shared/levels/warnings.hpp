#pragma once

#include <string>
#include <vector>

#include "shared/arena/arena.hpp"

namespace carom::levels {

// The places in `arena.bricks` of the bricks that must be broken and that no ball or blast can reach.
[[nodiscard]] std::vector<std::size_t> unreachable_bricks(const arena::Arena& arena);

// What is likely to be a mistake in an arena that can be hosted, as game::read_arena returns it.
[[nodiscard]] std::vector<std::string> warnings(const arena::Arena& arena);

}  // namespace carom::levels
