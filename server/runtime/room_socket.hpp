#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/net/channel.hpp"
#include "server/net/websocket_codec.hpp"
#include "server/runtime/peer.hpp"
#include "shared/rate_limiter.hpp"

namespace carom::server {

// One WebSocket, as whole messages within the limits on size, rate and silence. It lives on its room's thread.
class RoomSocket : public Peer, protected SocketWatcher {
public:
    // What the upgrade leaves behind.
    struct Upgraded {
        Channel channel;
        Encoding encoding = Encoding::json;
        std::string response;
        std::string unread;  // Frames that came with the request.
    };

    RoomSocket(Upgraded upgraded, Quotas& quotas);

    void attach(EventLoop& loop) { channel_.attach(loop, *this); }
    void detach() { channel_.detach(); }
    // Call once, after the first `attach`. Then `release` has it read what came with the request.
    virtual void start();
    // Call in each batch of ticks. If it returns true, call `uncork` after them: a pong then costs no write of its own.
    [[nodiscard]] bool serve_if_ready() {
        if (!std::exchange(ready_, false) || finished()) return false;
        cork();
        serve();
        return is_corked_ = !bundle_.empty();
    }
    // Short frames that are sent between these two go in one write.
    void cork() { is_corked_ = true; }
    void uncork();
    // Call a few times a second.
    virtual void check(Clock::time_point now);
    // After the server itself has stood still, and so neither pinged nor listened.
    void forgive_silence(Clock::time_point now) { heard_ = now; }
    [[nodiscard]] bool finished() const { return state_ == State::finished; }
    // Until then it may yet be handed to a thread for crowds.
    [[nodiscard]] virtual bool has_found_its_place() const { return true; }

    [[nodiscard]] Encoding encoding() const override { return encoding_; }
    [[nodiscard]] bool backed_up() const override;
    void send(const SharedFrame& frame) override;
    void close(CloseCode code, std::string_view reason) override;
    void refuse(const protocol::Error& error) override;
    void send_away(const protocol::Error& error) override;
    void hold() override;
    void release() override;
    [[nodiscard]] bool is_open() const final { return state_ == State::open; }

protected:
    virtual void receive(std::string_view message, bool is_text) = 0;
    // Too long to be read on a room's thread. `memory` accounts for it until it is destroyed.
    virtual void receive_large(std::string message, Budget::Share memory) = 0;
    // Until then the peer may send no large message, and has a deadline in place of pings.
    [[nodiscard]] virtual bool has_joined() const = 0;
    // Such a peer is not pinged: it is alive for as long as its TCP takes the snapshots.
    [[nodiscard]] virtual bool is_one_of_a_crowd() const = 0;
    // The connection is ending, other than by `close`.
    virtual void depart(Departure departure) = 0;

    // Writes what waits and reads what has come.
    virtual void serve();

    [[nodiscard]] bool has_queue() const { return channel_.queued_frames() > 0; }
    [[nodiscard]] bool is_held() const { return held_; }
    [[nodiscard]] protocol::Error message_too_large() const;
    [[nodiscard]] Quotas& quotas() const { return quotas_; }

private:
    // `closing` awaits the peer's close frame, and `draining` the end of its bytes.
    enum class State : std::uint8_t { open, closing, draining, finished };

    struct Unfinished {
        std::string bytes;
        Budget::Share memory;
        Clock::time_point deadline;
    };

    void socket_ready_in_batch() override { ready_ = true; }
    void send_bundle();
    [[nodiscard]] bool may_send();
    void consume(std::string_view input);
    void take_piece(const WebSocketCodec::Event& piece);
    void collect(const WebSocketCodec::Event& piece);
    void end_stream(const WebSocketCodec::Event& ending);
    [[nodiscard]] bool within_message_rate();
    void check_silence(Clock::time_point now);
    void send_error(const protocol::Error& error);
    void drop(std::string_view reason);
    void finish();

    bool ready_ = false;
    bool is_corked_ = false;
    std::vector<SharedFrame> bundle_;
    Channel channel_;
    WebSocketCodec codec_;
    Quotas& quotas_;
    Encoding encoding_;
    State state_ = State::open;
    bool held_ = false;
    bool skipping_message_ = false;
    bool overflowed_ = false;
    mutable bool kernel_behind_ = false;
    mutable std::uint8_t asks_since_probe_ = 0;
    Clock::time_point heard_;
    RateLimiter bytes_, messages_;
    std::unique_ptr<Unfinished> unfinished_;
    RateLimiter refusals_;
    float wait_share_;  // Of the usual wait before the next ping.
    Clock::time_point pinged_, close_deadline_;
    std::string response_, unread_;
};

}  // namespace carom::server
