#pragma once

#include <string>

#include "shared/arena/arena.hpp"

namespace carom::web {

// A draw list for the lobby to paint, so that it needs no WebAssembly.
[[nodiscard]] std::string arena_picture(const arena::Arena& arena);

}  // namespace carom::web
