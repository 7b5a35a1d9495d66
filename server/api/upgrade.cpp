#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "server/api/route.hpp"
#include "server/rooms/secrets.hpp"
#include "server/runtime/relay_socket.hpp"
#include "server/runtime/room_threads.hpp"
#include "server/runtime/session.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

constexpr std::string_view websocket_version = "13";

// The first of ours that the client offers, or empty if it offers none at all.
std::string choose_subprotocol(std::string offered) {
    if (offered.empty()) return offered;
    std::ranges::replace(offered, ',', ' ');
    std::istringstream names{offered};
    for (std::string name; names >> name;) {
        if (name == protocol::binary_subprotocol || name == protocol::json_subprotocol) return name;
    }
    throw Refused{ErrorCode::bad_message, fmt::format("This server speaks the subprotocols {} and {}.",
                                                      protocol::binary_subprotocol, protocol::json_subprotocol)};
}

HttpResponse wrong_version() {
    HttpResponse response = error_response(
        {ErrorCode::bad_message, fmt::format("This server speaks WebSocket version {}.", websocket_version)});
    response.headers.emplace_back("Sec-WebSocket-Version", websocket_version);
    return response;
}

Services services_of(const Backend& backend) {
    return {backend.quotas, backend.workers, backend.lobby, backend.notices, backend.rooms.relays()};
}

// Takes the upgraded connection to its room's thread.
using Handover = std::function<void(RoomSocket::Upgraded)>;
// Charges the connection to whoever pays for it.
using Charge = std::function<protocol::Result<void>(Quotas::Place&)>;

HttpResponse upgrade(const HttpRequest& request, const std::string& subprotocol, Charge charge, Handover hand_over) {
    if (!request.wants_websocket) throw Refused{ErrorCode::bad_message, "This address takes a WebSocket upgrade."};
    if (request.header("sec-websocket-version") != websocket_version) return wrong_version();
    const auto take_over = [=](Channel& channel, std::string& unread) {
        return charge(channel.place())
            .and_then([&] { return WebSocketCodec::accept(request, subprotocol); })
            .map([&](std::string response) {
                const bool is_binary = subprotocol == protocol::binary_subprotocol;
                hand_over(
                    {std::move(channel), is_binary ? Encoding::binary : Encoding::json, std::move(response), unread});
            });
    };
    return HttpResponse{.take_over = take_over};
}

protocol::Result<std::shared_ptr<HostedRoom>> find_own_room(const Backend& backend, const Call& call) {
    return backend.lobby.enter_room(call.subject, call.caller)
        .and_then([&]() -> protocol::Result<std::shared_ptr<HostedRoom>> {
            if (auto room = backend.rooms.find(call.subject)) return room;
            return refuse(ErrorCode::unavailable, "The room has just left this server. Fetch it again.");
        });
}

protocol::Result<std::shared_ptr<HostedRoom>> find_room_or_relay(const Backend& backend, const Call& call) {
    Relays& relays = backend.rooms.relays();
    if (auto relay = relays.find(call.subject); relay && !backend.rooms.find(call.subject)) return relay;
    auto own = find_own_room(backend, call);
    if (own || own.error().code != ErrorCode::unavailable || !call.request.wants_websocket) return own;
    const auto origin = backend.lobby.find_origin(call.subject);
    return origin ? relays.find_or_start(call.subject, *origin) : own;
}

}  // namespace

HttpResponse upgrade_to_room(const Backend& backend, const Call& call) {
    const auto room = must(find_room_or_relay(backend, call));
    const std::string& address = call.caller.address;
    return upgrade(
        call.request, choose_subprotocol(call.request.header("sec-websocket-protocol")),
        [address](Quotas::Place& place) { return place.charge_to(address); },
        [&backend, room, address](RoomSocket::Upgraded upgraded) {
            const auto session = std::make_shared<Session>(std::move(upgraded), services_of(backend), room, address);
            room->post([&hosted = *room, session] { hosted.add(session); });
        });
}

// A server may relay more rooms than an address may have connections, so its own count only against the whole.
HttpResponse upgrade_to_relay(const Backend& backend, const Call& call) {
    // Hashes are compared, so that the time taken says nothing of the secret.
    const std::string wanted = "Bearer " + backend.lobby.relay_secret(call.subject);
    if (hash_token(call.request.header("authorization")) != hash_token(wanted)) {
        throw Refused{ErrorCode::forbidden, "Only the servers of this cluster may relay its rooms."};
    }
    if (call.request.header("sec-websocket-protocol") != relay_subprotocol) {
        throw Refused{ErrorCode::unavailable, "The room runs on a server of another version."};
    }
    const auto room = must(find_own_room(backend, call));
    const auto charge = [&backend](Quotas::Place& place) {
        return backend.quotas.open_connection().map([&](Quotas::Place free) { place = std::move(free); });
    };
    return upgrade(
        call.request, std::string{relay_subprotocol}, charge, [&backend, room](RoomSocket::Upgraded upgraded) {
            const auto pipe = std::make_shared<RelayPipe>();
            const auto socket =
                std::make_shared<RelaySocket>(std::move(upgraded), backend.rooms.relays().socket_quotas, *room, pipe);
            room->post([&hosted = *room, socket, pipe, services = services_of(backend)] {
                hosted.add(socket);
                hosted.add_relay(pipe, services);
            });
        });
}

}  // namespace carom::server
