#pragma once

#include "client/desktop/devices/speaker.hpp"
#include "client/desktop/field/field_painter.hpp"
#include "client/desktop/field/particles.hpp"
#include "protocol/server_messages.hpp"

namespace carom::desktop {

// One moment of a room or a replay.
struct Scene {
    const arena::Arena& arena;
    const client::Frame& frame;
    const protocol::Roster& roster;
    std::optional<int> own_seat;

    [[nodiscard]] const game::Snapshot& state() const { return frame.state; }
    [[nodiscard]] const protocol::RosterPlayer* player(int seat) const;
};

// Draws a scene's field, with its sparks and everything written on it, and its scoreboard.
class Stage {
public:
    Viewport draw(const Scene& scene, Box space, float elapsed_s, bool reduce_motion);

private:
    Particles particles_;
};

void play_sounds(const Scene& scene, Speaker& speaker, int volume);

}  // namespace carom::desktop
