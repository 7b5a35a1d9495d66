#include "client/desktop/devices/local_server.hpp"

#include "client/offline/offline_server.hpp"

namespace carom::desktop {
namespace {

class InnerServer final : public LocalServer {
    Outcome poll() override { return std::string{client::in_process_server}; }
};

}  // namespace

const bool LocalServer::can_open = false;

std::unique_ptr<LocalServer> LocalServer::start(client::Network& network,
                                                const std::optional<std::string>& /*lan_address*/) {
    network.attach(std::make_unique<client::OfflineServer>());
    return std::make_unique<InnerServer>();
}

std::optional<std::string> lan_address() { return std::nullopt; }

}  // namespace carom::desktop
