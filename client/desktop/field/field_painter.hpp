#pragma once

#include <optional>

#include "client/desktop/field/viewport.hpp"
#include "shared/game/snapshot.hpp"

namespace carom::desktop {

struct FieldView {
    const arena::Arena& arena;
    const game::Snapshot& state;
    Viewport viewport;
    std::optional<int> own_seat;
    bool trails = true;
};

// Everything on the field but its text.
void paint_field(ShapeBatch& shapes, const FieldView& view);

// Whether the players face each other, as opposed to sharing one side.
[[nodiscard]] bool has_opposing_sides(const arena::Arena& arena);

// A snapshot comes from a server, so its indices are not trusted: these give null for one that the arena lacks.
[[nodiscard]] const arena::Paddle* paddle_of(const arena::Arena& arena, int seat);
[[nodiscard]] const arena::Bonus* bonus_of(const arena::Arena& arena, int index);
[[nodiscard]] Rgba seat_color(const arena::Arena& arena, int seat);

[[nodiscard]] Box drop_box(const Viewport& viewport, const game::DropState& drop);

}  // namespace carom::desktop
