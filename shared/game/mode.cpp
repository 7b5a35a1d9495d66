#include "shared/game/mode.hpp"

#include <algorithm>

namespace carom::game {

const ModeEntry& find_mode(std::string_view name) {
    const auto found = std::ranges::find(modes(), name, [](const ModeEntry& entry) { return entry.defaults.name; });
    return found == modes().end() ? modes().front() : *found;
}

Vec2 Mode::serve_velocity(Court& court, int seat) const {
    const arena::Ball& first = court.arena->balls.front();
    if (first.vx != 0 || first.vy != 0) return {first.vx, first.vy};
    constexpr double slant_degrees = 30;
    return turned(to_vec2(inward(court.arena->paddles[seat].side)), slant_degrees) * court.serve_speed;
}

}  // namespace carom::game
