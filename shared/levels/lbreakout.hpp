#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "shared/arena/arena.hpp"

namespace carom::levels {

// The largest set that Debian ships has 278 levels in 160 KB.
constexpr std::size_t max_set_bytes = std::size_t{4} << 20;

struct LevelSet {
    // In order, named after the set and numbered from 1. Derived members are unset, ready for arena::to_file_text.
    std::vector<arena::Arena> levels;
    // Where and why reading stopped before the end of the file. The levels before that place are whole.
    std::optional<std::string> stopped;
};

// Reads a level set of LBreakout2 or LBreakoutHD. The error says why the file holds no level at all.
[[nodiscard]] tl::expected<LevelSet, std::string> read_lbreakout_set(std::string_view bytes, std::string_view set_name);

}  // namespace carom::levels
