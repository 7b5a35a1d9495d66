#include <fmt/format.h>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>

#include "client/net/operations.hpp"
#include "client/net/transport.hpp"

namespace carom::client {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using boost::system::error_code;

// Beast finds these two by the stream's type.
void beast_close_socket(Transport& transport) { transport.close(); }

template <class Handler>
void async_teardown(beast::role_type, Transport& transport, Handler&& handler) {
    transport.close();
    asio::post(transport.get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), error_code{}));
}

namespace {

// One message of any size may wait to be sent, with this much behind it.
constexpr std::size_t max_unsent_bytes = std::size_t{1} << 20;
// Past either of these, reading stops until the owner has taken some events.
constexpr std::size_t max_unread_messages = 1024;
constexpr std::size_t max_unread_bytes = std::size_t{16} << 20;

class Connection final : public Socket, public std::enable_shared_from_this<Connection> {
public:
    Connection(asio::io_context& io, SocketOptions options, int& leaving_count)
        : stream_{io}, deadline_{io}, options_{std::move(options)}, leaving_count_{leaving_count} {}

    void start() {
        auto address = parse_address(options_.url);
        if (!address) return end({.reason = address.error()});
        address_ = *address;
        deadline_.expires_after(options_.connect_timeout);
        deadline_.async_wait([self = shared_from_this()](error_code cancelled) {
            if (cancelled || self->state_ != State::opening) return;
            self->end({.reason = fmt::format("{} did not answer in time", self->address_.authority)});
        });
        stream_.next_layer().open(address_, [self = shared_from_this()](std::optional<std::string> failure) {
            failure ? self->end({.reason = std::move(*failure)}) : self->upgrade();
        });
    }

    void send_text(std::string text) override { send(false, std::move(text)); }
    void send_binary(std::string bytes) override { send(true, std::move(bytes)); }

    void send(bool binary, std::string bytes) {
        if (state_ == State::ended || leaving_) return;
        if (unsent_bytes_ > max_unsent_bytes + (outbox_.empty() ? 0 : outbox_.front().bytes.size())) {
            return end({.reason = fmt::format("{} has stopped reading", address_.authority)});
        }
        unsent_bytes_ += bytes.size();
        outbox_.push_back({binary, std::move(bytes)});
        write_next();
    }

    void leave() override {
        if (state_ == State::ended || std::exchange(leaving_, true)) return;
        ++leaving_count_;
        write_next();
        read_next();
    }

    void abandon() {
        if (!leaving_) end({});
    }

    std::optional<SocketEvent> next_event() override {
        if (inbox_.empty()) return std::nullopt;
        SocketEvent event = std::move(inbox_.front());
        inbox_.pop_front();
        if (const auto* message = std::get_if<SocketMessage>(&event)) unread_bytes_ -= message->bytes.size();
        read_next();
        return event;
    }

private:
    enum class State : std::uint8_t { opening, open, ended };

    struct Outgoing {
        bool binary;
        std::string bytes;
    };

    void upgrade() {
        stream_.read_message_max(options_.max_message_bytes);
        stream_.set_option(websocket::stream_base::timeout{options_.connect_timeout, options_.silence_timeout, true});
        stream_.set_option(websocket::stream_base::decorator(
            [name = options_.subprotocol, token = options_.bearer_token](websocket::request_type& request) {
                if (!name.empty()) request.set(beast::http::field::sec_websocket_protocol, name);
                if (!token.empty()) request.set(beast::http::field::authorization, "Bearer " + token);
            }));
        auto response = std::make_shared<websocket::response_type>();
        stream_.async_handshake(
            *response, address_.authority, address_.target(),
            [self = shared_from_this(), response](error_code error) { self->on_upgrade(error, *response); });
    }

