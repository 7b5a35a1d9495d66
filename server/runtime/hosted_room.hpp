#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/net/event_loop.hpp"
#include "server/rooms/link.hpp"
#include "server/runtime/crowd.hpp"
#include "server/runtime/room_cost.hpp"

namespace carom::server {

class Downstream;
class Relay;
class Room;
class RoomSocket;
class RoomThread;
struct RelayPipe;
struct Services;

// A Room, or a Relay of one, with its connections. All of them live on one thread at a time, so they share nothing that
// needs a lock. Only `id`, `account`, `thread`, `has_ended`, `post` and `prepare_for` may be called from other threads.
class HostedRoom : public std::enable_shared_from_this<HostedRoom> {
public:
    // `on_failure` is called if an exception ends the room.
    HostedRoom(std::string id, RoomThread& thread, std::optional<RoomCharge> charge, Task on_failure);
    ~HostedRoom();
    [[nodiscard]] static std::shared_ptr<HostedRoom> start_relay(std::string id, RoomThread& thread,
                                                                 std::shared_ptr<RelayPipe> pipe,
                                                                 std::shared_ptr<Crowd> crowd);

    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] Account account() const { return account_; }
    [[nodiscard]] RoomThread& thread() const { return *thread_; }
    [[nodiscard]] bool has_ended() const { return has_ended_; }
    // Runs the task on whichever thread has the room by then.
    void post(Task task);
    // Call before posting the task that lays out a new arena: a large one needs another thread.
    void prepare_for(const RoomCharge& charge);
    void replace_charge(RoomCharge charge);

    // An exception in the action ends this room, and nothing else.
    void guard(const auto& action) {
        try {
            action();
        } catch (const std::exception& error) {
            fail(error);
        }
    }
    // Likewise, for work outside the room's ticks, whose CPU time it adds to theirs, and returns.
    Seconds work(const auto& action) {
        const Seconds start = thread_cpu_time();
        guard(action);
        const Seconds cpu = thread_cpu_time() - start;
        count_cpu(cpu);
        return cpu;
    }

    void open(RoomSpec spec, std::string_view checkpoint, std::shared_ptr<RoomListener> listener);
    void suspend(CloseCode code, std::string_view reason);
    void close(std::string_view reason);
    // `add` is for a new socket, and `adopt` for one that another has removed.
    void add(const std::shared_ptr<RoomSocket>& socket);
    void adopt(std::shared_ptr<RoomSocket> socket);
    void remove(RoomSocket& socket);
    // Serves the relay at the pipe's other end.
    void add_relay(const std::shared_ptr<RelayPipe>& pipe, const Services& services);
    // Null once the room is suspended or closed. Its connections take a moment longer to end.
    [[nodiscard]] Room* room() { return room_.get(); }
    [[nodiscard]] Relay* relay() { return relay_.get(); }
    // Needs one of those two.
    [[nodiscard]] Tick current_tick() const;

    [[nodiscard]] const std::shared_ptr<Crowd>& crowd();
    // Whether further spectators belong on the threads for crowds.
    [[nodiscard]] bool is_crowded() const;
    [[nodiscard]] bool is_for_a_crowd() const;
    // Whether it is for a crowd, and the room has more than that many connections on this server.
    [[nodiscard]] bool is_in_a_crowd_of_over(int connections) const;

    // For RoomThread.
    void prefetch() const;
    void advance(const EventLoop::DueTicks& due);
    void check_sessions(Clock::time_point now);
    void abandon_sessions();
    void move_to(RoomThread& thread);
    [[nodiscard]] Seconds take_cpu_between_ticks() { return std::exchange(cpu_between_ticks_, {}); }
    [[nodiscard]] bool is_large() const { return charge_ && charge_->is_large; }
    [[nodiscard]] int moves() const { return moves_; }
    [[nodiscard]] bool is_busy() const;
    [[nodiscard]] std::size_t connections() const { return sessions_.size(); }

private:
    void read_relay();
    void end_relay_if_idle(Clock::time_point now);
    void remove_sockets(const auto& is_chosen);
    void count_cpu(Seconds cpu);
    void fail(const std::exception& error);
    void end(CloseCode code, std::string_view reason);
    void run(const Task& task, RoomThread& thread);

    std::shared_ptr<RoomListener> listener_;
    std::unique_ptr<Room> room_;
    std::vector<std::shared_ptr<RoomSocket>> sessions_;
    std::unique_ptr<Relay> relay_;
    std::vector<std::shared_ptr<Downstream>> downstreams_;
    std::shared_ptr<Crowd> crowd_;
    std::atomic<RoomThread*> thread_;
    Seconds cpu_between_ticks_{};
    Clock::time_point checked_at_, used_at_ = Clock::now();
    std::optional<RoomCharge> charge_;  // Until the room ends. A relay has none.
    std::atomic<Account> account_;
    std::atomic<bool> has_ended_ = false;
    int moves_ = 0;
    Task on_failure_;
    const std::string id_;
};

}  // namespace carom::server
