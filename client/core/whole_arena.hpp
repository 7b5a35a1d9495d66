#pragma once

#include <memory>
#include <string_view>

#include "protocol/error.hpp"
#include "shared/arena/arena.hpp"

namespace carom::client {

// The arena that a `welcome` or a replay carries as text.
[[nodiscard]] protocol::Result<std::shared_ptr<const arena::Arena>> read_whole_arena(std::string_view json);

}  // namespace carom::client
