#include "server/runtime/room_thread.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <ctime>

#include "server/runtime/hosted_room.hpp"
#include "server/telemetry/metrics.hpp"
#include "shared/prefetch.hpp"

namespace carom::server {
namespace {

// A room is moved away at the first cost, or at the second if its thread is saturated, and comes back under the third.
constexpr double heavy_tick_s = 0.006;
constexpr double notable_tick_s = 0.001;
constexpr double light_tick_s = 0.0005;
constexpr double saturated_load = 0.95;
constexpr double cost_smoothing = 1.0 / 8;
constexpr int ticks_before_moving_back = 2 * ticks_per_s;
constexpr int heavy_niceness = 10;

// Below this, waking for each message costs little and answers it sooner.
constexpr int events_worth_batching = 32;
constexpr std::chrono::milliseconds session_check_period{190};
constexpr Seconds load_window{0.2};
// A thread that falls behind while it works this much is short of CPU. One that works less was merely interrupted.
constexpr double least_load_of_a_starved_thread = 0.25;

double thread_cpu_s() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

EventLoop::Settings loop_settings(RoomThread::Purpose purpose) {
    const bool heavy = purpose == RoomThread::Purpose::heavy_rooms;
    return {.name = heavy ? "carom-heavy" : "carom-rooms",
            .niceness = heavy ? heavy_niceness : 0,
            .events_worth_batching = events_worth_batching};
}

}  // namespace

RoomThread::RoomThread(Purpose purpose, Destination other_thread)
    : purpose_(purpose),
      other_thread_(std::move(other_thread)),
      loop_(loop_settings(purpose), [this](const EventLoop::Beat& beat) { return tick(beat); }) {}

void RoomThread::stop() {
    loop_.stop();
    for (const Active& active : active_) active.room->abandon_sessions();
    active_.clear();
}

void RoomThread::activate(std::shared_ptr<HostedRoom> room) {
    if (!is_active_.insert(room.get()).second) return;
    if (active_.empty()) {
        measured_at_ = Clock::now();
        measured_cpu_s_ = thread_cpu_s();
    }
    active_.push_back({std::move(room)});
    loop_.start_ticking();
}

bool RoomThread::tick(const EventLoop::Beat& beat) {
    step_rooms(beat);
    check_sessions();
    metrics::observe_tick(Seconds{Clock::now() - loop_.now()}.count() / beat.length(), beat.skipped);
    measure_load(beat.skipped);
    move_misplaced_room();
    if (active_.empty()) {
        load = 0;
        connection_count = 0;
    }
    const Traffic traffic = std::exchange(loop_.traffic(), {});
    metrics::count_bytes(traffic.received_bytes, traffic.sent_bytes);
    return !active_.empty();
}

// The wall clock is nearly free to read, but it also runs while the thread is preempted. So the CPU clock, a system
// call, is consulted whenever a room seems slow.
void RoomThread::step_rooms(const EventLoop::Beat& beat) {
    double cpu_s = thread_cpu_s();
    Clock::time_point start = Clock::now();
    for (std::size_t place = 0; place < active_.size(); ++place) {
        // The kernel's work evicts rooms from the cache between two beats, so the next ones are fetched meanwhile.
        if (place + 2 < active_.size()) prefetch(active_[place + 2].room.get(), sizeof(HostedRoom));
        if (place + 1 < active_.size()) active_[place + 1].room->prefetch();
        Active& active = active_[place];
        active.room->advance(beat);
        const Clock::time_point end = Clock::now();
        double cost_s = Seconds{end - std::exchange(start, end)}.count();
        if (cost_s > light_tick_s) {
            const double cpu_now_s = thread_cpu_s();
            cost_s = std::clamp(cpu_now_s - cpu_s, 0.0, cost_s);
            cpu_s = cpu_now_s;
        } else {
            cpu_s += cost_s;
        }
        active.tick_cost_s += cost_smoothing * (cost_s / beat.length() - active.tick_cost_s);
        active.age = std::min(active.age + beat.length(), ticks_before_moving_back);
    }
}

// Each room has its own turn, so that pings never bunch up.
void RoomThread::check_sessions() {
    bool any_idle = false;
    for (Active& active : active_) {
        if (loop_.now() < active.next_check) continue;
        active.next_check = loop_.now() + session_check_period;
        auto& room = active.room;
        room->check_sessions(loop_.now());
        if (room->is_busy()) continue;
        is_active_.erase(room.get());
        room.reset();
        any_idle = true;
    }
    if (any_idle) std::erase_if(active_, [](const Active& active) { return !active.room; });
}

void RoomThread::measure_load(bool skipped) {
    fell_behind_ |= skipped;
    const Clock::time_point now = Clock::now();
    if (now - measured_at_ < load_window) return;

    const double cpu_s = thread_cpu_s();
    const double share = (cpu_s - std::exchange(measured_cpu_s_, cpu_s)) / Seconds{now - measured_at_}.count();
    measured_at_ = now;
    load = std::exchange(fell_behind_, false) && share > least_load_of_a_starved_thread ? 1 : std::min(share, 1.0);

    std::size_t connections = 0;
    for (const Active& active : active_) connections += active.room->connections();
    connection_count = static_cast<int>(connections);
}

void RoomThread::move_misplaced_room() {
    auto misplaced = active_.end();
    if (purpose_ == Purpose::heavy_rooms) {
        misplaced = std::ranges::find_if(active_, [](const Active& active) {
            return active.age >= ticks_before_moving_back && active.tick_cost_s < light_tick_s;
        });
    } else if (const auto costliest = std::ranges::max_element(active_, {}, &Active::tick_cost_s);
               costliest != active_.end() &&
               costliest->tick_cost_s > (load > saturated_load ? notable_tick_s : heavy_tick_s)) {
        misplaced = costliest;
        spdlog::info("Room {} takes {:.1f} ms a tick, and moves to a thread for heavy rooms", costliest->room->id(),
                     costliest->tick_cost_s * 1e3);
        load = std::max(0.0, load - costliest->tick_cost_s * ticks_per_s);
    }
    if (misplaced == active_.end()) return;
    const std::shared_ptr<HostedRoom> room = std::move(misplaced->room);
    active_.erase(misplaced);
    is_active_.erase(room.get());
    room->move_to(other_thread_());
}

}  // namespace carom::server
