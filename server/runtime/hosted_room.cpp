#include "server/runtime/hosted_room.hpp"

#include <spdlog/spdlog.h>

#include <ranges>
#include <span>

#include "server/rooms/room.hpp"
#include "server/runtime/downstream.hpp"
#include "server/runtime/relay.hpp"
#include "server/runtime/room_socket.hpp"
#include "server/runtime/room_thread.hpp"
#include "server/runtime/session.hpp"
#include "server/telemetry/metrics.hpp"
#include "shared/arena/limits.hpp"
#include "shared/prefetch.hpp"

namespace carom::server {

HostedRoom::HostedRoom(std::string id, RoomThread& thread, std::optional<RoomCharge> charge, Task on_failure)
    : thread_(&thread),
      charge_(std::move(charge)),
      account_(charge_ ? charge_->account : no_account),
      on_failure_(std::move(on_failure)),
      id_(std::move(id)) {
    if (charge_) ++thread.room_count;
}

HostedRoom::~HostedRoom() = default;

std::shared_ptr<HostedRoom> HostedRoom::start_relay(std::string id, RoomThread& thread, std::shared_ptr<RelayPipe> pipe,
                                                    std::shared_ptr<Crowd> crowd) {
    auto hosted = std::make_shared<HostedRoom>(std::move(id), thread, std::nullopt, [] {});
    hosted->crowd_ = std::move(crowd);
    hosted->relay_ = std::make_unique<Relay>(std::move(pipe), *hosted);
    hosted->relay_->pipe().to_relay.set_reader([&it = *hosted] { it.post([&it] { it.read_relay(); }); });
    return hosted;
}

void HostedRoom::read_relay() {
    if (const auto ending = relay_ ? relay_->read() : std::nullopt) end(ending->code, ending->reason);
}

void HostedRoom::post(Task task) {
    RoomThread& thread = *thread_;
    thread.loop().post([self = shared_from_this(), task = std::move(task), &thread] { self->run(task, thread); });
}

void HostedRoom::run(const Task& task, RoomThread& thread) {
    if (thread_ != &thread) return post(task);
    thread.leave_out_of_load(work(task));
    if (is_busy()) thread.activate(shared_from_this());
}

void HostedRoom::count_cpu(Seconds cpu) {
    cpu_between_ticks_ += cpu;
    thread().charge(account_, cpu.count());
}

void HostedRoom::prepare_for(const RoomCharge& charge) {
    if (!charge.is_large) return;
    RoomThread& thread = *thread_;
    // Not through `post`, which touches the room after its task.
    thread.loop().post([self = shared_from_this(), &thread, account = charge.account] {
        if (self->thread_ == &thread) thread.move_aside(*self, account);
    });
}

void HostedRoom::replace_charge(RoomCharge charge) {
    account_ = charge.account;
    charge_.emplace(std::move(charge));
}

// The Room's state can no longer be trusted, so it is not saved again, and its last checkpoint stands.
void HostedRoom::fail(const std::exception& error) {
    spdlog::error("Room {} failed, and will come back from its last checkpoint: {}", id_, error.what());
    metrics::count_room_failure();
    if (has_ended_) return;
    const Task on_failure = on_failure_;
    end(CloseCode::failed, "The room failed. It comes back from its last save.");
    on_failure();
}

void HostedRoom::open(RoomSpec spec, std::string_view checkpoint, std::shared_ptr<RoomListener> listener) {
    listener_ = std::move(listener);
    room_ = std::make_unique<Room>(std::move(spec), *listener_);
    if (!checkpoint.empty()) {
        const auto restored = room_->restore(checkpoint);
        if (!restored) {
            spdlog::error("The checkpoint of room {} cannot be restored: {}", id_, restored.error());
            metrics::count_unreadable_checkpoint();
        }
    }
    listener_->summary_changed(id_, room_->summary());
    spdlog::debug("Room {} started", id_);
}

void HostedRoom::suspend(CloseCode code, std::string_view reason) {
    room_->suspend(code, reason);
    end(code, reason);
}

void HostedRoom::close(std::string_view reason) {
    room_->close(reason);
    end(CloseCode::going_away, reason);
}

// The Room has closed its members' links. Those who were still joining are left.
void HostedRoom::end(CloseCode code, std::string_view reason) {
    has_ended_ = true;
    for (const auto& downstream : std::exchange(downstreams_, {})) downstream->end(code, reason);
    for (const auto& session : sessions_) session->close(code, reason);
    if (relay_) relay_->pipe().end(code, reason);
    relay_.reset();
    room_.reset();
    listener_.reset();
    on_failure_ = nullptr;
    if (charge_) --thread().room_count;
    charge_.reset();
    spdlog::debug("Room {} stopped: {}", id_, reason);
}

void HostedRoom::add(const std::shared_ptr<RoomSocket>& socket) {
    socket->attach(thread().loop());
    socket->start();
    adopt(socket);
    socket->release();
}

void HostedRoom::adopt(std::shared_ptr<RoomSocket> socket) {
    socket->attach(thread().loop());
    if (has_ended_) socket->close(CloseCode::moved, "The room has just left this server.");
    sessions_.push_back(std::move(socket));
}

void HostedRoom::remove_sockets(const auto& is_chosen) {
    const auto removed = static_cast<int>(std::erase_if(sessions_, is_chosen));
    if (is_for_a_crowd()) crowd_->size -= removed;
}

void HostedRoom::remove(RoomSocket& socket) {
    socket.detach();
    remove_sockets([&](const auto& other) { return other.get() == &socket; });
}

void HostedRoom::abandon_sessions() {
    for (const auto& downstream : std::exchange(downstreams_, {})) downstream->end(CloseCode::going_away, {});
    relay_.reset();
    sessions_.clear();
}

void HostedRoom::add_relay(const std::shared_ptr<RelayPipe>& pipe, const Services& services) {
    if (has_ended_) return pipe->end(CloseCode::moved, "The room has just left its server.");
    downstreams_.emplace_back(std::make_shared<Downstream>(pipe, *this, services))->start();
}

Tick HostedRoom::current_tick() const { return room_ ? room_->current_tick() : relay_->current_tick(); }

const std::shared_ptr<Crowd>& HostedRoom::crowd() {
    if (!crowd_) crowd_ = std::make_shared<Crowd>();
    return crowd_;
}

// A large arena's spectators stay with it, where they slow only its address's rooms.
bool HostedRoom::is_crowded() const {
    auto staying = sessions_ | std::views::filter(&RoomSocket::has_found_its_place);
    return std::ranges::distance(staying | std::views::take(Crowd::kept_at_home)) == Crowd::kept_at_home && !is_large();
}

bool HostedRoom::is_for_a_crowd() const { return thread().purpose() == RoomThread::Purpose::crowds; }

bool HostedRoom::is_in_a_crowd_of_over(int connections) const {
    return is_for_a_crowd() && Crowd::kept_at_home + crowd_->size > connections;
}

void HostedRoom::prefetch() const {
    if (!room_) return;
    prefetch_object(*room_);
    for (const auto& session : sessions_ | std::views::take(arena::max_seats))
        prefetch_bytes(session.get(), sizeof(Session));
    room_->prefetch();
}

// Reading, stepping and sending one room at a time keeps it and its sockets in the cache.
void HostedRoom::advance(const EventLoop::DueTicks& due) {
    thread_local std::vector<RoomSocket*> corked;
    guard([&] {
        for (const auto& session : std::span{sessions_}.first(due.batched ? sessions_.size() : 0)) {
            if (session->serve_if_ready()) corked.push_back(session.get());
        }
        if (!room_) return;
        // A room that is out of step waits one tick, so that a pair of ticks always ends in a snapshot.
        const bool out_of_step = due.count() > 1 && room_->current_tick() % ticks_per_snapshot != 0;
        const int ticks = due.count() - (out_of_step && room_->has_connections() ? 1 : 0);
        for (int tick = 0; tick < ticks && room_->needs_ticks(); ++tick) room_->tick();
    });
    for (RoomSocket* const socket : corked) socket->uncork();
    corked.clear();
}

bool HostedRoom::is_busy() const {
    return !sessions_.empty() || relay_ || !downstreams_.empty() || (room_ && room_->needs_ticks());
}

void HostedRoom::check_sessions(Clock::time_point now) {
    constexpr std::chrono::seconds longest_usual_pause{1};
    const bool stood_still = now - std::exchange(checked_at_, now) > longest_usual_pause;
    guard([&] {
        for (const auto& session : sessions_) {
            if (stood_still) session->forgive_silence(now);
            session->check(now);
        }
    });
    remove_sockets([](const auto& session) { return session->finished(); });
    for (const auto& downstream : downstreams_) downstream->check();
    std::erase_if(downstreams_, [](const auto& downstream) { return downstream->finished(); });
    if (relay_) end_relay_if_idle(now);
}

// A crowd's home stays for those of the crowd who get a seat.
void HostedRoom::end_relay_if_idle(Clock::time_point now) {
    constexpr std::chrono::seconds longest_idle{2};
    if (!sessions_.empty() || (!is_for_a_crowd() && crowd_->size > 0)) used_at_ = now;
    if (now - used_at_ > longest_idle) end(CloseCode::moved, "The room's relay has ended.");
}

// Tasks that are posted from now on queue behind the arrival, and `run` sends earlier ones after it.
void HostedRoom::move_to(RoomThread& thread) {
    for (const auto& session : sessions_) session->detach();
    ++moves_;
    if (charge_) {
        --thread_.load()->room_count;
        ++thread.room_count;
    }
    RoomThread* const from = thread_;
    thread.loop().post([self = shared_from_this(), from, &thread] {
        self->thread_.wait(from);
        for (const auto& session : self->sessions_) session->attach(thread.loop());
        thread.activate(self);
    });
    thread_ = &thread;
    thread_.notify_one();
}

}  // namespace carom::server
