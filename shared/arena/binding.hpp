#pragma once

#include <cstdint>

#include "shared/arena/arena.hpp"
#include "shared/arena/document.hpp"
#include "shared/arena/fault.hpp"

namespace carom::arena {

enum class Unknown : std::uint8_t { refuse, pass_over };

// Gives each key's value to its member. A faulty value is reported and leaves its member as it was.
[[nodiscard]] Arena bind_arena(const Document& document, Unknown unknown, Faults& faults);

}  // namespace carom::arena
