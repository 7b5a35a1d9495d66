#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "shared/arena/arena.hpp"
#include "shared/game/snapshot.hpp"
#include "shared/physics/geometry.hpp"

// A snapshot comes from the network, so its seats and bonuses are looked up, never trusted as indices.
namespace carom::client {

// Null if none of `items`, which are in id order, has that id.
template <class Item>
[[nodiscard]] const Item* find_by_id(const std::vector<Item>& items, decltype(Item::id) id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

[[nodiscard]] inline const game::PaddleState* find_paddle(const game::Snapshot& snapshot, int seat) {
    const auto found = std::ranges::find(snapshot.paddles, seat, &game::PaddleState::seat);
    return found == snapshot.paddles.end() ? nullptr : &*found;
}

[[nodiscard]] inline const arena::Paddle* find_paddle(const arena::Arena& arena, int seat) {
    const auto index = static_cast<std::size_t>(seat);
    return index < arena.paddles.size() ? &arena.paddles[index] : nullptr;
}

// On that seat's paddle or, with no seat, on the whole game.
[[nodiscard]] inline bool effect_runs(const arena::Arena& arena, const game::Snapshot& snapshot, arena::Effect effect,
                                      std::optional<int> seat = {}) {
    return std::ranges::any_of(snapshot.effects, [&](const game::EffectState& running) {
        const auto bonus = static_cast<std::size_t>(running.bonus);
        return running.seat == seat && bonus < arena.bonuses.size() && arena.bonuses[bonus].effect == effect;
    });
}

template <class Box>
[[nodiscard]] physics::Rect rect_of(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}

[[nodiscard]] inline physics::Vec2 position_of(const game::BallState& ball) { return {ball.x, ball.y}; }
[[nodiscard]] inline physics::Vec2 velocity_of(const game::BallState& ball) { return {ball.vx, ball.vy}; }
[[nodiscard]] inline bool is_still(const game::BallState& ball) { return ball.vx == 0 && ball.vy == 0; }

}  // namespace carom::client
