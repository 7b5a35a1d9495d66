#include "server/cluster/crowd_sharing.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <random>

#include "client/net/network.hpp"

namespace carom::server::cluster {

// Every server counts from the same place in the same list, so a small crowd is kept to a few relays.
std::optional<std::string> CrowdSharing::choose_relay(const std::string& room_id, int spectators,
                                                      const std::vector<std::string>& other_urls) {
    constexpr int spectators_per_relay = 100;
    const std::size_t servers = other_urls.size();
    const auto in_use = std::min<std::size_t>(spectators / spectators_per_relay, servers);
    if (in_use == 0 || !reaches_itself()) return std::nullopt;
    const std::size_t drawn = std::random_device{}() % (in_use + 1);
    if (drawn == in_use) return std::nullopt;
    return other_urls[(std::hash<std::string>{}(room_id) % servers + drawn) % servers];
}

// Where a server cannot reach its own public URL, a relay could not reach the room's either.
bool CrowdSharing::reaches_itself() {
    using namespace std::chrono_literals;
    const std::scoped_lock lock{mutex_};
    if (has_reached_itself_ || std::chrono::steady_clock::now() < next_try_) return has_reached_itself_;
    next_try_ = std::chrono::steady_clock::now() + 10s;
    const auto answer = client::body_of(client::Network{}.fetch_now({.url = own_url_ + "/healthz", .timeout = 250ms}));
    if (!answer) spdlog::warn("Crowds are not shared out, as --public-url is out of reach: {}", answer.error().message);
    return has_reached_itself_ = answer.has_value();
}

}  // namespace carom::server::cluster