    void on_upgrade(error_code error, const websocket::response_type& response) {
        if (error == websocket::error::upgrade_declined) {
            const auto answer = body_of(HttpResponse{static_cast<int>(response.result_int()), response.body()});
            if (!answer) return end({.reason = answer.error().message, .refusal = answer.error()});
        }
        if (error)
            return end({.reason = fmt::format("{} opened no WebSocket: {}", address_.authority, error.message())});
        if (state_ == State::ended) return;
        state_ = State::open;
        deadline_.cancel();
        inbox_.emplace_back(SocketOpened{});
        write_next();
        read_next();
    }

    void write_next() {
        if (state_ != State::open || writing_ || (outbox_.empty() && !leaving_)) return;
        writing_ = true;
        if (outbox_.empty()) {
            return stream_.async_close(websocket::close_code::normal, [self = shared_from_this()](error_code) {
                self->end({.code = websocket::close_code::normal});
            });
        }
        stream_.binary(outbox_.front().binary);
        stream_.async_write(asio::buffer(outbox_.front().bytes),
                            [self = shared_from_this()](error_code error, std::size_t) {
                                // The read says how the connection ended, after the messages that explain why.
                                if (error) return;
                                self->writing_ = false;
                                self->unsent_bytes_ -= self->outbox_.front().bytes.size();
                                self->outbox_.pop_front();
                                self->write_next();
                            });
    }

    void read_next() {
        const bool full = inbox_.size() >= max_unread_messages || unread_bytes_ >= max_unread_bytes;
        if (state_ != State::open || reading_ || (full && !leaving_)) return;
        reading_ = true;
        stream_.async_read(buffer_,
                           [self = shared_from_this()](error_code error, std::size_t) { self->on_read(error); });
    }

    void on_read(error_code error) {
        reading_ = false;
        if (error) return end(explain(error));
        if (state_ == State::open && !leaving_) {
            std::string bytes{static_cast<const char*>(buffer_.data().data()), buffer_.size()};
            unread_bytes_ += bytes.size();
            inbox_.emplace_back(
                SocketMessage{stream_.got_binary(), std::move(bytes), std::chrono::steady_clock::now()});
        }
        buffer_.clear();
        read_next();
    }

    [[nodiscard]] SocketClosed explain(error_code error) const {
        // A close frame counts even if the server was gone before it could be answered.
        if (const websocket::close_reason& frame = stream_.reason(); frame || error == websocket::error::closed) {
            return {.code = frame.code, .reason = {frame.reason.data(), frame.reason.size()}};
        }
        if (leaving_) return {.code = websocket::close_code::normal};
        if (error == websocket::error::message_too_big) {
            auto reason =
                fmt::format("{} sent a message of over {} bytes", address_.authority, options_.max_message_bytes);
            return {.reason = reason, .refusal = protocol::Error{protocol::ErrorCode::too_large, reason}};
        }
        if (error == beast::error::timeout) return {.reason = fmt::format("{} has gone silent", address_.authority)};
        return {.reason = fmt::format("the connection to {} was lost: {}", address_.authority, error.message())};
    }

    void end(SocketClosed closed) {
        if (std::exchange(state_, State::ended) == State::ended) return;
        if (leaving_) --leaving_count_;
        inbox_.emplace_back(std::move(closed));
        deadline_.cancel();
        stream_.next_layer().close();
    }

    websocket::stream<Transport, /*deflateSupported=*/false> stream_;
    asio::steady_timer deadline_;
    SocketOptions options_;
    Address address_;
    int& leaving_count_;
    beast::flat_buffer buffer_;
    std::deque<Outgoing> outbox_;
    std::deque<SocketEvent> inbox_;
    std::size_t unsent_bytes_ = 0, unread_bytes_ = 0;
    State state_ = State::opening;
    bool reading_ = false, writing_ = false, leaving_ = false;
};

}  // namespace

std::shared_ptr<Socket> start_socket(asio::io_context& io, SocketOptions options, int& leaving) {
    auto connection = std::make_shared<Connection>(io, std::move(options), leaving);
    connection->start();
    return {connection.get(), [connection](Socket* /*handle*/) { connection->abandon(); }};
}

}  // namespace carom::client
