#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "protocol/error.hpp"
#include "server/net/http.hpp"

namespace boost::asio {
class io_context;
}

namespace carom::server {

// Beast's WebSocket stream, run over bytes in memory. It answers the upgrade, parses every incoming frame and makes the
// replies to pings and closes, but never touches a socket or a thread. Outgoing messages are ready-made Frames.
class WebSocketCodec {
public:
    struct Event {
        enum class Kind : std::uint8_t {
            needs_input,
            text,    // A piece of a message.
            binary,  // Likewise.
            ping,    // `bytes` is the pong to send.
            // The rest end the stream. `bytes` is the close frame to send.
            left,  // The peer closed with code 1000.
            closed,
            too_large,
            malformed,
        };

        Kind kind = Kind::needs_input;
        std::string_view bytes;  // Valid until the next call.
        bool ends_message = false;
    };

    // Beast registers each stream with a context, which must outlive it. Nothing runs there.
    WebSocketCodec(boost::asio::io_context& registry, std::size_t largest_message_bytes);
    WebSocketCodec(WebSocketCodec&&) noexcept;
    ~WebSocketCodec();

    // The response to send. `subprotocol` may be empty.
    [[nodiscard]] protocol::Result<std::string> accept(const HttpRequest& request, std::string_view subprotocol);
    // Takes bytes from the front of `input` until something happens.
    [[nodiscard]] Event next(std::string_view& input);
    // Call before the system call that reads the input, so that `next` need not wait for memory.
    void prefetch() const;

private:
    struct Stream;
    std::unique_ptr<Stream> stream_;
    const void* beast_state_;
};

constexpr std::string_view ping_frame{"\x89\x00", 2};

[[nodiscard]] std::string close_frame(std::uint16_t code, std::string_view reason);

}  // namespace carom::server
