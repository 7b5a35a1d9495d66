#pragma once

#include <optional>

#include "shared/game/court.hpp"

// The timed effects that are running.
namespace carom::game {

// The bonus behind the effect if it is running, else null. An effect on a paddle needs its seat.
[[nodiscard]] inline const arena::Bonus* running(const Court& court, arena::Effect effect, int seat = nobody) {
    for (const RunningEffect& each : court.bonuses.effects) {
        const arena::Bonus& bonus = court.arena->bonuses[each.bonus];
        if (bonus.effect == effect && each.seat == seat) return &bonus;
    }
    return nullptr;
}

// The speed at which a slow or a fast ball is held.
[[nodiscard]] std::optional<double> forced_ball_speed(const Court& court);

void start_effect(Court& court, int bonus, int seat);
// Ends those that have no time left then.
void add_time_to_effects(Court& court, int ticks);
void end_effects(Court& court);

}  // namespace carom::game
