#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/messages.hpp"
#include "server/rooms/link.hpp"
#include "server/rooms/room_records.hpp"

namespace carom::server {

using MemberId = std::int64_t;
using Refusal = std::optional<protocol::Error>;

// A close frame with code 1000 is `left`; any other end of a connection is `dropped`.
enum class Departure : std::uint8_t { left, dropped };

// One member, as a server's administrator sees them.
struct MemberListing {
    MemberId id = 0;
    std::string name;
    std::optional<int> seat;
    bool connected = true;
    bool bot = false;
    bool muted = false;
    std::string address;
    std::optional<std::string> player_id;
};

// Runs one room. It is handed messages and ticks, and never sees a socket or a clock. Use it from one thread.
// The caller tells the sender about each refusal that a call returns.
class Room {
public:
    Room(RoomSpec spec, RoomListener& listener);
    ~Room();

    // Call before anything else. A game under way comes back paused, and each seat is kept for 30 s from now.
    // On failure the room is as new, and the text says why.
    [[nodiscard]] tl::expected<void, std::string> restore(std::string_view checkpoint);

    // The link must live until `disconnect`, or until the room closes it. The caller closes a refused one.
    [[nodiscard]] tl::expected<MemberId, protocol::Error> join(Link& link, const protocol::Join& request,
                                                               const Admission& admission);
    void disconnect(MemberId member, Departure departure);
    [[nodiscard]] Refusal receive(MemberId member, const protocol::ClientMessage& message);
    // `set_arena` takes two steps, since finding or reading an arena belongs on another thread. `receive` only checks
    // that the sender may; the caller then resolves the arena and hands it over here.
    [[nodiscard]] Refusal change_arena(MemberId member, ArenaChoice arena);

    // Call 60 times a second for as long as `needs_ticks`.
    void tick();
    [[nodiscard]] bool needs_ticks() const;

    // Saves the room as it stands and closes every link, keeping the seats. Destroy the room afterwards.
    void suspend(CloseCode code, std::string_view reason);
    // Ends any game, and sends everyone away with `room_closed`.
    void close(std::string_view reason);

    // For the server's administrator.
    [[nodiscard]] std::vector<MemberListing> members() const;
    [[nodiscard]] Refusal expel(MemberId member, const protocol::Error& why);
    [[nodiscard]] Refusal mute(MemberId member, bool muted);
    void allow(std::optional<bool> chat, std::optional<bool> spawn);
    void announce(std::string_view text);

    [[nodiscard]] const std::string& id() const;
    [[nodiscard]] RoomSummary summary() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace carom::server
