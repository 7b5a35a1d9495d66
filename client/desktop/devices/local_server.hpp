#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "client/net/network.hpp"

namespace carom::desktop {

// A server on this computer. On Linux it is the carom-server beside this program, and runs for as long as this object
// does. On Windows it runs inside the network, for this program alone.
class LocalServer {
public:
    using Outcome = std::optional<tl::expected<std::string, std::string>>;

    // Whether other computers can be let in.
    static const bool can_open;

    // It listens on loopback, unless it is given an address to invite people to.
    [[nodiscard]] static std::unique_ptr<LocalServer> start(client::Network& network,
                                                            const std::optional<std::string>& lan_address);
    virtual ~LocalServer() = default;

    // Nothing while it starts; then its address, or why it did not start.
    [[nodiscard]] virtual Outcome poll() = 0;
};

// The IPv4 address by which others on the local network would reach it, if there is one.
[[nodiscard]] std::optional<std::string> lan_address();

}  // namespace carom::desktop
