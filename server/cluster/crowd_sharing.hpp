#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace carom::server::cluster {

// Spreads a large room's spectators over the servers that can relay it. Safe to call from any thread.
class CrowdSharing {
public:
    explicit CrowdSharing(std::string own_url) : own_url_(std::move(own_url)) {}

    // Draws by lot from the room's own server, which gives none, and from more of the others the more spectators it
    // has. It may wait a quarter of a second.
    [[nodiscard]] std::optional<std::string> choose_relay(const std::string& room_id, int spectators,
                                                          const std::vector<std::string>& other_urls);

private:
    [[nodiscard]] bool reaches_itself();

    const std::string own_url_;
    std::mutex mutex_;
    bool has_reached_itself_ = false;
    std::chrono::steady_clock::time_point next_try_;
};

}  // namespace carom::server::cluster
