#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "protocol/client_messages.hpp"
#include "server/rooms/feed.hpp"
#include "server/rooms/link.hpp"
#include "server/rooms/room_state.hpp"

namespace carom::server {

// A close frame with code 1000 is `left`; any other end of a connection is `dropped`.
enum class Departure : std::uint8_t { left, dropped };

[[nodiscard]] inline protocol::Error not_joined() {
    return {protocol::ErrorCode::forbidden, "The first message must be `join`."};
}

// Runs one room: it applies each event to the room's state, and then tells the members and the listener what has
// changed. It never sees a socket or a clock. Use it from one thread.
// The caller tells the sender about each refusal that a call returns.
class Room {
public:
    Room(RoomSpec spec, RoomListener& listener);

    // Call before anything else. A game under way comes back paused. On failure the text says why, and a room with
    // seats lets nobody in and saves nothing, so that the checkpoint is still there for a version that can read it.
    [[nodiscard]] tl::expected<void, std::string> restore(std::string_view checkpoint);

    // The link must live until `disconnect`, or until the room closes it. The caller closes a refused one.
    [[nodiscard]] protocol::Result<MemberId> join(Link& link, const protocol::Join& request,
                                                  const Admission& admission);
    void disconnect(MemberId id, Departure departure);
    [[nodiscard]] Refusal receive(MemberId id, const protocol::ClientMessage& message);
    // Finding an arena, changing its rules and hashing a password belong on another thread. For those requests
    // `receive` only checks that the sender may; the caller then does the slow work and hands the outcome over here.
    [[nodiscard]] Refusal change_arena(MemberId id, ArenaChoice arena);
    [[nodiscard]] Refusal change_password(MemberId id, std::optional<RoomPassword> password);
    // Add a relay before any of its links joins. It must live until it is removed, or the room is destroyed.
    void add_relay(RelayLink& relay);
    void remove_relay(RelayLink& relay) { state_.audience.remove_relay(relay); }

    // Call 60 times a second for as long as `needs_ticks`.
    void tick();
    void prefetch() const;
    [[nodiscard]] bool needs_ticks() const { return has_connections() || state_.seating.absent_members() > 0; }
    // Without any, its timers run but its tick stands still.
    [[nodiscard]] bool has_connections() const { return state_.audience.connections() > 0; }

    // Saves the room as it stands and closes every link, keeping the seats. Destroy the room afterwards.
    void suspend(CloseCode code, std::string_view reason);
    // Ends any game, and sends everyone away with `room_closed`.
    void close(std::string_view reason);

    // For the server's administrator: applies one of the rules of moderation.hpp.
    [[nodiscard]] Refusal moderate(const std::function<Refusal(RoomState&)>& rule);
    void announce(std::string_view text) const;

    [[nodiscard]] const RoomState& state() const { return state_; }
    [[nodiscard]] const std::string& id() const { return state_.spec.id; }
    [[nodiscard]] RoomSummary summary() const;
    [[nodiscard]] bool is_seated(MemberId id) const { return state_.seating.seat_of(id) != nullptr; }
    // The last tick stepped.
    [[nodiscard]] Tick current_tick() const { return state_.tick; }

private:
    void settle();
    void send_welcomes(std::set<MemberId> ids);
    void broadcast_state();
    void save(std::unique_ptr<ConcludedMatch> concluded);
    void show_level();
    void show_level_to(RelayLink& relay);

    RoomState state_;
    Feed feed_;
    Tick next_roster_tick_ = 0;
    Tick save_phase_;  // Rooms that start together should not save together.
    bool roster_is_stale_ = false;
    bool unreadable_ = false;
    const arena::Arena* shown_level_ = nullptr;

    RoomSummary reported_;
    RoomListener& listener_;
};

}  // namespace carom::server
