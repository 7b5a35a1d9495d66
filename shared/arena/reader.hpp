#pragma once

#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "shared/arena/arena.hpp"

namespace carom::arena {

// What the reader needs of a mode: its name, and how it gives an arena what its file left out.
struct ModeDefaults {
    std::string_view name;
    void (*fill_defaults)(Arena& arena, Faults& faults) = nullptr;
};

// Reads an arena file, fills in its defaults and checks that it can be played. game::read_arena calls this with the
// table of modes.
[[nodiscard]] tl::expected<Arena, Faults> read_arena(std::string_view text, const std::vector<ModeDefaults>& modes);

// A client passes over keys that it does not know, so one from before shapes and discs would draw an empty field. A
// `welcome` gives such an arena this format, which makes that client say that it is too old. No file has it.
constexpr int format_with_shapes = 2;

[[nodiscard]] inline bool has_shapes_or_discs(const Arena& arena) {
    return arena.players || !arena.walls.empty() || !arena.bumpers.empty() || !arena.half_planes.empty();
}

// Reads the whole arena of a `welcome` or a replay, to draw and predict from. A newer server may have written it, so
// unknown keys, modes and named values are passed over.
[[nodiscard]] tl::expected<Arena, Faults> read_whole_arena(std::string_view text);

// As much as can be read of a whole arena that may have faults, only to draw it.
[[nodiscard]] Arena read_draft(std::string_view text);

}  // namespace carom::arena
