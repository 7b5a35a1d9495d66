#pragma once

#include <mutex>

#include "client/net/network.hpp"
#include "server/cluster/lease.hpp"

namespace carom::server::cluster {

// Asks servers for /healthz at their public URLs. Safe to call from any thread; a call waits a quarter of a second at
// most.
class HealthProbe {
public:
    explicit HealthProbe(std::string own_url) : own_url_(std::move(own_url)) {}

    // Tells a server whose process has died from one that has only lost its database: its address refuses, or its
    // proxy says that it does. No refusal is trusted unless this server can reach itself in the same way.
    [[nodiscard]] std::vector<std::string> find_dead(const std::vector<Peer>& suspects);
    // Where a server cannot, a relay could not reach the room's either. A failure is logged, and holds for 10 s.
    [[nodiscard]] bool reaches_itself();

private:
    // The last answer is this server's own.
    [[nodiscard]] std::vector<client::Fetch> ask(const std::vector<Peer>& others);

    const std::string own_url_;
    std::mutex mutex_;
    std::optional<client::Network> network_;  // A lone server never needs one.
    bool has_reached_itself_ = false;
    std::chrono::steady_clock::time_point next_try_;
};

}  // namespace carom::server::cluster
