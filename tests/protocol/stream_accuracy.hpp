#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "shared/game/snapshot.hpp"

namespace carom::protocol {

// What in a decoded snapshot is further from the truth than docs/protocol.md promises. Empty if nothing is.
[[nodiscard]] inline std::string_view inaccuracy_of(game::Snapshot decoded, const game::Snapshot& truth) {
    constexpr double rounding = 1e-6;
    const auto forgive = [](double& value, double exact, double tolerance) {
        if (std::abs(value - exact) <= tolerance + rounding) value = exact;
    };
    const auto forgive_list = [&](auto& items, const auto& exact_items, double tolerance_px, auto forgive_more) {
        for (std::size_t index = 0; index < std::min(items.size(), exact_items.size()); ++index) {
            forgive(items[index].x, exact_items[index].x, tolerance_px);
            forgive(items[index].y, exact_items[index].y, tolerance_px);
            forgive_more(items[index], exact_items[index]);
        }
        return items == exact_items;
    };
    const auto motion = [&](game::BallState& ball, const game::BallState& exact) {
        forgive(ball.vx, exact.vx, truth.paddles.empty() ? 4 : 1.0 / 64);
        forgive(ball.vy, exact.vy, truth.paddles.empty() ? 4 : 1.0 / 64);
        forgive(ball.radius, exact.radius, 0.001);
    };
    const auto size = [&](auto& rectangle, const auto& exact) {
        forgive(rectangle.width, exact.width, 1.0 / 32);
        forgive(rectangle.height, exact.height, 1.0 / 32);
    };
    const auto nothing = [](auto&, const auto&) {};

    if (!forgive_list(decoded.balls, truth.balls, 1.0 / 8, motion)) return "balls";
    if (!forgive_list(decoded.paddles, truth.paddles, 1.0 / 32, size)) return "paddles";
    if (!forgive_list(decoded.bricks, truth.bricks, 1.0 / 32, size)) return "bricks";
    if (!forgive_list(decoded.drops, truth.drops, 1.0 / 32, nothing)) return "drops";
    if (!forgive_list(decoded.shots, truth.shots, 1.0 / 32, nothing)) return "shots";
    return decoded == truth ? "" : "tick, status or effects";
}

}  // namespace carom::protocol
