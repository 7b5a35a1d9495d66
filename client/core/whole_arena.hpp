#pragma once

#include <memory>
#include <string_view>

#include "protocol/error.hpp"
#include "shared/arena/reader.hpp"

namespace carom::client {

// The arena that a `welcome` or a replay carries as text.
[[nodiscard]] inline protocol::Result<std::shared_ptr<const arena::Arena>> read_whole_arena(std::string_view json) {
    auto whole = arena::read_whole_arena(json);
    if (whole) return std::make_shared<const arena::Arena>(std::move(*whole));
    return refuse(protocol::ErrorCode::bad_arena, "The arena cannot be read: " + to_string(whole.error().front()));
}

}  // namespace carom::client
