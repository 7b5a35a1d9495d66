#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "server/net/event_loop.hpp"

namespace carom::server {

class HostedRoom;

// Steps the rooms that have someone in them, and measures what each costs. With none, its timer stops.
//
// A room whose ticks would hold up its neighbours is moved to a low-priority thread for heavy rooms, where the kernel
// gives it what the others leave. It comes back when it is light again.
class RoomThread {
public:
    enum class Purpose : bool { ordinary_rooms, heavy_rooms };
    // Chooses among the threads of the other purpose.
    using Destination = std::function<RoomThread&()>;

    RoomThread(Purpose purpose, Destination other_thread);

    [[nodiscard]] EventLoop& loop() { return loop_; }
    // Ends the thread, and with it the connections that are left.
    void stop();
    // On this thread only.
    void activate(std::shared_ptr<HostedRoom> room);

    // The share of its time that the thread has lately been working.
    std::atomic<double> load = 0;
    std::atomic<int> room_count = 0;
    std::atomic<int> connection_count = 0;

private:
    struct Active {
        std::shared_ptr<HostedRoom> room;
        double tick_cost_s = 0;  // A moving average.
        int age = 0;             // In ticks.
        Clock::time_point next_check;
    };

    [[nodiscard]] bool tick(const EventLoop::Beat& beat);
    void step_rooms(const EventLoop::Beat& beat);
    void check_sessions();
    void measure_load(bool skipped);
    void move_misplaced_room();

    Purpose purpose_;
    Destination other_thread_;
    std::vector<Active> active_;
    std::unordered_set<const HostedRoom*> is_active_;

    Clock::time_point measured_at_;
    double measured_cpu_s_ = 0;
    bool fell_behind_ = false;

    EventLoop loop_;
};

}  // namespace carom::server
