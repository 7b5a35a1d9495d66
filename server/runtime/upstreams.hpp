#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>

#include "client/net/network.hpp"
#include "server/lobby/lobby.hpp"
#include "server/runtime/relay_pipe.hpp"

namespace carom::server {

// The thread that carries this server's relays' pipes to the servers that run their rooms, over one WebSocket each.
// Safe to call from any thread.
class Upstreams {
public:
    ~Upstreams();

    // If the connection fails or is lost, the pipe ends.
    void connect(RoomOrigin origin, std::shared_ptr<RelayPipe> pipe);
    void end_all(CloseCode code, std::string_view reason);

private:
    struct Upstream {
        RoomOrigin origin;
        std::shared_ptr<RelayPipe> pipe;
        std::shared_ptr<client::Socket> socket;
    };

    void run(const std::stop_token& stop);
    // False once it has ended.
    [[nodiscard]] bool carry(Upstream& upstream);

    std::mutex mutex_;
    std::unique_ptr<client::Network> network_;  // With the thread: a lone server needs neither.
    std::list<Upstream> upstreams_;
    std::jthread thread_;
};

}  // namespace carom::server
