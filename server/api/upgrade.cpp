#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "server/api/route.hpp"
#include "server/runtime/room_threads.hpp"
#include "server/runtime/session.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

constexpr std::string_view websocket_version = "13";

// The first of ours that the client offers, or empty if it offers none at all.
protocol::Result<std::string> choose_subprotocol(std::string offered) {
    if (offered.empty()) return offered;
    std::ranges::replace(offered, ',', ' ');
    std::istringstream names{offered};
    for (std::string name; names >> name;) {
        if (name == protocol::binary_subprotocol || name == protocol::json_subprotocol) return name;
    }
    return refuse(ErrorCode::bad_message, fmt::format("This server speaks the subprotocols {} and {}.",
                                                      protocol::binary_subprotocol, protocol::json_subprotocol));
}

HttpResponse wrong_version() {
    HttpResponse response = error_response(
        {ErrorCode::bad_message, fmt::format("This server speaks WebSocket version {}.", websocket_version)});
    response.headers.emplace_back("Sec-WebSocket-Version", websocket_version);
    return response;
}

// Answers the upgrade, and moves the connection to its room's thread.
struct Handover {
    const Backend& backend;
    std::shared_ptr<HostedRoom> room;
    HttpRequest request;
    std::string subprotocol;
    std::string address;

    protocol::Result<void> operator()(Channel& channel, std::string& unread) const {
        if (auto charged = channel.place().charge_to(address); !charged) return charged;
        auto response = WebSocketCodec::accept(request, subprotocol);
        if (!response) return tl::unexpected{response.error()};

        RoomSocket::Upgraded upgraded{
            .channel = std::move(channel),
            .encoding = subprotocol == protocol::binary_subprotocol ? Encoding::binary : Encoding::json,
            .response = std::move(*response),
            .unread = unread};
        const Session::Services services{backend.quotas, backend.workers, backend.lobby, backend.notices};
        auto session = std::make_shared<Session>(std::move(upgraded), services, room, address);
        room->post([&hosted = *room, session = std::move(session)] { hosted.add(session); });
        return {};
    }
};

}  // namespace

Answer upgrade_to_room(const Backend& backend, const Call& call) {
    if (const auto entered = backend.lobby.enter_room(call.subject, call.caller); !entered) {
        return tl::unexpected{entered.error()};
    }
    if (!call.request.wants_websocket) return refuse(ErrorCode::bad_message, "This address takes a WebSocket upgrade.");
    if (call.request.header("sec-websocket-version") != websocket_version) return wrong_version();
    const auto subprotocol = choose_subprotocol(call.request.header("sec-websocket-protocol"));
    if (!subprotocol) return tl::unexpected{subprotocol.error()};
    const auto room = backend.rooms.find(call.subject);
    if (!room) return refuse(ErrorCode::unavailable, "The room has just left this server. Fetch it again.");
    return HttpResponse{.take_over = Handover{backend, room, call.request, *subprotocol, call.caller.address}};
}

}  // namespace carom::server
