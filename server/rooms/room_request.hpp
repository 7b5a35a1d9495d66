#pragma once

#include "protocol/api.hpp"
#include "server/rooms/room_records.hpp"
#include "shared/game/rules.hpp"

namespace carom::server {

// If that changes the game, the arena is no longer the server's own, and so is not ranked. It copies each level that
// changes, so keep it off the room threads.
[[nodiscard]] ArenaChoice with_rules(const ArenaChoice& arena, const game::Rules& rules);

[[nodiscard]] std::string default_room_name(const ArenaChoice& arena);

// The room that a request asks for, but for its id and its password. `arena` is the one that it names.
[[nodiscard]] protocol::Result<RoomSpec> spec_for(const protocol::CreateRoom& request, const ArenaChoice& arena);

}  // namespace carom::server
