#pragma once

#include "client/desktop/room/room_context.hpp"

namespace carom::desktop {

// Who plays, queues and watches. The host clicks a name to mute or kick. Takes its height off the top of `column`.
void draw_people(const RoomContext& room, Box& column);

}  // namespace carom::desktop
