#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "protocol/client_messages.hpp"
#include "protocol/error.hpp"

namespace carom::protocol {

struct JsonLimits {
    int max_depth = default_max_json_depth;
    std::size_t max_values = 0;
};

// A value in a tree takes up to a hundred bytes, however short its text was. An arena's are not counted.
constexpr std::size_t max_values_from_client = 256;
constexpr std::size_t max_values_from_server = 2'000'000;

// Stops at the first value past a limit. An object under the outermost key `arena` is checked but not built: it
// becomes a binary value that holds its text.
[[nodiscard]] Result<std::shared_ptr<const nlohmann::json>> parse_json(std::string_view text, JsonLimits limits);

}  // namespace carom::protocol
