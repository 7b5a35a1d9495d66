#pragma once

#include "client/desktop/room/room_context.hpp"

namespace carom::desktop {

// Moves one's own paddle along its rail, by whichever of the mouse and the keys was used last.
void steer(client::RoomSession& session, const Controls& controls, const Viewport& viewport);

// A drag on the field throws a ball from where it began, the way it went.
class FlingGesture {
public:
    void frame(const RoomContext& room, const Viewport& viewport);

private:
    std::optional<Point> start_;
};

}  // namespace carom::desktop
