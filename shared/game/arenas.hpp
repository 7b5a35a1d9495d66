#pragma once

#include <memory>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "shared/arena/arena.hpp"
#include "shared/game/game_kind.hpp"

namespace carom::game {

// Reads the text of an arena file in any mode that can be played here. An arena inside a request should be handed over
// as the text that was sent, since parsing it first would hide repeated keys.
[[nodiscard]] tl::expected<arena::Arena, arena::Faults> read_arena(std::string_view text);

[[nodiscard]] GameKind kind_of(const arena::Arena& arena);

// The arenas and campaigns of arenas/, read on first use.
[[nodiscard]] const std::vector<std::shared_ptr<const arena::Playlist>>& built_in_playlists();

// Null if there is none of that name.
[[nodiscard]] std::shared_ptr<const arena::Playlist> find_built_in(std::string_view name);

}  // namespace carom::game
