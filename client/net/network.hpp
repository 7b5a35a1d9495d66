#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/api.hpp"

// HTTP and WebSocket for programs that have a loop of their own. Nothing blocks and nothing calls back: Network::poll
// does the work, and the handles show what came of it. One thread uses a Network and its handles.
namespace carom::client {

struct HttpRequest {
    std::string method = "GET";
    std::string url;
    std::string body;          // JSON, or empty.
    std::string bearer_token;  // Or empty.
    std::chrono::milliseconds timeout = std::chrono::seconds{10};
    std::size_t max_response_bytes = std::size_t{64} << 20;
    std::vector<std::pair<std::string, std::string>> headers;  // Never a user's text.
};

struct HttpResponse {
    int status = 0;
    std::string body;
    std::chrono::seconds retry_after{};
};

// The error is a sentence for the user, which names the host and the cause.
using HttpResult = tl::expected<HttpResponse, std::string>;

// A request under way. Letting go of its pointer abandons it.
struct Fetch {
    std::optional<HttpResult> result;  // None until the request has ended.
    bool was_refused = false;          // It failed because nothing listens at the address.
};

// The body of a 2xx answer, or else the server's error. A server that gave no answer is `unavailable`.
[[nodiscard]] protocol::Result<std::string> body_of(const HttpResult& result);

template <class Body>
[[nodiscard]] protocol::Result<Body> read_answer(const HttpResult& result) {
    return body_of(result).and_then(
        [](const std::string& body) { return protocol::read_json<Body>(body, protocol::from_server); });
}

struct SocketOptions {
    std::string url;
    std::string subprotocol{protocol::binary_subprotocol};
    std::string bearer_token;  // Or empty. Never a user's text.
    std::chrono::milliseconds connect_timeout = std::chrono::seconds{10};
    // After half of this without a byte the server is pinged; after all of it the connection counts as dropped.
    std::chrono::milliseconds silence_timeout = std::chrono::seconds{8};
    std::size_t max_message_bytes = std::size_t{16} << 20;
};

struct SocketOpened {};

struct SocketMessage {
    bool binary = false;
    std::string bytes;
    std::chrono::steady_clock::time_point read_at;
};

// Always the last event, also when the connection never opened.
struct SocketClosed {
    std::optional<int> code;                 // Of the server's close frame; none after a drop.
    std::string reason;                      // The close frame's, or a sentence that names the cause.
    std::optional<protocol::Error> refusal;  // The server's answer to the upgrade, or `too_large` for its message.
};

using SocketEvent = std::variant<SocketOpened, SocketMessage, SocketClosed>;

// Letting go of its pointer drops the connection, unless leave() was called.
class Socket {
public:
    virtual ~Socket() = default;

    // What is sent before the connection opens waits for it. A megabyte of backlog ends the connection.
    virtual void send_text(std::string text) = 0;
    virtual void send_binary(std::string bytes) = 0;

    // Closes with code 1000, after what has been sent. The Network finishes that even if the Socket is let go of.
    virtual void leave() = 0;

    [[nodiscard]] virtual std::optional<SocketEvent> next_event() = 0;
};

class InProcessServer;

// Must outlive its handles. Certificates are checked against the system's, or those in $SSL_CERT_FILE.
class Network {
public:
    Network();
    // Gives sockets that are leaving a moment to say so.
    ~Network();

    [[nodiscard]] std::shared_ptr<const Fetch> fetch(HttpRequest request);
    [[nodiscard]] std::shared_ptr<Socket> connect(SocketOptions options);

    // From now on, it answers at `in_process_server`.
    void attach(std::unique_ptr<InProcessServer> server);

    // Does all that can be done now.
    void poll();
    // The same, but first sleeps until there is something to do, for at most this long.
    void wait(std::chrono::microseconds longest);
    // Ends the wait that is under way, or else the next. Any thread may call this.
    void wake();

    // Blocks until the request has ended. For command-line programs.
    [[nodiscard]] HttpResult fetch_now(HttpRequest request);

private:
    struct Workings;
    std::unique_ptr<Workings> workings_;
};

}  // namespace carom::client
