#pragma once

#include <array>
#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/net/link.hpp"

namespace carom::client {

// A TCP connection, with or without TLS, as one stream type. Handlers lose their types here, so that Beast is compiled
// once and never sees OpenSSL. A handler must keep the Transport alive.
class Transport {
public:
    using executor_type = boost::asio::io_context::executor_type;
    using Done = std::function<void(boost::system::error_code, std::size_t)>;
    // The failure is a sentence for the user.
    using Opened = std::function<void(std::optional<std::string> failure)>;

    explicit Transport(boost::asio::io_context& io);
    ~Transport();

    void open(Address address, Opened opened);
    // Ends whatever is under way, with an error.
    void close();
    // Whether `open` failed because nothing listens at the address.
    [[nodiscard]] bool was_refused() const;

    [[nodiscard]] executor_type get_executor() const noexcept { return executor_; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        read(first_pieces<boost::asio::mutable_buffer>(buffers), copyable(std::forward<Handler>(handler)));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        write(first_pieces<boost::asio::const_buffer>(buffers), copyable(std::forward<Handler>(handler)));
    }

private:
    // Enough for a request's headers and body to leave in one packet.
    template <class Buffer>
    using Pieces = std::array<Buffer, 12>;

    template <class Buffer>
    static Pieces<Buffer> first_pieces(const auto& buffers) {
        Pieces<Buffer> pieces;
        auto next = boost::asio::buffer_sequence_begin(buffers);
        for (Buffer& piece : pieces) {
            if (next == boost::asio::buffer_sequence_end(buffers)) break;
            piece = *next++;
        }
        return pieces;
    }

    template <class Handler>
    static Done copyable(Handler&& handler) {
        return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
                   boost::system::error_code error, std::size_t size) { (*held)(error, size); };
    }

    void read(const Pieces<boost::asio::mutable_buffer>& pieces, Done done);
    void write(const Pieces<boost::asio::const_buffer>& pieces, Done done);

    struct Workings;
    executor_type executor_;
    std::unique_ptr<Workings> workings_;
};

}  // namespace carom::client
