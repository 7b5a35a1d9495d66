#include <charconv>

#include "server/api/route.hpp"

namespace carom::server {
namespace {

using Change = protocol::TournamentChange::Kind;

HttpResponse create_tournament(const Backend& backend, const Call& call) {
    return as_json(
        must(backend.lobby.create_tournament(body_of<protocol::CreateTournament>(backend, call), call.caller)), 201);
}

HttpResponse get_tournament(const Backend& backend, const Call& call) {
    std::optional<int> round;
    if (const std::string_view text = call.parameter("round"); !text.empty()) {
        const auto [end, error] = std::from_chars(text.begin(), text.end(), round.emplace());
        if (error != std::errc{} || end != text.end())
            throw Refused{protocol::ErrorCode::bad_message, "`round` must be a whole number."};
    }
    return as_json(must(backend.lobby.find_tournament(call.subject, call.caller, round)));
}

template <Change kind>
HttpResponse change_tournament(const Backend& backend, const Call& call) {
    protocol::TournamentChange request{kind};
    const auto read = json::read_into(call.request.body, request, {.max_values = protocol::JsonLimits{}.max_values});
    if (!read) throw Refused{protocol::to_error(read.error())};
    return as_json(must(backend.lobby.change_tournament(call.subject, request, call.caller)),
                   kind == Change::enter ? 201 : 200);
}

}  // namespace

// As with a room, the link is the invitation, so only making a tournament needs the server's password.
std::vector<Route> tournament_routes() {
    return {
        {"POST", "/v1/tournaments", Access::friends, Lane::requests, create_tournament},
        {"GET", "/v1/tournaments/*", Access::anyone, Lane::requests, get_tournament},
        {"POST", "/v1/tournaments/*/entrants", Access::anyone, Lane::requests, change_tournament<Change::enter>},
        {"POST", "/v1/tournaments/*/withdraw", Access::anyone, Lane::requests, change_tournament<Change::withdraw>},
        {"POST", "/v1/tournaments/*/start", Access::anyone, Lane::requests, change_tournament<Change::start>},
        {"POST", "/v1/tournaments/*/remove", Access::anyone, Lane::requests, change_tournament<Change::remove>},
        {"POST", "/v1/tournaments/*/correct", Access::anyone, Lane::requests, change_tournament<Change::correct>},
        {"POST", "/v1/tournaments/*/replay", Access::anyone, Lane::requests, change_tournament<Change::replay>},
        {"POST", "/v1/tournaments/*/cancel", Access::anyone, Lane::requests, change_tournament<Change::cancel>},
    };
}

}  // namespace carom::server
