#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/runtime/membership.hpp"
#include "server/runtime/upstreams.hpp"

namespace carom::server {

class RoomThread;
class RoomThreads;

// Starts this server's relays: one for each room of another server that someone here is connected to, and for a crowded
// room one on each thread for crowds. A relay ends by itself when it is empty. Safe to call from any thread.
class Relays {
public:
    explicit Relays(RoomThreads& threads);

    // For rooms of other servers. Null if there is none.
    [[nodiscard]] std::shared_ptr<HostedRoom> find(const std::string& room_id) const;
    [[nodiscard]] std::shared_ptr<HostedRoom> find_or_start(const std::string& room_id, const RoomOrigin& origin);
    // Sends everyone who is connected to such a room to look it up again.
    void end_all(CloseCode code, std::string_view reason) { upstreams_.end_all(code, reason); }

    // The relay for one more of the spectators who come to `home`. Call on its thread.
    [[nodiscard]] std::shared_ptr<HostedRoom> place_in_crowd(HostedRoom& home, const Services& services);

    // For the sockets of other servers' relays, which speak for thousands.
    Quotas socket_quotas;

private:
    RoomThreads& threads_;
    mutable std::mutex mutex_;
    std::unordered_map<std::string, std::weak_ptr<HostedRoom>> of_other_servers_;
    Upstreams upstreams_;
};

}  // namespace carom::server
