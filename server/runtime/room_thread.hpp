#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "server/net/event_loop.hpp"
#include "server/runtime/room_cost.hpp"
#include "shared/rate_limiter.hpp"

namespace carom::server {

class HostedRoom;

// Steps the rooms that have someone in them, and measures what each costs. With none, its timer stops.
//
// A room that would hold up its neighbours, alone or with the others of its address, is moved to a low-priority thread
// for heavy rooms, where the kernel gives it what the others leave. It comes back when it is light again.
// A thread for crowds has only relays, and a priority between the two.
class RoomThread {
public:
    enum class Purpose : std::uint8_t { ordinary_rooms, heavy_rooms, crowds };
    // Chooses a heavy thread for an ordinary one, and the reverse.
    using Destination = std::function<RoomThread&(Account)>;

    RoomThread(Purpose purpose, Destination other_thread);

    [[nodiscard]] EventLoop& loop() { return loop_; }
    // Ends the thread, and with it the connections that are left.
    void stop();
    // These five on this thread only.
    void activate(std::shared_ptr<HostedRoom> room);
    // To the account's thread for heavy rooms, unless this is such a thread.
    void move_aside(HostedRoom& room, Account account);
    // An account that has had more than its share of the thread gets no more of it, and its rooms move aside.
    void charge(Account account, double cpu_s);
    [[nodiscard]] bool is_overdrawn(Account account) const;
    // For opening rooms and letting people in, which passes, and so is no reason to refuse the next room.
    void leave_out_of_load(Seconds cpu) { measured_cpu_ += cpu; }

    // Asks the thread for a sign of life, unless it still owes one.
    void probe(Clock::time_point now);
    [[nodiscard]] bool is_stuck(Clock::time_point now) const;
    [[nodiscard]] Purpose purpose() const { return purpose_; }

    // The share of its time that the thread has lately been working.
    std::atomic<double> load = 0;
    std::atomic<int> room_count = 0;
    std::atomic<int> connection_count = 0;

private:
    struct Active {
        std::shared_ptr<HostedRoom> room;
        double tick_cost_s = 0;  // A moving average.
        Tick age = 0;
        bool is_overdrawn = false;
        Clock::time_point next_check;
    };

    [[nodiscard]] bool tick(const EventLoop::DueTicks& due);
    void step_rooms(const EventLoop::DueTicks& due);
    void check_sessions();
    void measure_load(bool skipped);
    void move_heavy_rooms_aside();
    void move_light_room_back();
    void move(HostedRoom& room, RoomThread& destination);

    Purpose purpose_;
    Destination other_thread_;
    std::vector<Active> active_;
    std::unordered_set<const HostedRoom*> is_active_;
    std::unordered_map<Account, RateLimiter> account_cpu_;  // In seconds.

    Clock::time_point measured_at_;
    Seconds measured_cpu_{};
    bool fell_behind_ = false;
    std::atomic<Clock::time_point> probed_at_ = Clock::time_point::max();

    EventLoop loop_;
};

}  // namespace carom::server
