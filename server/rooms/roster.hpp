#pragma once

#include <vector>

#include "protocol/admin.hpp"
#include "server/rooms/room_state.hpp"

// A room as its members, the lobby and the server's administrator see it.
namespace carom::server {

// Its arena is left empty.
[[nodiscard]] protocol::Welcome welcome_for(const RoomState& room, MemberId id);
[[nodiscard]] protocol::Roster roster_of(const RoomState& room);
[[nodiscard]] RoomSummary summary_of(const RoomState& room);
[[nodiscard]] protocol::MemberInfo member_info(const RoomState& room, const Member& member);

}  // namespace carom::server
