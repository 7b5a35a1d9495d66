#pragma once

#include <gmock/gmock.h>

#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"
#include "shared/levels/lbreakout.hpp"

namespace carom::levels {

using Rows = std::vector<std::string>;

// A level in the games' format, with the rows given at its top left.
inline std::string level_text(Rows bricks, Rows bonuses = {}, const std::string& title = "Title") {
    std::string text = "Level:\nAuthor\n" + title + "\n";
    for (const auto& [marker, rows] : {std::pair{"Bricks:\n", &bricks}, {"Bonus:\n", &bonuses}}) {
        text += marker;
        rows->resize(18);
        for (const std::string& row : *rows)
            text += row + std::string(14 - std::min<std::size_t>(row.size(), 14), '.') + "\n";
    }
    return text;
}

// The level as a server would read it from the imported file.
inline arena::Arena hosted(const arena::Arena& imported) {
    auto read = game::read_arena(arena::to_file_text(imported));
    EXPECT_TRUE(read.has_value()) << imported.name << " cannot be hosted";
    return std::move(read).value();
}

inline arena::Arena hosted_level(const Rows& bricks, const Rows& bonuses = {}) {
    return hosted(read_lbreakout_set(level_text(bricks, bonuses), "set").value().levels.at(0));
}

}  // namespace carom::levels
