#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "shared/arena/arena.hpp"
#include "shared/game/snapshot.hpp"
#include "shared/physics/geometry.hpp"

// A snapshot comes from the network, so its seats and bonuses are looked up, never trusted as indices.
namespace carom::client {

template <class Item>
[[nodiscard]] const Item* item_at(const std::vector<Item>& items, std::int64_t index) {
    return index >= 0 && index < std::ssize(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

[[nodiscard]] inline const game::PaddleState* find_paddle(const game::Snapshot& snapshot, int seat) {
    const auto found = std::ranges::find(snapshot.paddles, seat, &game::PaddleState::seat);
    return found == snapshot.paddles.end() ? nullptr : &*found;
}

[[nodiscard]] inline const game::DiscState* find_disc(const game::Snapshot& snapshot, int seat) {
    const auto found = std::ranges::find(snapshot.discs, seat, &game::DiscState::seat);
    return found == snapshot.discs.end() ? nullptr : &*found;
}

[[nodiscard]] inline const arena::Paddle* find_paddle(const arena::Arena& arena, int seat) {
    return item_at(arena.paddles, seat);
}

// On that seat's paddle or, with no seat, on the whole game.
[[nodiscard]] inline bool effect_runs(const arena::Arena& arena, const game::Snapshot& snapshot, arena::Effect effect,
                                      std::optional<int> seat = {}) {
    return std::ranges::any_of(snapshot.effects, [&](const game::EffectState& running) {
        const arena::Bonus* bonus = item_at(arena.bonuses, running.bonus);
        return running.seat == seat && bonus != nullptr && bonus->effect == effect;
    });
}

using game::find_by_id;
using physics::rect_of;

[[nodiscard]] physics::Vec2 position_of(const auto& body) { return {body.x, body.y}; }
[[nodiscard]] physics::Vec2 velocity_of(const auto& body) { return {body.vx, body.vy}; }
[[nodiscard]] inline bool is_still(const game::BallState& ball) { return ball.vx == 0 && ball.vy == 0; }

// Of the seat's paddle or disc.
[[nodiscard]] inline std::optional<physics::Vec2> centre_of_seat(const game::Snapshot& snapshot,
                                                                 std::optional<int> seat) {
    if (const game::PaddleState* paddle = find_paddle(snapshot, seat.value_or(-1))) return rect_of(*paddle).centre();
    const game::DiscState* disc = find_disc(snapshot, seat.value_or(-1));
    return disc != nullptr ? std::optional{position_of(*disc)} : std::nullopt;
}

}  // namespace carom::client
