#include "server/runtime/room_socket.hpp"

#include <fmt/core.h>

#include <atomic>

#include "protocol/server_messages.hpp"
#include "server/telemetry/metrics.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;
using Kind = WebSocketCodec::Event::Kind;

// After a stall in the network, several seconds of honest messages arrive at once.
constexpr double message_burst_s = 3;
constexpr double refusal_burst_s = 5;
// Reading this much JSON takes under a tenth of a millisecond.
constexpr std::size_t largest_inline_message_bytes = std::size_t{8} << 10;
// Asking the kernel is a system call, so a reader that keeps up is asked only now and then.
constexpr int asks_per_kernel_probe = 8;
// By default this leaves a peer that stalls just before a ping over 5 s to answer it.
constexpr double silence_share_before_ping = 0.44;
// The kernel starts counting late, and acts only at its next retransmission.
constexpr double silence_share_for_tcp = 0.7;
constexpr double closing_s = 2;
// Copying a longer frame into a bundle would cost what the write does.
constexpr std::size_t largest_bundled_frame_bytes = std::size_t{4} << 10;

// Those who join together must not be pinged together, so each connection's first ping comes early by its own
// share.
float next_first_wait_share() {
    constexpr unsigned slots = 16;
    static std::atomic<unsigned> connections;
    return static_cast<float>(connections++ % slots + 1) / slots;
}

}  // namespace

RoomSocket::RoomSocket(Upgraded upgraded, Quotas& quotas)
    : channel_(std::move(upgraded.channel)),
      codec_(quotas.limits().body_bytes),
      quotas_(quotas),
      encoding_(upgraded.encoding),
      wait_share_(next_first_wait_share()),
      response_(std::move(upgraded.response)),
      unread_(std::move(upgraded.unread)) {}

void RoomSocket::start() {
    channel_.give_up_after(silence_share_for_tcp * quotas_.limits().silence_s);
    channel_.send(std::exchange(response_, {}));
}

// Small snapshots would fill the kernel's queue for many seconds before a write failed, so the kernel is asked too.
bool RoomSocket::backed_up() const {
    if (channel_.queued_frames() > 0) return true;
    if (kernel_behind_ || ++asks_since_probe_ >= asks_per_kernel_probe) {
        asks_since_probe_ = 0;
        kernel_behind_ = channel_.kernel_is_behind();
    }
    return kernel_behind_;
}

void RoomSocket::send(const SharedFrame& frame) {
    if (is_corked_ && frame->bytes().size() <= largest_bundled_frame_bytes) return bundle_.push_back(frame);
    send_bundle();
    if (may_send()) channel_.send(frame->bytes(), frame);
}

void RoomSocket::uncork() {
    is_corked_ = false;
    send_bundle();
}

void RoomSocket::send_bundle() {
    if (bundle_.empty()) return;
    thread_local std::string bytes;
    bytes.clear();
    for (const SharedFrame& frame : bundle_) bytes += frame->bytes();
    bundle_.clear();
    if (may_send()) channel_.send(bytes);
}

bool RoomSocket::may_send() {
    overflowed_ |= channel_.queued_frames() > 0 && channel_.queued_frames() >= quotas_.limits().queued_messages;
    return is_open() && !overflowed_;
}

void RoomSocket::close(CloseCode code, std::string_view reason) {
    if (!is_open()) return;
    send_bundle();
    state_ = State::closing;
    close_deadline_ = after(Clock::now(), closing_s);
    unfinished_.reset();
    channel_.send(close_frame(static_cast<std::uint16_t>(code), reason));
}

void RoomSocket::check(Clock::time_point now) {
    const Limits& limits = quotas_.limits();
    if (channel_.broken()) {
        serve();  // Its last bytes may say that it left on purpose.
        finish();
    } else if (!is_open()) {
        if (now > close_deadline_) finish();
    } else if (overflowed_) {
        drop("Too many messages were left unread (--max-queued-messages).");
    } else if (unfinished_ && now > unfinished_->deadline) {
        send_away({ErrorCode::bad_message,
                   fmt::format("A message took over {} s to arrive (--request-seconds).", limits.request_s)});
    } else if (!held_ && has_joined()) {
        check_silence(now);
    }
}

void RoomSocket::check_silence(Clock::time_point now) {
    const double silence_s = quotas_.limits().silence_s;
    if (is_one_of_a_crowd()) heard_ = now;
    if (now > after(heard_, silence_s)) {
        drop(fmt::format("Nothing was heard for {} s, not even a pong (--silence-seconds).", silence_s));
    } else if (now > after(std::max(heard_, pinged_), wait_share_ * silence_share_before_ping * silence_s)) {
        pinged_ = now;
        wait_share_ = 1;
        channel_.send(ping_frame);
    }
}

void RoomSocket::serve() {
    // A ping may be stuck behind a long frame, but a peer that takes the frame is alive.
    if (channel_.flush()) heard_ = channel_.now();
    if (!channel_.reading()) return;
    const auto bytes = channel_.read();
    if (!bytes) return finish();
    if (bytes->empty()) return;

    heard_ = channel_.now();
    const Limits& limits = quotas_.limits();
    const Rate rate{.per_s = 1.0 * limits.bytes_per_s, .burst = 2.0 * static_cast<double>(limits.body_bytes)};
    if (!bytes_.take(rate, heard_.time_since_epoch(), static_cast<double>(bytes->size()))) {
        send_away({ErrorCode::rate_limited,
                   fmt::format("You send more than {} bytes a second (--max-bytes-per-second).", limits.bytes_per_s)});
    }
    consume(*bytes);
}

