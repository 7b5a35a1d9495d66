#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/error.hpp"

namespace carom::desktop {

[[nodiscard]] std::string_view headline_of(protocol::ErrorCode code);

// Empty, unless the link leads to whichever computer opens it.
[[nodiscard]] std::string_view loopback_warning(const std::string& link);

// "1 ball", "2 balls".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

}  // namespace carom::desktop
