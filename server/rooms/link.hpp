#pragma once

#include <cstdint>
#include <string_view>

#include "protocol/server_messages.hpp"
#include "server/rooms/frame.hpp"

namespace carom::server {

class Feed;

enum class Encoding : std::uint8_t { json, binary };

// WebSocket close codes. A client comes back after all but `refused`.
enum class CloseCode : std::uint16_t { going_away = 1001, refused = 1008, failed = 1011, moved = 1012 };

// One connection, as a room sees it. No call may reach back into the room before it returns.
class Link {
public:
    virtual ~Link() = default;

    [[nodiscard]] virtual Encoding encoding() const = 0;
    // While earlier frames are still unsent, the room skips snapshots and rosters, and later sends current ones.
    [[nodiscard]] virtual bool backed_up() const = 0;
    virtual void send(const SharedFrame& frame) = 0;
    // Closes after the frames already sent. The room has forgotten the link: pass it nothing more from this connection.
    virtual void close(CloseCode code, std::string_view reason) = 0;

    // Such a link is sent only what is for its member alone. Its relay is sent the rest.
    [[nodiscard]] virtual bool is_relayed() const { return false; }
    virtual void welcome(const protocol::Welcome& message) {
        send(text_frame(protocol::write_server_message(message)));
    }
};

// A relay, as a room sees it: it holds the connections of many members, and is sent once what they all get.
class RelayLink {
public:
    virtual ~RelayLink() = default;

    // The relay welcomes its spectators with this, and from now on puts the arena into its members' welcomes.
    virtual void show_level(const protocol::Welcome& welcome, std::string_view json_arena,
                            std::string_view binary_arena) = 0;
    virtual void broadcast(const SharedFrame& frame) = 0;
    virtual void send_snapshot(Feed& feed) = 0;

    bool needs_roster = false;
};

}  // namespace carom::server
