#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/arena/bonus.hpp"

// Keys, names and colours as people type them.
namespace carom::arena {

[[nodiscard]] constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// `known` is in lower case.
[[nodiscard]] constexpr bool spells(std::string_view typed, std::string_view known) {
    return std::ranges::equal(typed, known, {}, lower_case);
}

[[nodiscard]] std::string lower_case(std::string_view text);

// The one of `known`, which must not be empty, that is the fewest slips away.
[[nodiscard]] std::string_view nearest(std::string_view typed, std::span<const std::string_view> known);

// Shortened, and with control characters replaced, so that it can go into a message or a log.
[[nodiscard]] std::string printable(std::string_view typed);

[[nodiscard]] bool has_control_character(std::string_view text);

[[nodiscard]] std::optional<Color> parse_color(std::string_view typed);

}  // namespace carom::arena
