#include "client/desktop/room/room_connection.hpp"

#include <exception>
#include <random>

namespace carom::desktop {
namespace {

using protocol::ErrorCode;

protocol::Join join_for(App& app, const Visit& visit) {
    return {.name = visit.guest_name.value_or(app.name.empty() ? "Spectator" : app.name),
            .role = app.wall_screen ? protocol::Role::display : visit.role,
            .password = visit.password,
            .host_key = visit.host_key,
            .key = player_key(app.settings, visit.server),
            .guest = app.name.empty() || visit.guest_name.has_value()};
}

bool is_final(ErrorCode code) {
    return code == ErrorCode::not_found || code == ErrorCode::banned || code == ErrorCode::forbidden ||
           code == ErrorCode::too_large;
}

}  // namespace

RoomConnection::RoomConnection(App& app, Visit visit)
    : app_{app},
      visit_{std::move(visit)},
      session_{join_for(app, visit_), {.retry_for_ever = app.wall_screen, .seed = std::random_device{}()}},
      lookup_{app, visit_.server},
      look_up_at_{app.now} {}

RoomConnection::~RoomConnection() {
    // An error is a drop, after which the seat is kept.
    if (socket_ && !session_.ending() && std::uncaught_exceptions() == 0) socket_->leave();
}

void RoomConnection::receive() {
    if (look_up_at_ && app_.now >= *look_up_at_) {
        look_up_at_.reset();
        lookup_.get("/v1/rooms/" + client::percent_encode(visit_.room));
    }
    if (const auto room = lookup_.take<protocol::RoomInfo>()) connect(*room);
    while (const auto event = socket_ ? socket_->next_event() : std::nullopt) take(*event);
    if (socket_ && session_.link() == client::LinkState::dead) closed(std::nullopt);
}

void RoomConnection::flush() {
    for (client::Outgoing& message : session_.take_outgoing()) {
        if (!socket_) return;
        if (message.binary) {
            socket_->send_binary(std::move(message.bytes));
        } else {
            socket_->send_text(std::move(message.bytes));
        }
    }
}

void RoomConnection::connect(const protocol::Result<protocol::RoomInfo>& room) {
    if (!room) return give_up_or_retry(room.error());
    // A locked room is tried without its password too: a key that holds a seat needs none, and it counts as no guess.
    visit_.room = room->id;  // Quick match may have merged the room with another.
    room_ = *room;
    socket_ = app_.network.connect({room->url});
}

void RoomConnection::take(const client::SocketEvent& event) {
    if (const auto* message = std::get_if<client::SocketMessage>(&event)) {
        const client::Seconds arrived = message->read_at.time_since_epoch();
        message->binary ? session_.receive_binary(message->bytes, arrived)
                        : session_.receive_text(message->bytes, arrived);
    } else if (const auto* end = std::get_if<client::SocketClosed>(&event)) {
        if (end->refusal) return give_up_or_retry(*end->refusal);
        if (!end->code && session_.welcome() == nullptr) return give_up_or_retry({ErrorCode::unavailable, end->reason});
        closed(end->code);
    } else {
        session_.opened(app_.now);
    }
}

// Someone who has not got in yet is told at once, and in the words of the failure itself.
void RoomConnection::give_up_or_retry(const protocol::Error& error) {
    const bool waits_for_ever = app_.wall_screen && !room_.tournament;
    if (!waits_for_ever && (session_.welcome() == nullptr || is_final(error.code))) session_.end(error);
    closed(std::nullopt);
}

void RoomConnection::closed(std::optional<int> code) {
    socket_.reset();
    if (const auto wait = session_.closed(code, app_.now)) look_up_at_ = app_.now + *wait;
}

}  // namespace carom::desktop
