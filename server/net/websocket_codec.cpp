#include "server/net/websocket_codec.hpp"

#include <array>
#include <boost/asio/execution_context.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/memory_pipe.hpp"

namespace carom::server {
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
namespace {

using Kind = WebSocketCodec::Event::Kind;

// Longer messages come in several pieces.
constexpr std::size_t piece_bytes = 256;
constexpr char close_opcode = '\x88';
constexpr std::uint16_t highest_close_code = 4999;  // RFC 6455, section 7.4.2.
constexpr std::size_t longest_close_reason = 123;

// Beast registers each stream with a context. Nothing runs there.
boost::asio::execution_context& registry() {
    static boost::asio::execution_context context;
    return context;
}

// If `input` starts with a short frame that is all there and needs no other (RFC 6455, section 5.2).
std::optional<std::size_t> size_of_lone_frame(std::string_view input) {
    constexpr std::size_t header_bytes = 6, longest_inline_length = 125;
    constexpr unsigned final_fragment = 0x80, masked = 0x80;
    if (input.size() < header_bytes) return std::nullopt;
    const auto first = static_cast<unsigned char>(input[0]), second = static_cast<unsigned char>(input[1]);
    std::size_t size = second ^ masked;
    if (size == longest_inline_length + 1) {
        size = 2 + (static_cast<unsigned char>(input[2]) << 8U | static_cast<unsigned char>(input[3]));
    } else if (size > longest_inline_length) {
        return std::nullopt;
    }
    size += header_bytes;
    return (first & final_fragment) != 0 && size <= input.size() ? std::optional{size} : std::nullopt;
}

}  // namespace

struct WebSocketCodec::Stream {
    [[nodiscard]] MemoryPipe& pipe() { return socket.next_layer(); }

    void start_reading() {
        reading = true;
        socket.async_read_some(boost::asio::buffer(piece), [this](beast::error_code error, std::size_t size) {
            reading = false;
            read = error ? ending(error)
                         : Event{socket.got_text() ? Kind::text : Kind::binary,
                                 {piece.data(), size},
                                 socket.is_message_done()};
        });
    }

    [[nodiscard]] Event next(std::string_view& input) {
        std::string& output = pipe().output();
        output.clear();
        if (!reading) start_reading();
        while (reading) {
            if (!output.empty() && output.front() != close_opcode) return {Kind::ping, output};
            if (!pipe().resume(input)) return {Kind::needs_input};
        }
        return read;
    }

    [[nodiscard]] Event ending(const beast::error_code& error) {
        std::string& reply = pipe().output();
        if (error == websocket::error::message_too_big) return {Kind::too_large, reply};
        if (error != websocket::error::closed) return {Kind::malformed, reply};
        const std::uint16_t code = socket.reason().code;
        // Beast would echo such a code.
        if (code > highest_close_code) return {Kind::malformed, reply = close_frame(websocket::protocol_error, "")};
        return {code == websocket::close_code::normal ? Kind::left : Kind::closed, reply};
    }

    websocket::stream<MemoryPipe, false> socket{registry()};
    bool reading = false;
    Event read;
    std::array<char, piece_bytes> piece{};
};

WebSocketCodec::WebSocketCodec(std::size_t largest_message_bytes) : largest_message_bytes_(largest_message_bytes) {}
WebSocketCodec::WebSocketCodec(WebSocketCodec&&) noexcept = default;
WebSocketCodec::~WebSocketCodec() = default;

protocol::Result<std::string> WebSocketCodec::accept(const HttpRequest& request, std::string_view subprotocol) {
    http::request<http::empty_body> upgrade{http::verb::get, "/", 11};
    for (const auto& [name, value] : request.headers) upgrade.insert(name, value);
    Stream stream;
    stream.socket.set_option(
        websocket::stream_base::decorator([chosen = std::string{subprotocol}](websocket::response_type& response) {
            response.set(http::field::server, "carom");
            response.set(http::field::date, http_date());
            if (!chosen.empty()) response.set(http::field::sec_websocket_protocol, chosen);
        }));
    beast::error_code error;
    stream.socket.accept(upgrade, error);
    if (error) {
        return refuse(protocol::ErrorCode::bad_message, error.message() + ".");
    }
    return std::move(stream.pipe().output());
}

WebSocketCodec::Event WebSocketCodec::next(std::string_view& input) {
    while (stream_ || !input.empty()) {
        if (!stream_) {
            borrow_stream();
            loan_bytes_ = size_of_lone_frame(input);
        }
        if (!loan_bytes_) return stream_->next(input);

        std::string_view frame = input.substr(0, *loan_bytes_);
        const Event event = stream_->next(frame);
        input.remove_prefix(*loan_bytes_ - frame.size());
        loan_bytes_ = frame.size();
        const bool was_pong = event.kind == Kind::needs_input;  // Beast takes those without a word.
        if (was_pong || event.kind == Kind::ping || event.ends_message) spare_stream() = std::move(stream_);
        if (!was_pong) return event;
    }
    return {Kind::needs_input};
}

std::unique_ptr<WebSocketCodec::Stream>& WebSocketCodec::spare_stream() {
    thread_local std::unique_ptr<Stream> spare;
    return spare;
}

void WebSocketCodec::borrow_stream() {
    stream_ = std::move(spare_stream());
    if (!stream_) {
        // Beast reads frames only after an upgrade, and any will do.
        http::request<http::empty_body> upgrade{http::verb::get, "/", 11};
        upgrade.set(http::field::host, "carom");
        upgrade.set(http::field::connection, "upgrade");
        upgrade.set(http::field::upgrade, "websocket");
        upgrade.set(http::field::sec_websocket_version, "13");
        upgrade.set(http::field::sec_websocket_key, "carom");
        stream_ = std::make_unique<Stream>();
        stream_->socket.accept(upgrade);
    }
    stream_->socket.read_message_max(largest_message_bytes_);
}

std::string close_frame(std::uint16_t code, std::string_view reason) {
    if (reason.size() > longest_close_reason) {
        // A reason is UTF-8, so it must not end inside a character.
        std::size_t size = longest_close_reason;
        while ((static_cast<unsigned char>(reason[size]) & 0xc0) == 0x80 && size > 0) --size;
        reason = reason.substr(0, size);
    }
    std::string frame{close_opcode, static_cast<char>(sizeof code + reason.size()), static_cast<char>(code >> 8),
                      static_cast<char>(code)};
    return frame.append(reason);
}

}  // namespace carom::server
