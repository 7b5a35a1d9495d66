#pragma once

#include <string_view>

#include "protocol/error.hpp"
#include "server/net/limits.hpp"

namespace carom::server {

// Refuses JSON that is nested too deeply or holds too many values, without building its tree, which can take thirty
// times the memory of the text. Malformed text passes, since its reader can say better what is wrong.
[[nodiscard]] protocol::Result<void> check_json_shape(std::string_view text, const Limits& limits);

// Whether a message that could not be read was meant as a `join`. For short messages only.
[[nodiscard]] bool is_typed_as_join(std::string_view text);

}  // namespace carom::server
