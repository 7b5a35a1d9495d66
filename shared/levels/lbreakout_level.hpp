#pragma once

#include <array>
#include <string>
#include <string_view>

#include "shared/arena/arena.hpp"

namespace carom::levels {

// One level as its set spells it: a character for each cell, top row first.
struct LbreakoutLevel {
    static constexpr std::size_t columns = 14;
    static constexpr std::size_t rows = 18;
    using Cells = std::array<std::string_view, rows>;

    std::string author;
    std::string title;
    Cells bricks;
    Cells bonuses;
};

[[nodiscard]] arena::Arena to_arena(const LbreakoutLevel& level, std::string name);

}  // namespace carom::levels
