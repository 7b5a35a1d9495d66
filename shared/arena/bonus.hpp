#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom::arena {

using Color = std::uint32_t;  // 0xRRGGBB

// A falling bonus is a rectangle of this size, and a gun's shot a square; a snapshot gives their centres.
constexpr double drop_width_px = 36;
constexpr double drop_height_px = 16;
constexpr double shot_size_px = 6;

enum class Effect : std::uint8_t {
    // At once.
    points,
    resize_paddle,
    extra_life,
    extra_ball,
    extend_effects,
    end_effects,
    random,
    joker,
    // For a time, on the paddle that caught it.
    sticky_paddle,
    gun,
    frozen_paddle,
    ghost_paddle,
    attract_helpful,
    attract_harmful,
    // For a time, on the whole game.
    gold_rush,
    energy_ball,
    explosive_ball,
    weak_ball,
    slow_ball,
    fast_ball,
    chaos,
    floor,
    darkness,
};

enum class BonusKind : std::uint8_t { helpful, harmful, neutral };

struct Bonus {
    std::string name;
    std::string label;  // Derived. A few characters, drawn on it as it falls.
    Effect effect = Effect::points;
    BonusKind kind = BonusKind::helpful;
    Color color = 0x3cb371;
    double amount = 0;
    double seconds = 0;
    double fall_speed = 50;
    std::optional<std::string> drops;  // For `gold_rush`: the bonus that plain bricks drop meanwhile.

    bool operator==(const Bonus&) const = default;
};

[[nodiscard]] constexpr bool is_timed(Effect effect) { return effect >= Effect::sticky_paddle; }
[[nodiscard]] constexpr bool is_on_paddle(Effect effect) { return is_timed(effect) && effect < Effect::gold_rush; }

// The bonuses that an arena may name without describing them.
[[nodiscard]] std::span<const Bonus> standard_bonuses();

// The place of the bonus called `name` among `bonuses`.
[[nodiscard]] std::optional<int> find_bonus(std::span<const Bonus> bonuses, std::string_view name);

}  // namespace carom::arena
