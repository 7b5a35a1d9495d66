#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/lobby/room_hosting.hpp"
#include "server/runtime/hosted_room.hpp"
#include "server/runtime/relays.hpp"
#include "server/runtime/room_thread.hpp"

namespace carom::server {

// The rooms that run on this server, spread over its threads. Safe to call from any thread but theirs.
class RoomThreads final : public RoomHosting {
public:
    using Threads = std::vector<std::unique_ptr<RoomThread>>;

    struct Census {
        int rooms = 0;
        int heavy_rooms = 0;
        int connections = 0;
        int stuck_threads = 0;
        double least_load = 0;
        double greatest_load = 0;
    };

    // `max_load` is the share of the threads' time past which the server takes no new rooms.
    RoomThreads(int threads, double max_load, Quotas& quotas);
    ~RoomThreads() override;

    [[nodiscard]] protocol::Result<void> check_cost(const ArenaChoice& arena, const std::string& address) override;
    [[nodiscard]] protocol::Result<void> start(RoomStart room) override;
    void suspend(std::span<const std::string> room_ids, CloseCode code, std::string_view reason) override;
    void close(const std::string& room_id, std::string_view reason) override;
    [[nodiscard]] bool has_room_to_spare() const override;

    // Null if it does not run here.
    [[nodiscard]] std::shared_ptr<HostedRoom> find(const std::string& room_id) const;
    // Runs the function on the room's thread, and waits for it. False if the room does not run here.
    [[nodiscard]] bool visit(const std::string& room_id, const std::function<void(Room&)>& visitor) const;
    // The visitor runs on several threads at once.
    void visit_all(const std::function<void(Room&)>& visitor) const;

    [[nodiscard]] Relays& relays() { return relays_; }
    [[nodiscard]] RoomThread& least_busy_thread() const;
    [[nodiscard]] const Threads& crowd_threads() const { return crowds_; }

    // Call once a second. A thread that does not answer in time counts as stuck.
    void probe();
    [[nodiscard]] Census census() const;
    // Ends the threads, and with them the connections that are left.
    void stop();

private:
    using Rooms = std::vector<std::shared_ptr<HostedRoom>>;

    [[nodiscard]] Rooms remove(std::span<const std::string> room_ids);
    // Null if the account has no heavy room.
    [[nodiscard]] RoomThread* own_heavy_thread(Account account) const;
    [[nodiscard]] RoomThread& heavy_thread_for(Account account) const;

    Quotas& quotas_;
    double max_load_;
    Threads ordinary_, heavy_, crowds_;
    std::vector<RoomThread*> all_;
    mutable std::mutex mutex_;
    std::unordered_map<std::string, std::shared_ptr<HostedRoom>> rooms_;
    Relays relays_{*this};
};

}  // namespace carom::server
