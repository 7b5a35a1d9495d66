#pragma once

#include "server/rooms/link.hpp"
#include "server/rooms/room.hpp"

namespace carom::server {

// Someone's connection, whether its socket is on the room's thread or at a relay.
class Peer : public Link {
public:
    // Tells the peer, and sends it away if refusals have become a flood.
    virtual void refuse(const protocol::Error& error) = 0;
    virtual void send_away(const protocol::Error& error) = 0;
    // Messages wait from `hold` until `release`.
    virtual void hold() = 0;
    virtual void release() = 0;
    [[nodiscard]] virtual bool is_open() const = 0;
};

}  // namespace carom::server
