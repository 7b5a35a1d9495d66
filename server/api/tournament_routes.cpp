#include <array>
#include <charconv>

#include "server/api/bodies.hpp"

namespace carom::server {
namespace {

using Change = protocol::TournamentChange::Kind;

Answer create_tournament(const Backend& backend, const Call& call) {
    const auto request = body_of<protocol::CreateTournament>(backend, call);
    if (!request) return tl::unexpected{request.error()};
    return as_json(backend.lobby.create_tournament(*request, call.caller), 201);
}

Answer get_tournament(const Backend& backend, const Call& call) {
    std::optional<int> round;
    if (const std::string_view text = call.parameter("round"); !text.empty()) {
        const auto [end, error] = std::from_chars(text.begin(), text.end(), round.emplace());
        if (error != std::errc{} || end != text.end())
            return protocol::refuse(protocol::ErrorCode::bad_message, "`round` must be a whole number.");
    }
    return as_json(backend.lobby.find_tournament(call.subject, call.caller, round));
}

template <Change kind>
Answer change_tournament(const Backend& backend, const Call& call) {
    const auto request = protocol::read_change(kind, call.request.body);
    if (!request) return tl::unexpected{request.error()};
    return as_json(backend.lobby.change_tournament(call.subject, *request, call.caller),
                   kind == Change::enter ? 201 : 200);
}

// As with a room, the link is the invitation, so only making a tournament needs the server's password.
constexpr std::array tournament_route_table{
    Route{"POST", "/v1/tournaments", Access::friends, Lane::requests, create_tournament},
    Route{"GET", "/v1/tournaments/*", Access::anyone, Lane::requests, get_tournament},
    Route{"POST", "/v1/tournaments/*/entrants", Access::anyone, Lane::requests, change_tournament<Change::enter>},
    Route{"POST", "/v1/tournaments/*/withdraw", Access::anyone, Lane::requests, change_tournament<Change::withdraw>},
    Route{"POST", "/v1/tournaments/*/start", Access::anyone, Lane::requests, change_tournament<Change::start>},
    Route{"POST", "/v1/tournaments/*/remove", Access::anyone, Lane::requests, change_tournament<Change::remove>},
    Route{"POST", "/v1/tournaments/*/correct", Access::anyone, Lane::requests, change_tournament<Change::correct>},
    Route{"POST", "/v1/tournaments/*/replay", Access::anyone, Lane::requests, change_tournament<Change::replay>},
    Route{"POST", "/v1/tournaments/*/cancel", Access::anyone, Lane::requests, change_tournament<Change::cancel>},
};

}  // namespace

std::span<const Route> tournament_routes() { return tournament_route_table; }

}  // namespace carom::server
