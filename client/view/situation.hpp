#pragma once

#include <optional>
#include <string>

#include "client/view/color.hpp"
#include "protocol/server_messages.hpp"
#include "shared/arena/arena.hpp"
#include "shared/game/game_kind.hpp"

namespace carom::view {

// One moment of a room or a replay, as one person sees it.
struct Situation {
    const arena::Arena& arena;
    game::GameKind kind;
    const game::Snapshot& state;
    const protocol::Roster& roster;
    std::optional<int> own_seat;
    bool is_live = true;  // And not a replay, whose pace its viewer sets, or a menu's picture.

    // Who sits there now, or null.
    [[nodiscard]] const protocol::RosterPlayer* player(int seat) const;
    // Who played there last in the game on show, even if they have left.
    [[nodiscard]] std::string name_of(int seat) const;
    [[nodiscard]] std::string team_name(int team) const;
    [[nodiscard]] Rgba seat_color(int seat) const;
    [[nodiscard]] Rgba team_color(int team) const;
    [[nodiscard]] std::optional<int> own_team() const { return own_seat ? kind.team_of(*own_seat) : std::nullopt; }
    // The field's shorter side. Decorations are shares of it, and so look the same in any arena.
    [[nodiscard]] double extent() const { return std::min(arena.width, arena.height); }
};

}  // namespace carom::view
