#pragma once

#include <memory>

#include "client/net/network.hpp"

namespace boost::asio {
class io_context;
}

// What a Network starts. These are the client's only two uses of Beast.
namespace carom::client {

[[nodiscard]] std::shared_ptr<const Fetch> start_fetch(boost::asio::io_context& io, HttpRequest request);

// `leaving` counts the sockets that have yet to send their close frame.
[[nodiscard]] std::shared_ptr<Socket> start_socket(boost::asio::io_context& io, SocketOptions options, int& leaving);

}  // namespace carom::client
