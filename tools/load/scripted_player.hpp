#pragma once

#include <memory>
#include <optional>

#include "protocol/client_messages.hpp"
#include "shared/arena/arena.hpp"
#include "shared/game/snapshot.hpp"
#include "tools/load/tally.hpp"

namespace carom::tools {

// Plays a seat in a load test, and times its moves from the input to the first snapshot that shows them.
class ScriptedPlayer {
public:
    // Null if the arena has no such seat.
    [[nodiscard]] static std::unique_ptr<ScriptedPlayer> make(const arena::Arena& arena, int seat);
    virtual ~ScriptedPlayer() = default;

    // Gives a delay, if this snapshot completes one.
    [[nodiscard]] virtual std::optional<Clock::duration> see(const game::Snapshot& snapshot, Clock::time_point now) = 0;
    [[nodiscard]] virtual protocol::Input steer(Clock::time_point now) = 0;
};

}  // namespace carom::tools
