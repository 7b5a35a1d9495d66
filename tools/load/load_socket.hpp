#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "client/net/transport.hpp"

namespace carom::tools {

// The least of a WebSocket that a load test needs. client::Socket spends more on a message than a server does, so with
// it one core could not keep a server's one core busy. This takes all the frames of a read in one go.
// It must not be destroyed while its io_context may still run.
class LoadSocket {
public:
    class Reader {
    public:
        virtual ~Reader() = default;
        virtual void take_message(std::string_view bytes, bool is_binary) = 0;
        // No call follows this one.
        virtual void take_end(const std::string& cause) = 0;
    };
    enum class Opcode : std::uint8_t { text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

    LoadSocket(boost::asio::io_context& io, Reader& reader) : transport_{io}, reader_{reader} {}

    // What is sent before the connection opens waits for it.
    void open(const std::string& url);
    // The payload must be under 126 bytes.
    void send(Opcode opcode, std::string_view payload);
    // Closes with code 1000. The reader hears nothing more.
    void leave();

private:
    void write();
    void read();
    // Each takes its part from the front, unless that has not all arrived.
    [[nodiscard]] bool take_upgrade(std::string_view& bytes);
    [[nodiscard]] bool take_frame(std::string_view& bytes);
    void end(const std::string& cause);

    client::Transport transport_;
    Reader& reader_;
    std::string buffer_, writing_, unsent_;
    std::size_t filled_ = 0;
    bool upgraded_ = false, ended_ = false;
};

}  // namespace carom::tools
