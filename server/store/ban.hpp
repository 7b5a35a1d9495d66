#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace carom::server::store {

// Shuts out an address, and a player's key from any address.
struct Ban {
    std::string id;
    std::string address;
    std::optional<std::string> player_id;
    std::string name;
    std::string reason;
    std::optional<std::int64_t> expires_at;  // Seconds since 1970.
};

}  // namespace carom::server::store
