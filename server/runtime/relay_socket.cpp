#include "server/runtime/relay_socket.hpp"

#include "server/runtime/hosted_room.hpp"

namespace carom::server {

// Records stay in the pipe while the socket is full, which is how the room sees that the relay is behind.
void RelaySocket::start() {
    RoomSocket::start();
    pipe_->to_relay.set_reader([this] {
        hosted_.post([weak = weak_from_this()] {
            if (const auto self = weak.lock(); self && !self->has_queue()) self->send_records();
        });
    });
}

void RelaySocket::serve() {
    RoomSocket::serve();
    if (!has_queue()) send_records();
}

void RelaySocket::check(Clock::time_point now) {
    if (pipe_->has_ended) close(CloseCode::moved, "The relay has ended.");
    RoomSocket::check(now);
}

void RelaySocket::close(CloseCode code, std::string_view reason) {
    send_records();
    RoomSocket::close(code, reason);
}

void RelaySocket::depart(Departure /*departure*/) { pipe_->end(CloseCode::moved, "The relay has lost its room."); }

void RelaySocket::send_records() {
    const std::string records = pipe_->to_relay.take();
    if (!records.empty()) send(std::make_shared<const Frame>(Frame::Kind::binary, records));
}

}  // namespace carom::server
