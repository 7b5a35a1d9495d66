#pragma once

#include <span>
#include <string_view>

namespace carom::fuzz {

// Feeds any bytes to one parser, and throws if what it accepted breaks a promise.
struct Target {
    std::string_view name;  // Also that of its folder in corpus/.
    bool (*accepts)(std::string_view bytes);
};

[[nodiscard]] std::span<const Target> targets();

}  // namespace carom::fuzz
