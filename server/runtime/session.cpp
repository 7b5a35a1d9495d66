#include "server/runtime/session.hpp"

#include <fmt/core.h>

#include <limits>

#include "server/runtime/hosted_room.hpp"
#include "server/runtime/json_shape.hpp"
#include "server/runtime/relay.hpp"
#include "server/runtime/relays.hpp"
#include "server/runtime/room_thread.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

protocol::Result<protocol::ClientMessage> read_message(std::string_view text, const Limits& limits) {
    return check_json_shape(text, limits).and_then([&] {
        return protocol::read_client_message(text, static_cast<int>(limits.json_depth));
    });
}

}  // namespace

Session::Session(Upgraded upgraded, const Services& services, std::shared_ptr<HostedRoom> hosted, std::string address)
    : RoomSocket(std::move(upgraded), services.quotas),
      Membership(*this, services, std::move(hosted), std::move(address)),
      join_deadline_(after(Clock::now(), services.quotas.limits().join_s)) {}

void Session::socket_ready() {
    if (!hosted_->thread().is_overdrawn(hosted_->account())) hosted_->work([this] { serve(); });
}

void Session::check(Clock::time_point now) {
    if (!has_joined() && is_open() && !is_held() && now > join_deadline_) {
        send_away({ErrorCode::bad_message,
                   fmt::format("No `join` came within {} s (--join-seconds).", quotas().limits().join_s)});
    }
    RoomSocket::check(now);
}

bool Session::backed_up() const { return RoomSocket::backed_up() || !window_.admit(hosted_->current_tick()); }

void Session::close(CloseCode code, std::string_view reason) {
    member_.reset();
    relayed_as_.reset();
    RoomSocket::close(code, reason);
}

// A seat must be freed even if its holder hangs behind a live proxy. Among hundreds of spectators that matters less
// than what pinging them all would cost.
bool Session::is_one_of_a_crowd() const {
    constexpr int largest_room_to_ping = 256;
    return hosted_->is_in_a_crowd_of_over(largest_room_to_ping);
}

void Session::depart(Departure departure) {
    if (const auto number = std::exchange(relayed_as_, std::nullopt)) hosted_->relay()->leave(*number, departure);
    leave_room(departure);
}

void Session::receive(std::string_view message, bool is_text) {
    if (!is_text) return receive_binary(message);
    const auto parsed = read_message(message, quotas().limits());
    if (parsed) return pass_on(*parsed);
    if (!has_joined() && is_typed_as_join(message)) return send_away(parsed.error());
    refuse(parsed.error());
}

void Session::receive_binary(std::string_view message) {
    if (encoding() != Encoding::binary) {
        return refuse({ErrorCode::bad_message,
                       fmt::format("Binary messages need the subprotocol {}.", protocol::binary_subprotocol)});
    }
    if (!has_joined()) return refuse(not_joined());
    const auto input = protocol::read_binary_input(message, hosted_->current_tick());
    if (!input) return refuse(input.error());
    pass_on(*input);
}

void Session::receive_large(std::string message, Budget::Share memory) {
    if (relayed_as_)
        return message.size() > Relay::largest_message_bytes ? refuse(Relay::too_large()) : receive(message, true);
    const auto kept = std::make_shared<Budget::Share>(std::move(memory));
    consult(Lane::arenas, [this, text = std::move(message), kept]() -> Task {
        const Limits& limits = quotas().limits();
        auto parsed = read_message(text, limits);
        const bool is_arena = parsed && std::holds_alternative<protocol::SetArena>(*parsed);
        if (text.size() > limits.message_bytes && !is_arena) parsed = tl::unexpected{message_too_large()};
        return [this, result = std::move(parsed)] { result ? pass_on(*result) : refuse(result.error()); };
    });
}

void Session::pass_on(const protocol::ClientMessage& message) {
    if (!has_joined()) {
        const auto* const request = std::get_if<protocol::Join>(&message);
        return request != nullptr ? find_place(*request) : refuse(not_joined());
    }
    if (const auto* const ping = std::get_if<protocol::Ping>(&message); ping != nullptr && ping->seen) {
        window_.acknowledge(*ping->seen, hosted_->current_tick(), least_ping_period());
    }
    relayed_as_ ? hosted_->relay()->receive(*relayed_as_, message) : act_on(message);
}

// A spectator pings less often as the crowd grows. A relay does not know how large it is.
Tick Session::least_ping_period() const {
    if (relayed_as_ ? hosted_->relay()->is_seated(*relayed_as_) : room().is_seated(*member_)) return 0;
    const int spectators = relayed_as_ ? std::numeric_limits<int>::max() : room().state().spectators();
    return protocol::spectator_ping_period(spectators).count();
}

void Session::find_place(const protocol::Join& request) {
    const bool only_watches = request.role != protocol::Role::player && !request.token && !request.host_key;
    if (!only_watches || !hosted_->is_crowded()) return join_here(request);
    join_at(services_.relays.place_in_crowd(*hosted_, services_), request);
}

void Session::leave_crowd(std::string token, std::shared_ptr<void> old_place) {
    relayed_as_.reset();
    old_place_ = std::move(old_place);
    auto home = hosted_->crowd()->home.lock();
    if (!home) return close(CloseCode::moved, "Connect again to take your seat.");
    join_at(std::move(home), {.token = std::move(token)});
}

// The move is a task of its own, since a list of sockets may be in use just now.
void Session::join_at(std::shared_ptr<HostedRoom> place, protocol::Join request) {
    add_hold();
    const auto self = std::static_pointer_cast<Session>(shared_from_this());
    hosted_->post([self, place = std::move(place), request = std::move(request)] {
        std::exchange(self->hosted_, place)->remove(*self);
        place->post([self, request] {
            self->hosted_->adopt(self);
            if (self->is_open()) self->join_here(request);
            self->end_hold();
        });
    });
}

void Session::join_here(const protocol::Join& request) {
    has_found_its_place_ = true;
    Relay* const relay = hosted_->relay();
    if (relay == nullptr) return act_on(request);
    const auto number = relay->join(*this, request, address_);
    if (!number) return send_away(number.error());
    relayed_as_ = *number;
    add_hold();
}

}  // namespace carom::server
