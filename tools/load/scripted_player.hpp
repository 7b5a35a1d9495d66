#pragma once

#include <optional>

#include "protocol/client_messages.hpp"
#include "shared/arena/arena.hpp"
#include "shared/game/snapshot.hpp"
#include "tools/load/tally.hpp"

namespace carom::tools {

// Follows the ball in jerks, taking new aim a few times a second. Each time that a resting paddle is sent somewhere
// new, the first snapshot in which it has moved gives the delay from input to snapshot.
class ScriptedPlayer {
public:
    ScriptedPlayer(int seat, const arena::Paddle& paddle);

    // Gives a delay, if this snapshot completes one.
    [[nodiscard]] std::optional<Clock::duration> see(const game::Snapshot& snapshot, Clock::time_point now);
    [[nodiscard]] protocol::Input steer(Clock::time_point now);

private:
    int seat_;
    bool horizontal_;
    arena::Range reach_px_;  // Of the paddle's centre.
    game::Phase phase_ = game::Phase::waiting;
    double ball_px_ = 0, paddle_px_ = 0, aim_px_ = 0;
    double offset_px_ = 10;  // Changes side with each aim, so that there is somewhere new to go while the ball waits.
    Clock::time_point next_aim_at_;
    std::optional<Clock::time_point> sent_at_;
};

}  // namespace carom::tools
