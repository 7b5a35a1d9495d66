#include "server/runtime/room_threads.hpp"

#include <algorithm>
#include <latch>

namespace carom::server {
namespace {

// The heavy rooms of one address share one of these, so they slow each other and nobody else.
constexpr int heavy_thread_count = 4;
// Load is measured with a delay, so rooms count for a little themselves: a burst of new ones then spreads out.
constexpr double assumed_load_per_room = 0.001;

RoomThread& least_busy(const std::vector<std::unique_ptr<RoomThread>>& threads) {
    return **std::ranges::min_element(threads, {}, [now = Clock::now()](const auto& thread) {
        return std::pair{thread->is_stuck(now), thread->load + assumed_load_per_room * thread->room_count};
    });
}

// Skips the rooms that have ended meanwhile.
void run_in_each(const std::vector<std::shared_ptr<HostedRoom>>& rooms, const std::function<void(HostedRoom&)>& task) {
    const auto done = std::make_shared<std::latch>(std::ssize(rooms));
    for (const auto& hosted : rooms) {
        hosted->post([&task, &room = *hosted, done] {
            if (room.room() != nullptr) room.guard([&] { task(room); });
            done->count_down();
        });
    }
    done->wait();
}

}  // namespace

RoomThreads::RoomThreads(int threads, double max_load, Quotas& quotas) : quotas_(quotas), max_load_(max_load) {
    const auto add = [this](Threads& group, int count, RoomThread::Purpose purpose,
                            const RoomThread::Destination& other) {
        while (std::ssize(group) < count) {
            all_.push_back(group.emplace_back(std::make_unique<RoomThread>(purpose, other)).get());
        }
    };
    add(ordinary_, threads, RoomThread::Purpose::ordinary_rooms,
        [this](Account account) -> RoomThread& { return heavy_thread_for(account); });
    add(heavy_, heavy_thread_count, RoomThread::Purpose::heavy_rooms,
        [this](Account) -> RoomThread& { return least_busy(ordinary_); });
    add(crowds_, threads, RoomThread::Purpose::crowds, nullptr);
}

RoomThreads::~RoomThreads() { stop(); }

void RoomThreads::stop() {
    for (RoomThread* const thread : all_) thread->stop();
}

RoomThread& RoomThreads::least_busy_thread() const { return least_busy(ordinary_); }

protocol::Result<void> RoomThreads::check_cost(const ArenaChoice& arena, const std::string& address) {
    using enum protocol::ErrorCode;
    return charge_room(quotas_, arena, address).and_then([&](const RoomCharge& charge) -> protocol::Result<void> {
        if (!charge.is_large || heavy_thread_for(charge.account).load <= max_load_) return {};
        if (own_heavy_thread(charge.account) == nullptr) {
            return refuse(unavailable, "The server is too busy for another large arena (--max-load).");
        }
        return refuse(rate_limited,
                      "Your address's rooms keep a whole thread busy (--max-load). Leave one of them before you add a "
                      "large arena.");
    });
}

protocol::Result<void> RoomThreads::start(RoomStart room) {
    auto charge = charge_room(quotas_, room.spec.arena, room.sponsor);
    if (!charge) return tl::unexpected{charge.error()};
    RoomThread& thread = charge->is_large ? heavy_thread_for(charge->account) : least_busy(ordinary_);
    const std::string id = room.spec.id;
    const auto hosted = std::make_shared<HostedRoom>(id, thread, std::move(*charge),
                                                     [this, id, on_failure = std::move(room.on_failure)] {
                                                         std::ignore = remove({&id, 1});
                                                         on_failure();
                                                     });
    const std::scoped_lock lock{mutex_};
    rooms_[id] = hosted;
    hosted->post([&it = *hosted, room = std::move(room)] { it.open(room.spec, room.checkpoint, room.listener); });
    return {};
}

RoomThread* RoomThreads::own_heavy_thread(Account account) const {
    if (account == no_account) return nullptr;
    const std::scoped_lock lock{mutex_};
    for (const auto& [id, room] : rooms_) {
        RoomThread& thread = room->thread();
        if (room->account() == account && thread.purpose() == RoomThread::Purpose::heavy_rooms) return &thread;
    }
    return nullptr;
}

RoomThread& RoomThreads::heavy_thread_for(Account account) const {
    RoomThread* const own = own_heavy_thread(account);
    return own != nullptr ? *own : least_busy(heavy_);
}

void RoomThreads::suspend(std::span<const std::string> room_ids, CloseCode code, std::string_view reason) {
    run_in_each(remove(room_ids), [&](HostedRoom& room) { room.suspend(code, reason); });
}

void RoomThreads::close(const std::string& room_id, std::string_view reason) {
    run_in_each(remove({&room_id, 1}), [&](HostedRoom& room) { room.close(reason); });
}

RoomThreads::Rooms RoomThreads::remove(std::span<const std::string> room_ids) {
    Rooms removed;
    const std::scoped_lock lock{mutex_};
    for (const std::string& id : room_ids) {
        if (auto entry = rooms_.extract(id)) removed.push_back(std::move(entry.mapped()));
    }
    return removed;
}

// Heavy rooms get only the time that the others leave, so they do not count, and cannot close the server to everybody.
bool RoomThreads::has_room_to_spare() const {
    double total_load = 0;
    for (const auto& thread : ordinary_) total_load += thread->load;
    return total_load <= max_load_ * static_cast<double>(ordinary_.size());
}

std::shared_ptr<HostedRoom> RoomThreads::find(const std::string& room_id) const {
    const std::scoped_lock lock{mutex_};
    const auto found = rooms_.find(room_id);
    return found == rooms_.end() ? nullptr : found->second;
}

bool RoomThreads::visit(const std::string& room_id, const std::function<void(Room&)>& visitor) const {
    const auto hosted = find(room_id);
    if (!hosted) return false;
    bool visited = false;
    run_in_each({hosted}, [&](HostedRoom& room) {
        visitor(*room.room());
        visited = true;
    });
    return visited;
}

void RoomThreads::visit_all(const std::function<void(Room&)>& visitor) const {
    Rooms all;
    {
        const std::scoped_lock lock{mutex_};
        for (const auto& [id, hosted] : rooms_) all.push_back(hosted);
    }
    run_in_each(all, [&](HostedRoom& room) { visitor(*room.room()); });
}

void RoomThreads::probe() {
    for (RoomThread* const thread : all_) thread->probe(Clock::now());
}

RoomThreads::Census RoomThreads::census() const {
    Census census{.least_load = 1};
    for (const RoomThread* const thread : all_) {
        census.rooms += thread->room_count;
        census.connections += thread->connection_count;
        census.stuck_threads += thread->is_stuck(Clock::now()) ? 1 : 0;
    }
    for (const auto& thread : ordinary_) {
        census.least_load = std::min(census.least_load, thread->load.load());
        census.greatest_load = std::max(census.greatest_load, thread->load.load());
    }
    for (const auto& thread : heavy_) census.heavy_rooms += thread->room_count;
    return census;
}

}  // namespace carom::server
