#include "client/web/arena_picture.hpp"
#include "protocol/replay.hpp"
#include "server/api/pages.hpp"
#include "server/api/route.hpp"
#include "server/catalog/catalog.hpp"
#include "server/net/quotas.hpp"
#include "server/rooms/secrets.hpp"
#include "server/runtime/room_threads.hpp"
#include "server/telemetry/metrics.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"
#include "shared/json/writer.hpp"
#include "shared/levels/haxball.hpp"
#include "shared/levels/warnings.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

HttpResponse bytes_response(std::string bytes) {
    return {.headers = {{"Content-Type", "application/octet-stream"}}, .body = std::move(bytes)};
}

HttpResponse alive(const Backend&, const Call&) { return ok_response(); }

HttpResponse ready(const Backend& backend, const Call&) {
    const LobbyHealth health = backend.lobby.health();
    if (health.draining) throw Refused{ErrorCode::unavailable, "The server is draining."};
    if (health.store_fault) {
        throw Refused{ErrorCode::unavailable, "The server cannot write to its database: " + *health.store_fault};
    }
    if (backend.rooms.census().stuck_threads > 0) {
        throw Refused{ErrorCode::unavailable, "A room thread is stuck, and its games stand still."};
    }
    if (!backend.rooms.has_room_to_spare()) {
        throw Refused{ErrorCode::unavailable, "The room threads are past --max-load."};
    }
    return ok_response();
}

HttpResponse scrape(const Backend& backend, const Call&) {
    const LobbyHealth health = backend.lobby.health();
    const RoomThreads::Census census = backend.rooms.census();
    const auto number = [](auto value) { return static_cast<double>(value); };
    std::string text = metrics::prometheus_text({
        {"carom_rooms", "Rooms that are awake on this server.", number(census.rooms)},
        {"carom_heavy_rooms", "Rooms that were moved aside for taking too long to step.", number(census.heavy_rooms)},
        {"carom_room_memory_bytes", "The most that the rooms that are awake can take.",
         number(backend.quotas.rooms.used_bytes())},
        {"carom_stuck_threads", "Room threads that have stopped answering.", number(census.stuck_threads)},
        {"carom_connections", "Open WebSockets.", number(census.connections)},
        {"carom_load_ratio", "The share of its time that the busiest room thread works.", census.greatest_load},
        {"carom_draining", "1 while the server is draining.", number(health.draining)},
        {"carom_store_writable", "0 from a failed write until one succeeds.", number(!health.store_fault)},
        {"carom_store_unsaved_bytes", "Saves that wait for the database.", number(health.unsaved_bytes)},
        {"carom_store_failures_total", "Failed attempts to use the database.", number(health.store_failures)},
        {"carom_store_statements_total", "Statements sent to the database.", number(health.store_statements)},
    });
    return HttpResponse{.headers = {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}},
                        .body = std::move(text)};
}

HttpResponse list_arenas(const Backend& backend, const Call& call) {
    return as_json(backend.catalog.list(call.parameter("q"), call.parameter("cursor")));
}

HttpResponse get_arena(const Backend& backend, const Call& call) {
    return json_response(arena::to_whole_text(*must(backend.catalog.find(call.subject)).playlist->levels.front()));
}

HttpResponse get_picture(const Backend& backend, const Call& call) {
    return bytes_response(web::arena_picture(*must(backend.catalog.find(call.subject)).playlist->levels.front()));
}

HttpResponse check_arena(const Backend&, const Call& call) {
    const auto read = game::read_arena(call.request.body);
    if (!read) throw Refused{ErrorCode::bad_arena, arena::to_string(read.error())};
    return as_json([&](json::Writer& answer) {
        answer.required("arena", arena::to_whole_text(*read), json::Verbatim{});
        answer.required("warnings", levels::warnings(*read));
    });
}

HttpResponse import_stadium(const Backend&, const Call& call) {
    const auto stadium = levels::import_haxball(call.request.body);
    if (!stadium) throw Refused{ErrorCode::bad_arena, json::to_string(stadium.error())};
    return as_json([&](json::Writer& answer) {
        answer.required("arena", arena::to_file_text(stadium->arena), json::Verbatim{});
        answer.required("notes", stadium->notes);
    });
}

HttpResponse list_rooms(const Backend& backend, const Call& call) {
    auto page = must(backend.lobby.list_rooms(call.parameter("cursor"), call.caller));
    page.notices = backend.notices.current(Clock::now());
    return as_json(page);
}

