#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/rooms/frame.hpp"

namespace carom::server {

enum class Encoding : std::uint8_t { json, binary };

// WebSocket close codes. A client comes back after `going_away` and `moved`, but not after `refused`.
enum class CloseCode : std::uint16_t { going_away = 1001, refused = 1008, moved = 1012 };

// One connection, as a room sees it. No call may reach back into the room before it returns.
class Link {
public:
    virtual ~Link() = default;

    [[nodiscard]] virtual Encoding encoding() const = 0;
    // While earlier frames are still unsent, the room skips snapshots and rosters, and later sends current ones.
    [[nodiscard]] virtual bool backed_up() const = 0;
    virtual void send(const SharedFrame& frame) = 0;
    // Closes after the frames already sent. The room has forgotten the link, and ignores its member id from now on.
    virtual void close(CloseCode code, std::string_view reason) = 0;
};

// What the lobby found out about a `join`, off the room's thread.
struct Admission {
    bool password_ok = true;  // Also true in a room that has none. A valid token needs no password.
    bool has_host_key = false;
    std::optional<std::string> player_id;  // Set when the join's key owns its name.
    bool name_taken = false;               // The name is another key's, so this person's games do not count.
    std::string address;                   // For bans. Never shown to other members.
};

}  // namespace carom::server
