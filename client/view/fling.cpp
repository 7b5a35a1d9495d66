#include "client/view/fling.hpp"

namespace carom::view {
namespace {

// A drag across this share of the field's width throws at the arena's top speed.
constexpr double full_drag_share = 0.15;

// At most 1 long.
Vec2 strength_of(const arena::Arena& arena, Drag drag) {
    const Vec2 span = drag.to - drag.from;
    return span / std::max(length(span), full_drag_share * arena.width);
}

}  // namespace

game::Fling fling_of(const arena::Arena& arena, Drag drag) {
    const Vec2 velocity = strength_of(arena, drag) * arena.visitors->max_speed;
    return {drag.from.x, drag.from.y, velocity.x, velocity.y};
}

void draw_aim(DrawList& list, const arena::Arena& arena, Drag drag) {
    const double size = arena.width / 140;
    const Vec2 shaft = strength_of(arena, drag) * (full_drag_share * arena.width);
    const Vec2 tip = drag.from + shaft;
    list.disc(drag.from, size, colors::accent);
    if (length(shaft) < 3 * size) return;
    const Vec2 back = shaft * (-2.4 * size / length(shaft));
    list.line(drag.from, tip + back, size / 2.2, colors::accent);
    list.quad({tip, tip + back + left_of(back) / 2, tip + back, tip + back - left_of(back) / 2}, colors::accent);
}

}  // namespace carom::view
