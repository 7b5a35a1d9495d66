#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "shared/game/court.hpp"
#include "shared/game/game.hpp"

namespace carom::game {

// Makes each spawner's first balls.
void start_spawners(Court& court);

[[nodiscard]] tl::expected<void, std::string> add_visitor_ball(Court& court, std::optional<Fling> fling);

// After the world's step: balls are made and expire, energy is eased back, and stillness is timed.
void step_spawning(Court& court);

}  // namespace carom::game
