#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <mutex>
#include <string>
#include <string_view>

#include "server/net/event_loop.hpp"
#include "server/rooms/link.hpp"

// What a room and one of its relays say to each other. It is the same bytes between two threads and between two
// servers.
namespace carom::server {

// The WebSocket subprotocol between servers. Change it when the records change.
constexpr std::string_view relay_subprotocol = "carom.relay.1";

struct RelayRecord {
    enum class Kind : std::uint8_t {
        end,  // Either way. `detail` is a CloseCode, and `bytes` the reason.

        // To the room.
        join,   // `detail` is an Encoding, and `bytes` the address, a line break and the message.
        text,   // A member's message.
        input,  // Likewise, in binary.
        leave,  // `detail` is a Departure.
        want_keyframe,

        // To the relay.
        arena,    // `detail` is an Encoding.
        welcome,  // Without its arena.
        message,
        refusal,    // `detail` is an ErrorCode, and `bytes` its message.
        dismissal,  // The same, and the connection ends.
        close,      // As for `end`.
        roster,
        delta,
        keyframe,
        json,
        snapshot,  // `number` is its tick. It follows those of the three forms above that the relay needs.
    };
    static constexpr std::int64_t everybody = 0;

    Kind kind = Kind::end;
    std::int64_t number = everybody;  // Of the connection, as the relay counts them.
    int detail = 0;
    std::string_view bytes;

    void append_to(std::string& records) const;
    // Takes one from the front. What cannot be read is an `end`.
    [[nodiscard]] static RelayRecord take(std::string_view& records);
};

// Records on their way to one reader. Safe to call from any thread.
class Mailbox {
public:
    void put(std::initializer_list<RelayRecord> records);
    void put_bytes(std::string_view records);
    [[nodiscard]] std::string take();
    // How long the oldest record has waited.
    [[nodiscard]] Seconds delay() const;
    // `wake` is called at once, and then each time that the mailbox stops being empty. It must only post a task.
    void set_reader(Task wake);

private:
    mutable std::mutex mutex_;
    std::string records_;
    Clock::time_point filled_at_;
    Task wake_;
};

struct RelayPipe {
    // Past this, a reader counts as behind: the room skips snapshots for it, and a socket that feeds it is left unread.
    static constexpr Seconds longest_delay{0.5};

    // Tells both ends. The relay closes its connections with this code, and the room drops their members.
    void end(CloseCode code, std::string_view reason);

    Mailbox to_room, to_relay;
    std::atomic<bool> has_ended = false;
};

}  // namespace carom::server