void RoomSocket::consume(std::string_view input) {
    while (!held_ && (state_ == State::open || state_ == State::closing)) {
        const WebSocketCodec::Event event = codec_.next(input);
        switch (event.kind) {
            case Kind::needs_input:
                return;
            case Kind::text:
            case Kind::binary:
                if (is_open()) take_piece(event);
                break;
            case Kind::ping:
                if (is_open() && within_message_rate() && channel_.queued_frames() < quotas_.limits().queued_messages) {
                    channel_.send(event.bytes);
                }
                break;
            default:
                end_stream(event);
        }
    }
    if (held_) unread_ = input;
}

void RoomSocket::take_piece(const WebSocketCodec::Event& piece) {
    const bool starts_message = !unfinished_ && !skipping_message_;
    if (starts_message && !within_message_rate()) skipping_message_ = true;
    if (skipping_message_) {
        skipping_message_ = !piece.ends_message;
    } else if (starts_message && piece.ends_message && piece.bytes.size() <= quotas_.limits().message_bytes) {
        receive(piece.bytes, piece.kind == Kind::text);
    } else {
        collect(piece);
    }
}

void RoomSocket::collect(const WebSocketCodec::Event& piece) {
    const Limits& limits = quotas_.limits();
    if (!unfinished_) {
        unfinished_ = std::make_unique<Unfinished>(Unfinished{.memory = {quotas_.uploads, channel_.place().address()},
                                                              .deadline = after(heard_, limits.request_s)});
    }
    const std::size_t size = unfinished_->bytes.size() + piece.bytes.size();
    const bool may_be_an_arena = piece.kind == Kind::text && has_joined();
    const auto fits = size > limits.message_bytes && !may_be_an_arena ? tl::unexpected{message_too_large()}
                                                                      : unfinished_->memory.resize(size);
    if (!fits) {
        unfinished_.reset();
        skipping_message_ = !piece.ends_message;
        return refuse(fits.error());
    }
    unfinished_->bytes += piece.bytes;
    if (!piece.ends_message) return;

    const std::unique_ptr<Unfinished> whole = std::move(unfinished_);
    if (piece.kind == Kind::text && size > std::min(largest_inline_message_bytes, limits.message_bytes)) {
        receive_large(std::move(whole->bytes), std::move(whole->memory));
    } else {
        receive(whole->bytes, piece.kind == Kind::text);
    }
}

void RoomSocket::end_stream(const WebSocketCodec::Event& ending) {
    if (is_open()) {
        if (ending.kind == Kind::too_large) send_error(message_too_large());
        if (ending.kind == Kind::malformed) {
            send_error({ErrorCode::bad_message, "A frame breaks the WebSocket protocol, or its text is not UTF-8."});
        }
        send_bundle();
        depart(ending.kind == Kind::left ? Departure::left : Departure::dropped);
        channel_.send(ending.bytes);
        close_deadline_ = after(Clock::now(), closing_s);
    }
    state_ = State::draining;
    unfinished_.reset();
    channel_.finish_sending();
}

bool RoomSocket::within_message_rate() {
    const int per_s = quotas_.limits().messages_per_s;
    if (messages_.take({.per_s = 1.0 * per_s, .burst = message_burst_s * per_s}, heard_.time_since_epoch()))
        return true;
    refuse({ErrorCode::rate_limited,
            fmt::format("You send more than {} messages a second (--max-messages-per-second).", per_s)});
    return false;
}

protocol::Error RoomSocket::message_too_large() const {
    return {ErrorCode::too_large,
            fmt::format("A message may have {} bytes (--max-message-bytes), or {} for set_arena (--max-body-bytes).",
                        quotas_.limits().message_bytes, quotas_.limits().body_bytes)};
}

void RoomSocket::refuse(const protocol::Error& error) {
    const int per_s = quotas_.limits().refusals_per_s;
    if (refusals_.take({.per_s = 1.0 * per_s, .burst = refusal_burst_s * per_s}, heard_.time_since_epoch()))
        return send_error(error);
    send_away({ErrorCode::rate_limited,
               fmt::format("More than {} of your messages a second were refused (--max-refusals-per-second).", per_s)});
}

void RoomSocket::send_away(const protocol::Error& error) {
    if (!is_open()) return;
    send_error(error);
    depart(Departure::dropped);
    close(CloseCode::refused, protocol::to_string(error.code));
}

void RoomSocket::send_error(const protocol::Error& error) {
    metrics::count_refusal(error.code);
    send(text_frame(protocol::write_server_message(error)));
}

void RoomSocket::drop(std::string_view reason) {
    depart(Departure::dropped);
    close(CloseCode::going_away, reason);
}

void RoomSocket::hold() {
    held_ = true;
    channel_.set_reading(false);
}

void RoomSocket::release() {
    held_ = false;
    heard_ = Clock::now();
    channel_.set_reading(true);
    const std::string unread = std::move(unread_);
    consume(unread);
}

void RoomSocket::finish() {
    if (is_open()) depart(Departure::dropped);
    state_ = State::finished;
    channel_.close();
}

}  // namespace carom::server
