#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/rooms/room.hpp"
#include "server/runtime/relay_pipe.hpp"
#include "shared/rate_limiter.hpp"

namespace carom::server {

class HostedRoom;
class Session;

// Stands in for a room that runs on another thread or server. It is sent each snapshot, roster and line of chat once,
// hands them to its sessions, and answers their pings. Everything else it passes to the room, which keeps the members
// and makes every decision.
class Relay {
public:
    struct Ending {
        CloseCode code;
        std::string reason;
    };

    static constexpr std::size_t largest_message_bytes = std::size_t{64} << 10;
    [[nodiscard]] static protocol::Error too_large();

    Relay(std::shared_ptr<RelayPipe> pipe, HostedRoom& hosted) : pipe_(std::move(pipe)), hosted_(hosted) {}
    ~Relay() { pipe_->to_relay.set_reader(nullptr); }

    // Gives the connection's number. The session must live until it leaves, or is closed or sent away.
    [[nodiscard]] protocol::Result<std::int64_t> join(Session& session, const protocol::Join& request,
                                                      const std::string& address);
    void receive(std::int64_t number, const protocol::ClientMessage& message);
    void leave(std::int64_t number, Departure departure);
    // Acts on what the room has sent, and says if the pipe has ended.
    [[nodiscard]] std::optional<Ending> read();

    [[nodiscard]] bool is_seated(std::int64_t number) { return find(number)->is_seated; }
    [[nodiscard]] RelayPipe& pipe() const { return *pipe_; }
    // Of the last snapshot.
    [[nodiscard]] Tick current_tick() const { return tick_; }

private:
    static constexpr int snapshots_per_bundle = 5;

    // What everybody is sent: a message, or a snapshot in some of its forms.
    struct Entry {
        SharedFrame message, delta, keyframe, json;
    };
    struct Watcher {
        Session* session = nullptr;
        MemberId id = 0;  // 0 until the welcome.
        std::int64_t next_entry = 0;
        Tick served_at = 0;
        int rosters_seen = 0;
        bool needs_keyframe = true;
        bool is_seated = false;
        bool awaits_room = false;  // It has sent the room something since its last ping.

        // Null unless the entry is a snapshot that it can read.
        [[nodiscard]] const SharedFrame& snapshot_in(const Entry& entry) const;
    };
    // Those who are written to after the same snapshot of every five.
    struct Turn {
        std::map<std::int64_t, Watcher> watchers;
        std::int64_t next_entry = 0;
        bool is_due = false;
    };

    void act_on(const RelayRecord& record);
    void act_for(Watcher& watcher, const RelayRecord& record);
    void take_welcome(std::int64_t number, const protocol::Welcome& message);
    void welcome_spectators(protocol::Welcome message);
    void send_welcome(Watcher& watcher, protocol::Welcome message);
    void write_due_turns();
    void catch_up(Watcher& watcher, const SharedFrame& last = nullptr);
    void ask_for_keyframe();
    void pass_on_joins();
    void forget(std::int64_t number);
    [[nodiscard]] Turn& turn_of(std::int64_t number) { return turns_.at(number % snapshots_per_bundle); }
    [[nodiscard]] Watcher* find(std::int64_t number);
    [[nodiscard]] std::int64_t log_end() const { return log_start_ + std::ssize(log_); }

    std::shared_ptr<RelayPipe> pipe_;
    HostedRoom& hosted_;
    std::array<Turn, snapshots_per_bundle> turns_;
    std::int64_t last_number_ = 0;

    std::map<std::int64_t, std::string> waiting_joins_;
    std::set<std::int64_t> unanswered_joins_;
    RateLimiter passed_on_;

    std::array<std::string, 2> arenas_;  // By encoding.
    std::deque<Entry> log_;              // What some turn has yet to write.
    std::int64_t log_start_ = 0;
    Entry coming_;
    Tick tick_ = 0;
    Tick next_keyframe_request_ = 0;
    SharedFrame roster_;
    int rosters_ = 0;
};

}  // namespace carom::server
