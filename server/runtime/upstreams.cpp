#include "server/runtime/upstreams.hpp"

#include <spdlog/spdlog.h>

namespace carom::server {
namespace {

// A server that is silent for a lease has lost its rooms.
constexpr std::chrono::seconds upstream_patience{5};
constexpr std::size_t largest_upstream_message_bytes = std::size_t{256} << 20;
// A socket that was left unread wakes nobody.
constexpr std::chrono::milliseconds longest_upstream_sleep{250};

}  // namespace

Upstreams::~Upstreams() {
    thread_.request_stop();
    for (const std::scoped_lock lock{mutex_}; const Upstream& upstream : upstreams_) {
        upstream.pipe->to_room.set_reader(nullptr);
    }
}

void Upstreams::connect(RoomOrigin origin, std::shared_ptr<RelayPipe> pipe) {
    const std::scoped_lock lock{mutex_};
    if (!network_) {
        network_ = std::make_unique<client::Network>();
        thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
    }
    pipe->to_room.set_reader([this] { network_->wake(); });
    upstreams_.push_back({std::move(origin), std::move(pipe)});
}

void Upstreams::end_all(CloseCode code, std::string_view reason) {
    const std::scoped_lock lock{mutex_};
    for (const Upstream& upstream : upstreams_) upstream.pipe->end(code, reason);
}

void Upstreams::run(const std::stop_token& stop) {
    label_thread("carom-upstream", 0);
    const std::stop_callback on_stop{stop, [this] { network_->wake(); }};
    while (!stop.stop_requested()) {
        network_->wait(longest_upstream_sleep);
        const std::scoped_lock lock{mutex_};
        for (auto upstream = upstreams_.begin(); upstream != upstreams_.end();) {
            upstream = carry(*upstream) ? std::next(upstream) : upstreams_.erase(upstream);
        }
    }
}

bool Upstreams::carry(Upstream& upstream) {
    RelayPipe& pipe = *upstream.pipe;
    if (pipe.has_ended) {
        pipe.to_room.set_reader(nullptr);
        return false;
    }
    if (!upstream.socket) {
        upstream.socket = network_->connect({.url = upstream.origin.url,
                                             .subprotocol = std::string{relay_subprotocol},
                                             .bearer_token = upstream.origin.secret,
                                             .connect_timeout = upstream_patience,
                                             .silence_timeout = upstream_patience,
                                             .max_message_bytes = largest_upstream_message_bytes});
    }
    if (std::string records = pipe.to_room.take(); !records.empty()) upstream.socket->send_binary(std::move(records));
    while (pipe.to_relay.delay() < RelayPipe::longest_delay) {
        const auto event = upstream.socket->next_event();
        if (!event) break;
        if (const auto* const message = std::get_if<client::SocketMessage>(&*event)) {
            pipe.to_relay.put_bytes(message->bytes);
        } else if (const auto* const closed = std::get_if<client::SocketClosed>(&*event)) {
            if (!closed->code) spdlog::warn("Cannot relay {}: {}", upstream.origin.url, closed->reason);
            pipe.end(CloseCode::moved, "The room's server is out of reach.");
        }
    }
    return true;
}

}  // namespace carom::server
