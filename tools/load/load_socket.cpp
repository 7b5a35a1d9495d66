#include "tools/load/load_socket.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "client/net/network.hpp"

namespace carom::tools {
namespace {

using boost::system::error_code;

// RFC 6455, section 5.2.
constexpr int final_fragment = 0x80, masked = 0x80, opcode_bits = 0x0f;
constexpr std::size_t two_length_bytes = 126, eight_length_bytes = 127;
constexpr std::string_view mask_of_zeros{"\0\0\0\0", 4}, normal_closure = "\x03\xe8";

constexpr std::size_t least_read_bytes = 2048;

}  // namespace

void LoadSocket::open(const std::string& url) {
    const auto address = client::parse_address(url);
    if (!address) return end(address.error());
    writing_ = fmt::format(
        "GET {} HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: Y2Fyb21jdGwgbG9hZGluZw==\r\nSec-WebSocket-Protocol: {}\r\n\r\n",
        address->target(), address->authority, protocol::binary_subprotocol);
    transport_.open(*address, [this](const std::optional<std::string>& failure) {
        if (failure) return end(*failure);
        write();
        read();
    });
}

void LoadSocket::send(Opcode opcode, std::string_view payload) {
    if (ended_) return;
    unsent_ += static_cast<char>(final_fragment | static_cast<int>(opcode));
    unsent_ += static_cast<char>(masked | payload.size());
    unsent_.append(mask_of_zeros).append(payload);
    if (writing_.empty()) write();
}

void LoadSocket::leave() {
    send(Opcode::close, normal_closure);
    ended_ = true;
}

// If a write fails, the read says why.
void LoadSocket::write() {
    if (writing_.empty() && upgraded_) std::swap(writing_, unsent_);
    if (writing_.empty()) return;
    transport_.async_write_some(boost::asio::buffer(writing_), [this](error_code error, std::size_t size) {
        if (error) return;
        writing_.erase(0, size);
        write();
    });
}

void LoadSocket::read() {
    buffer_.resize(std::max(buffer_.size(), 2 * filled_ + least_read_bytes));
    transport_.async_read_some(boost::asio::buffer(buffer_) + filled_, [this](error_code error, std::size_t size) {
        if (error) return end("the connection was lost: " + error.message());
        std::string_view rest{buffer_.data(), filled_ + size};
        while (!ended_ && (upgraded_ ? take_frame(rest) : take_upgrade(rest))) continue;
        filled_ = rest.size();
        std::char_traits<char>::move(buffer_.data(), rest.data(), filled_);
        if (!ended_) read();
    });
}

bool LoadSocket::take_upgrade(std::string_view& bytes) {
    constexpr std::string_view head_end = "\r\n\r\n", before_status = "HTTP/1.1 ";
    constexpr int switching_protocols = 101;
    const std::size_t head_size = bytes.find(head_end);
    if (head_size == std::string_view::npos) return false;
    int status = 0;
    std::from_chars(bytes.data() + std::min(before_status.size(), head_size), bytes.data() + head_size, status);
    bytes.remove_prefix(head_size + head_end.size());
    upgraded_ = status == switching_protocols;
    if (!upgraded_) {
        const auto answer = client::body_of(client::HttpResponse{status, std::string{bytes}});
        end(answer ? "the server opened no WebSocket" : answer.error().message);
    } else if (writing_.empty()) {
        write();
    }
    return true;
}

// Carom splits no message into fragments.
bool LoadSocket::take_frame(std::string_view& bytes) {
    if (bytes.size() < 2) return false;
    std::size_t size = static_cast<std::uint8_t>(bytes[1]);
    const std::size_t head_size = size == eight_length_bytes ? 10 : size == two_length_bytes ? 4 : 2;
    if (bytes.size() < head_size) return false;
    if (head_size > 2) size = 0;
    for (const char byte : bytes.substr(2, head_size - 2)) size = size << 8 | static_cast<std::uint8_t>(byte);
    if (bytes.size() - head_size < size) return false;

    const auto opcode = static_cast<Opcode>(bytes[0] & opcode_bits);
    const std::string_view payload = bytes.substr(head_size, size);
    bytes.remove_prefix(head_size + size);
    if (opcode == Opcode::text || opcode == Opcode::binary) reader_.take_message(payload, opcode == Opcode::binary);
    if (opcode == Opcode::ping) send(Opcode::pong, payload);
    if (opcode == Opcode::close) end(std::string{payload.substr(std::min(size, normal_closure.size()))});
    return true;
}

void LoadSocket::end(const std::string& cause) {
    transport_.close();
    if (!std::exchange(ended_, true)) reader_.take_end(cause);
}

}  // namespace carom::tools
