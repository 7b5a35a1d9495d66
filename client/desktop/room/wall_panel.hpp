#pragma once

#include "client/desktop/room/invitation.hpp"
#include "client/view/room_controls.hpp"

namespace carom::desktop {

// Beside the game on a wall screen: the way in, the players, the queue and the standings. Takes its width off `page`.
void draw_wall_panel(const view::RoomControls& controls, const protocol::RoomInfo& room, WayIn& way_in, Box& page);

}  // namespace carom::desktop
