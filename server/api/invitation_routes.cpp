#include <array>

#include "server/api/bodies.hpp"
#include "server/api/qr_code.hpp"

// The ways to a room or a tournament for someone who can see a wall screen and was sent no link.
namespace carom::server {
namespace {

using FindLink = protocol::Result<std::string> (*)(const Backend&, const Call&);

protocol::Result<std::string> room_link(const Backend& backend, const Call& call) {
    return backend.lobby.find_room(call.subject, call.caller).map([](const auto& room) { return room.link; });
}

protocol::Result<std::string> tournament_link(const Backend& backend, const Call& call) {
    return backend.lobby.find_tournament(call.subject, call.caller, 0).map([](const auto& found) {
        return found.link;
    });
}

template <FindLink find_link>
Answer get_qr_code(const Backend& backend, const Call& call) {
    return find_link(backend, call).map([](const std::string& link) {
        return HttpResponse{.headers = {{"Content-Type", "image/svg+xml"}}, .body = qr_code_svg(link)};
    });
}

template <FindLink find_link>
Answer renew_code(const Backend& backend, const Call& call) {
    return as_json(find_link(backend, call).and_then([&](const std::string& link) {
        return backend.lobby.renew_code(link.substr(link.rfind('/') - 1), call.caller);
    }));
}

Answer look_up_code(const Backend& backend, const Call& call) {
    const auto counted = backend.quotas.count_guess(call.caller.address, Clock::now());
    if (!counted) return tl::unexpected{counted.error()};
    const auto found = backend.lobby.find_code(call.subject, call.caller);
    if (found) backend.quotas.forgive_guess(call.caller.address);
    return as_json(found);
}

constexpr std::array invitation_route_table{
    Route{"GET", "/r/*/qr.svg", Access::anyone, Lane::requests, get_qr_code<room_link>},
    Route{"GET", "/t/*/qr.svg", Access::anyone, Lane::requests, get_qr_code<tournament_link>},
    Route{"POST", "/v1/rooms/*/code", Access::anyone, Lane::requests, renew_code<room_link>},
    Route{"POST", "/v1/tournaments/*/code", Access::anyone, Lane::requests, renew_code<tournament_link>},
    Route{"GET", "/v1/codes/*", Access::anyone, Lane::requests, look_up_code},
};

}  // namespace

std::span<const Route> invitation_routes() { return invitation_route_table; }

}  // namespace carom::server
