#include "server/api/qr_code.hpp"
#include "server/api/route.hpp"

// The ways to a room or a tournament for someone who can see a wall screen and was sent no link.
namespace carom::server {
namespace {

using FindLink = std::string (*)(const Backend&, const Call&);

std::string room_link(const Backend& backend, const Call& call) {
    return must(backend.lobby.find_room(call.subject, call.caller)).link;
}

std::string tournament_link(const Backend& backend, const Call& call) {
    return must(backend.lobby.find_tournament(call.subject, call.caller, 0)).link;
}

template <FindLink find_link>
HttpResponse get_qr_code(const Backend& backend, const Call& call) {
    return {.headers = {{"Content-Type", "image/svg+xml"}}, .body = qr_code_svg(find_link(backend, call))};
}

template <FindLink find_link>
HttpResponse renew_code(const Backend& backend, const Call& call) {
    const std::string link = find_link(backend, call);
    return as_json(must(backend.lobby.renew_code(link.substr(link.rfind('/') - 1), call.caller)));
}

HttpResponse look_up_code(const Backend& backend, const Call& call) {
    must(backend.quotas.count_guess(call.caller.address, Clock::now()));
    const auto found = must(backend.lobby.find_code(call.subject, call.caller));
    backend.quotas.forgive_guess(call.caller.address);
    return as_json(found);
}

}  // namespace

std::vector<Route> invitation_routes() {
    return {
        {"GET", "/r/*/qr.svg", Access::anyone, Lane::requests, get_qr_code<room_link>},
        {"GET", "/t/*/qr.svg", Access::anyone, Lane::requests, get_qr_code<tournament_link>},
        {"POST", "/v1/rooms/*/code", Access::anyone, Lane::requests, renew_code<room_link>},
        {"POST", "/v1/tournaments/*/code", Access::anyone, Lane::requests, renew_code<tournament_link>},
        {"GET", "/v1/codes/*", Access::anyone, Lane::requests, look_up_code},
    };
}

}  // namespace carom::server
