#include "server/runtime/room_thread.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/runtime/hosted_room.hpp"
#include "server/telemetry/metrics.hpp"
#include "shared/prefetch.hpp"

namespace carom::server {
namespace {

// A room is moved away at the first cost, or at the second if its thread is saturated, and comes back under the third.
constexpr double heavy_tick_s = 0.006;
constexpr double notable_tick_s = 0.001;
constexpr double light_tick_s = 0.0005;
// What the rooms of one address may take together. A neighbour waits at most for the burst and one more piece of work.
constexpr Rate account_cpu_rate{.per_s = 0.18, .burst = 0.03};
constexpr double negligible_cpu_s = 0.00005;  // A duel's tick takes less, and so skips the accounts.
constexpr double saturated_load = 0.95;
constexpr double cost_smoothing = 1.0 / 8;
constexpr int ticks_before_moving_back = 2 * ticks_per_s;
constexpr int most_doublings_of_that = 10;
constexpr int heavy_niceness = 10;
constexpr int crowd_niceness = 5;
// After this long a thread for heavy rooms turns to its sockets and tasks. The rooms that it left out go first next
// time.
constexpr std::chrono::milliseconds longest_heavy_pass{50};
constexpr std::chrono::seconds stuck_after{1};
constexpr std::chrono::seconds low_priority_stuck_after{10};

// Below this, waking for each message costs little and answers it sooner.
constexpr int events_worth_batching = 32;
constexpr std::chrono::milliseconds session_check_period{190};
constexpr Seconds load_window{0.2};
// A thread that falls behind while it works this much is short of CPU. One that works less was merely interrupted.
constexpr double least_load_of_a_starved_thread = 0.25;

EventLoop::Settings loop_settings(RoomThread::Purpose purpose) {
    const auto named = [](const char* name, int niceness) {
        return EventLoop::Settings{.name = name, .niceness = niceness, .events_worth_batching = events_worth_batching};
    };
    if (purpose == RoomThread::Purpose::heavy_rooms) return named("carom-heavy", heavy_niceness);
    return purpose == RoomThread::Purpose::crowds ? named("carom-crowd", crowd_niceness) : named("carom-rooms", 0);
}

}  // namespace

RoomThread::RoomThread(Purpose purpose, Destination other_thread)
    : purpose_(purpose),
      other_thread_(std::move(other_thread)),
      loop_(loop_settings(purpose), [this](const EventLoop::DueTicks& due) { return tick(due); }) {}

void RoomThread::stop() {
    loop_.stop();
    for (const Active& active : active_) active.room->abandon_sessions();
    active_.clear();
}

void RoomThread::activate(std::shared_ptr<HostedRoom> room) {
    if (!is_active_.insert(room.get()).second) return;
    if (active_.empty()) {
        measured_at_ = Clock::now();
        measured_cpu_ = thread_cpu_time();
    }
    active_.push_back({std::move(room)});
    loop_.start_ticking();
}

void RoomThread::charge(Account account, double cpu_s) {
    if (cpu_s < negligible_cpu_s || account == no_account || purpose_ == Purpose::heavy_rooms) return;
    account_cpu_[account].charge(account_cpu_rate, Clock::now().time_since_epoch(), cpu_s);
}

bool RoomThread::is_overdrawn(Account account) const {
    const auto found = account_cpu_.find(account);
    return found != account_cpu_.end() &&
           found->second.available(account_cpu_rate, Clock::now().time_since_epoch()) < 0;
}

void RoomThread::probe(Clock::time_point now) {
    if (probed_at_.load() != Clock::time_point::max()) return;
    probed_at_ = now;
    loop_.post([this] { probed_at_ = Clock::time_point::max(); });
}

bool RoomThread::is_stuck(Clock::time_point now) const {
    return probed_at_.load() < now - (purpose_ == Purpose::ordinary_rooms ? stuck_after : low_priority_stuck_after);
}

bool RoomThread::tick(const EventLoop::DueTicks& due) {
    step_rooms(due);
    std::erase_if(account_cpu_, [&](const auto& entry) {
        return entry.second.is_full(account_cpu_rate, loop_.now().time_since_epoch());
    });
    check_sessions();
    if (purpose_ != Purpose::crowds)
        metrics::observe_tick(Seconds{Clock::now() - loop_.now()}.count() / due.count(), due.skipped);
    measure_load(due.skipped);
    if (purpose_ == Purpose::ordinary_rooms) move_heavy_rooms_aside();
    if (purpose_ == Purpose::heavy_rooms) move_light_room_back();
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
void RoomThread::step_rooms(const EventLoop::DueTicks& due) {
    double cpu_s = thread_cpu_time().count();
    Clock::time_point start = Clock::now();
    for (std::size_t place = 0; place < active_.size(); ++place) {
        Active& active = active_[place];
        if (place + 1 < active_.size()) prefetch_object(*active_[place + 1].room);
        active.room->prefetch();
        active.is_overdrawn = is_overdrawn(active.room->account());
        if (active.is_overdrawn) continue;
        active.room->advance(due);
        const Clock::time_point end = Clock::now();
        double cost_s = Seconds{end - std::exchange(start, end)}.count();
        if (cost_s > light_tick_s) {
            const double cpu_now_s = thread_cpu_time().count();
            cost_s = std::clamp(cpu_now_s - cpu_s, 0.0, cost_s);
            cpu_s = cpu_now_s;
        } else {
            cpu_s += cost_s;
        }
        charge(active.room->account(), cost_s);
        cost_s += active.room->take_cpu_between_ticks().count();
        active.tick_cost_s += cost_smoothing * (cost_s / due.count() - active.tick_cost_s);
        active.age += due.count();
        if (purpose_ == Purpose::heavy_rooms && end - loop_.now() > longest_heavy_pass) {
            std::ranges::rotate(active_, active_.begin() + static_cast<std::ptrdiff_t>(place) + 1);
            return;
        }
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

    const Seconds cpu = thread_cpu_time();
    const double share = (cpu - std::exchange(measured_cpu_, cpu)) / (now - measured_at_);
    measured_at_ = now;
    load =
        std::exchange(fell_behind_, false) && share > least_load_of_a_starved_thread ? 1 : std::clamp(share, 0.0, 1.0);

    std::size_t connections = 0;
    for (const Active& active : active_) connections += active.room->connections();
    connection_count = static_cast<int>(connections);
}

void RoomThread::move_heavy_rooms_aside() {
    const auto costliest = std::ranges::max_element(active_, {}, &Active::tick_cost_s);
    const double limit_s = load > saturated_load ? notable_tick_s : heavy_tick_s;
    std::vector<Active> leaving;
    std::ranges::copy_if(active_, std::back_inserter(leaving), [&](const Active& active) {
        return active.is_overdrawn || (&active == &*costliest && active.tick_cost_s > limit_s);
    });
    for (const Active& active : leaving) {
        spdlog::info("Room {} moves to a thread for heavy rooms: {} too much time", active.room->id(),
                     active.is_overdrawn ? "its address's rooms take" : "it takes");
        load = std::max(0.0, load - active.tick_cost_s * ticks_per_s);
        move_aside(*active.room, active.room->account());
    }
}

// A room that keeps coming back waits longer each time.
void RoomThread::move_light_room_back() {
    const auto light = std::ranges::find_if(active_, [](const Active& active) {
        const int doublings = std::min(active.room->moves() / 2, most_doublings_of_that);
        return !active.room->is_large() && active.tick_cost_s < light_tick_s &&
               active.age >= Tick{ticks_before_moving_back} << doublings;
    });
    if (light != active_.end()) move(*light->room, other_thread_(light->room->account()));
}

void RoomThread::move_aside(HostedRoom& room, Account account) {
    if (purpose_ == Purpose::ordinary_rooms) move(room, other_thread_(account));
}

void RoomThread::move(HostedRoom& room, RoomThread& destination) {
    const auto kept = room.shared_from_this();
    std::erase_if(active_, [&](const Active& active) { return active.room == kept; });
    is_active_.erase(&room);
    room.move_to(destination);
}

}  // namespace carom::server
