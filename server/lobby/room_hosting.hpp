#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "server/rooms/link.hpp"
#include "server/rooms/room_records.hpp"

namespace carom::server {

// The threads that run this server's rooms, as the lobby drives them. Calls come from any thread but those, and calls
// about one room take effect in the order in which they were made.
class RoomHosting {
public:
    virtual ~RoomHosting() = default;

    // Makes the Room, restores it if there is a checkpoint, and gives the listener its first summary. Need not wait for
    // that, but connections can be routed to the room as soon as it returns. The listener is kept as long as the Room.
    virtual void start(RoomSpec spec, std::string checkpoint, std::shared_ptr<RoomListener> listener) = 0;
    // Returns once each room has been through Room::suspend and is gone. Unknown ids are ignored.
    virtual void suspend(std::span<const std::string> room_ids, CloseCode code, std::string_view reason) = 0;
    // Likewise, through Room::close.
    virtual void close(const std::string& room_id, std::string_view reason) = 0;

    // False while one more room would slow the running ones.
    [[nodiscard]] virtual bool has_room_to_spare() const = 0;
};

}  // namespace carom::server
