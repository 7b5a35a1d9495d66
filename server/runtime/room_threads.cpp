#include "server/runtime/room_threads.hpp"

#include <algorithm>
#include <latch>

namespace carom::server {
namespace {

// Up to this many heavy rooms have a thread each. More than that slow each other.
constexpr int heavy_thread_count = 4;
// Load is measured with a delay, so rooms count for a little themselves: a burst of new ones then spreads out.
constexpr double assumed_load_per_room = 0.001;

RoomThread& least_busy(const std::vector<std::unique_ptr<RoomThread>>& threads) {
    return **std::ranges::min_element(
        threads, {}, [](const auto& thread) { return thread->load + assumed_load_per_room * thread->room_count; });
}

// Skips the rooms that have ended meanwhile.
void run_in_each(const std::vector<std::shared_ptr<HostedRoom>>& rooms, const std::function<void(HostedRoom&)>& task) {
    const auto done = std::make_shared<std::latch>(std::ssize(rooms));
    for (const auto& hosted : rooms) {
        hosted->post([&task, &room = *hosted, done] {
            if (room.room() != nullptr) task(room);
            done->count_down();
        });
    }
    done->wait();
}

}  // namespace

RoomThreads::RoomThreads(int threads, double max_load) : max_load_(max_load) {
    const auto add = [&](Threads& group, int count, RoomThread::Purpose purpose, const Threads& others) {
        while (std::ssize(group) < count) {
            group.push_back(std::make_unique<RoomThread>(purpose, [&others]() -> auto& { return least_busy(others); }));
        }
    };
    add(ordinary_, threads, RoomThread::Purpose::ordinary_rooms, heavy_);
    add(heavy_, heavy_thread_count, RoomThread::Purpose::heavy_rooms, ordinary_);
}

RoomThreads::~RoomThreads() { stop(); }

void RoomThreads::stop() {
    for (const auto& thread : ordinary_) thread->stop();
    for (const auto& thread : heavy_) thread->stop();
}

void RoomThreads::start(RoomSpec spec, std::string checkpoint, std::shared_ptr<RoomListener> listener) {
    const auto hosted = std::make_shared<HostedRoom>(spec.id, least_busy(ordinary_));
    hosted->post([&room = *hosted, spec = std::move(spec), checkpoint = std::move(checkpoint),
                  listener = std::move(listener)] { room.open(spec, checkpoint, listener); });
    const std::scoped_lock lock{mutex_};
    rooms_[hosted->id()] = hosted;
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

// Heavy rooms use the same cores as the others, and so count against them. A lone one does not: it may be too heavy to
// keep up on any thread, and must not close the server to everyone else.
bool RoomThreads::has_room_to_spare() const {
    const Census now = census();
    double total_load = 0;
    for (const auto& thread : ordinary_) total_load += thread->load;
    for (const auto& thread : heavy_) total_load += now.heavy_rooms > 1 ? thread->load.load() : 0;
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

RoomThreads::Census RoomThreads::census() const {
    Census census{.least_load = 1};
    for (const auto& thread : ordinary_) {
        census.rooms += thread->room_count;
        census.connections += thread->connection_count;
        census.least_load = std::min(census.least_load, thread->load.load());
        census.greatest_load = std::max(census.greatest_load, thread->load.load());
    }
    for (const auto& thread : heavy_) {
        census.heavy_rooms += thread->room_count;
        census.connections += thread->connection_count;
    }
    census.rooms += census.heavy_rooms;
    return census;
}

}  // namespace carom::server