HttpResponse create_room(const Backend& backend, const Call& call) {
    return as_json(must(backend.lobby.create_room(body_of<protocol::CreateRoom>(backend, call), call.caller)), 201);
}

HttpResponse get_room(const Backend& backend, const Call& call) {
    return as_json(must(backend.lobby.look_up_room(call.subject, call.caller)));
}

HttpResponse quick_match(const Backend& backend, const Call& call) {
    return as_json(must(backend.lobby.quick_match(body_of<protocol::QuickMatch>(backend, call), call.caller)));
}

HttpResponse list_matches(const Backend& backend, const Call& call) {
    const auto room = call.query.contains("room") ? std::optional{call.query.at("room")} : std::nullopt;
    return as_json(must(backend.lobby.matches({room, std::string{call.parameter("pass")}}, call.parameter("cursor"))));
}

// The key comes in the body, which no proxy logs.
HttpResponse list_own_matches(const Backend& backend, const Call& call) {
    const auto request = body_of<protocol::OwnMatches>(backend, call);
    return as_json(must(backend.lobby.matches({.key_hash = hash_token(request.key)}, call.parameter("cursor"))));
}

HttpResponse get_replay(const Backend& backend, const Call& call) {
    std::string file = must(backend.lobby.replay(call.subject, call.parameter("pass")));
    return bytes_response(call.parameter("compression") == "none" ? must(protocol::decompress_replay(file))
                                                                  : std::move(file));
}

// For a browser, which has no zstd. The answer may be no larger than a request could be.
HttpResponse decompress_replay(const Backend& backend, const Call& call) {
    return bytes_response(must(protocol::decompress_replay(call.request.body, backend.quotas.limits().body_bytes)));
}

HttpResponse get_leaderboard(const Backend& backend, const Call& call) {
    if (call.parameter("arena").empty()) throw Refused{ErrorCode::bad_message, "Name an arena with ?arena=NAME."};
    return as_json(must(backend.lobby.leaderboard(call.parameter("arena"), call.parameter("cursor"))));
}

}  // namespace

std::vector<Route> public_routes() {
    return {
        {"GET", "/healthz", Access::probe, {}, alive},
        {"GET", "/readyz", Access::probe, {}, ready},
        {"GET", "/metrics", Access::anyone, {}, scrape},
        {"GET", "/", Access::anyone, {}, site_file},
        {"GET", "/r/*", Access::anyone, Lane::joins, room_page},
        {"GET", "/t/*", Access::anyone, {}, site_file},
        {"GET", "/admin", Access::anyone, {}, site_file},
        {"GET", "/editor", Access::anyone, {}, site_file},
        {"GET", "/assets/*", Access::anyone, {}, site_file},
        {"GET", "/v1/arenas", Access::anyone, Lane::requests, list_arenas},
        {"POST", "/v1/arenas/check", Access::anyone, Lane::arenas, check_arena},
        {"POST", "/v1/arenas/import/haxball", Access::anyone, Lane::arenas, import_stadium},
        {"GET", "/v1/arenas/**", Access::anyone, Lane::requests, get_arena},
        {"GET", "/v1/pictures/**", Access::anyone, Lane::requests, get_picture},
        {"GET", "/v1/rooms", Access::friends, Lane::requests, list_rooms},
        {"POST", "/v1/rooms", Access::friends, Lane::requests, create_room},
        {"GET", "/v1/rooms/*", Access::anyone, Lane::joins, get_room},
        {"GET", "/v1/rooms/*/ws", Access::anyone, Lane::joins, upgrade_to_room},
        {"GET", "/v1/rooms/*/relay", Access::probe, Lane::joins, upgrade_to_relay},
        {"POST", "/v1/quick-match", Access::friends, Lane::requests, quick_match},
        {"GET", "/v1/matches", Access::friends, Lane::requests, list_matches},
        {"POST", "/v1/my-matches", Access::friends, Lane::requests, list_own_matches},
        {"GET", "/v1/matches/*/replay", Access::friends, Lane::requests, get_replay},
        {"POST", "/v1/replays/decompress", Access::friends, Lane::arenas, decompress_replay},
        {"GET", "/v1/leaderboard", Access::friends, Lane::requests, get_leaderboard},
    };
}

}  // namespace carom::server
