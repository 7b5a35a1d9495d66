#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/game/snapshot.hpp"

namespace carom::client {

enum class EventKind : std::uint8_t {
    paddle_hit,    // `seat` returned a ball.
    bounce,        // A ball turned on a wall, a block or a brick.
    brick_hit,     // A brick took a hit and still stands.
    brick_broken,  // A brick is gone.
    goal,          // `seat` scored in a game that has sides.
    life_lost,
    bonus_caught,  // `seat` caught a drop of the kind `bonus`.
    countdown,     // The countdown shows a new number.
    started,
    finished,
};

// Something worth a sound or a few particles, and where on the field it happened.
struct Event {
    EventKind kind = EventKind::bounce;
    double x = 0, y = 0;
    std::optional<int> seat;
    std::uint32_t color = 0;  // Of the brick or the ball.
    int bonus = 0;
};

// What to draw now.
struct Frame {
    game::Snapshot state;
    std::vector<Event> events;  // Each is in one frame only.
};

}  // namespace carom::client
