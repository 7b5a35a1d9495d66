#pragma once

#include <chrono>
#include <memory>
#include <string_view>

#include "client/net/link.hpp"
#include "client/net/network.hpp"

namespace carom::client {

constexpr std::string_view in_process_host = in_process_server.substr(in_process_server.rfind('/') + 1);

// A server inside the program, which a Network reaches at `in_process_host` without a socket.
class InProcessServer {
public:
    using Time = std::chrono::steady_clock::time_point;

    virtual ~InProcessServer() = default;

    [[nodiscard]] virtual HttpResponse answer(const HttpRequest& request, const Address& address) = 0;
    [[nodiscard]] virtual std::unique_ptr<Socket> connect(const Address& address) = 0;
    // Does what is due, and says when more will be.
    virtual Time advance(Time now) = 0;
};

}  // namespace carom::client
