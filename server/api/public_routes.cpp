#include <fmt/core.h>

#include <array>

#include "client/web/arena_picture.hpp"
#include "protocol/replay.hpp"
#include "server/api/bodies.hpp"
#include "server/api/pages.hpp"
#include "server/api/route.hpp"
#include "server/catalog/catalog.hpp"
#include "server/net/quotas.hpp"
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

Answer alive(const Backend&, const Call&) { return ok_response(); }

Answer ready(const Backend& backend, const Call&) {
    const LobbyHealth health = backend.lobby.health();
    if (health.draining) return failure(ErrorCode::unavailable, "The server is draining.");
    if (health.store_fault) {
        return failure(ErrorCode::unavailable, "The server cannot write to its database: " + *health.store_fault);
    }
    if (backend.rooms.census().stuck_threads > 0) {
        return failure(ErrorCode::unavailable, "A room thread is stuck, and its games stand still.");
    }
    if (!backend.rooms.has_room_to_spare()) {
        return failure(ErrorCode::unavailable, "The room threads are past --max-load.");
    }
    return ok_response();
}

Answer scrape(const Backend& backend, const Call&) {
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

Answer list_arenas(const Backend& backend, const Call& call) {
    return json_response(protocol::write_body(backend.catalog.list(call.parameter("q"), call.parameter("cursor"))));
}

Answer get_arena(const Backend& backend, const Call& call) {
    return backend.catalog.find(call.subject).map([](const ArenaChoice& choice) {
        return json_response(arena::to_whole_text(*choice.playlist->levels.front()));
    });
}

Answer get_picture(const Backend& backend, const Call& call) {
    return backend.catalog.find(call.subject).map([](const ArenaChoice& choice) {
        return bytes_response(web::arena_picture(*choice.playlist->levels.front()));
    });
}

Answer check_arena(const Backend&, const Call& call) {
    const auto read = game::read_arena(call.request.body);
    if (!read) return failure(ErrorCode::bad_arena, arena::to_string(read.error()));
    return json_response(json::write([&](json::Writer& answer) {
        answer.required("arena", arena::to_whole_text(*read), json::Verbatim{});
        answer.required("warnings", levels::warnings(*read));
    }));
}

Answer import_stadium(const Backend&, const Call& call) {
    const auto stadium = levels::import_haxball(call.request.body);
    if (!stadium) return failure(ErrorCode::bad_arena, json::to_string(stadium.error()));
    return json_response(json::write([&](json::Writer& answer) {
        answer.required("arena", arena::to_file_text(stadium->arena), json::Verbatim{});
        answer.required("notes", stadium->notes);
    }));
}

Answer list_rooms(const Backend& backend, const Call& call) {
    auto page = backend.lobby.list_rooms(call.parameter("cursor"), call.caller);
    if (page) page->notices = backend.notices.current(Clock::now());
    return as_json(page);
}

Answer create_room(const Backend& backend, const Call& call) {
    const auto request = body_of<protocol::CreateRoom>(backend, call);
    if (!request) return tl::unexpected{request.error()};
    return as_json(backend.lobby.create_room(*request, call.caller), 201);
}

Answer get_room(const Backend& backend, const Call& call) {
    return as_json(backend.lobby.look_up_room(call.subject, call.caller));
}

Answer quick_match(const Backend& backend, const Call& call) {
    const auto request = body_of<protocol::QuickMatch>(backend, call);
    if (!request) return tl::unexpected{request.error()};
    return as_json(backend.lobby.quick_match(*request, call.caller));
}

Answer list_matches(const Backend& backend, const Call& call) {
    const auto room = call.query.contains("room") ? std::optional{call.query.at("room")} : std::nullopt;
    return as_json(backend.lobby.matches({room, std::string{call.parameter("pass")}}, call.parameter("cursor")));
}

// The key comes in the body, which no proxy logs.
Answer list_own_matches(const Backend& backend, const Call& call) {
    const auto request = body_of<protocol::OwnMatches>(backend, call);
    if (!request) return tl::unexpected{request.error()};
    return as_json(backend.lobby.matches({.key = request->key}, call.parameter("cursor")));
}

Answer get_replay(const Backend& backend, const Call& call) {
    auto file = backend.lobby.replay(call.subject, call.parameter("pass"));
    if (file && call.parameter("compression") == "none") file = protocol::decompress_replay(*file);
    return std::move(file).map(bytes_response);
}

// For a browser, which has no zstd. The answer may be no larger than a request could be.
Answer decompress_replay(const Backend& backend, const Call& call) {
    return protocol::decompress_replay(call.request.body, backend.quotas.limits().body_bytes).map(bytes_response);
}

Answer get_leaderboard(const Backend& backend, const Call& call) {
    if (call.parameter("arena").empty()) return failure(ErrorCode::bad_message, "Name an arena with ?arena=NAME.");
    return as_json(backend.lobby.leaderboard(call.parameter("arena"), call.parameter("cursor")));
}

constexpr std::array routes{
    Route{"GET", "/healthz", Access::probe, {}, alive},
    Route{"GET", "/readyz", Access::probe, {}, ready},
    Route{"GET", "/metrics", Access::anyone, {}, scrape},
    Route{"GET", "/", Access::anyone, {}, site_file},
    Route{"GET", "/r/*", Access::anyone, Lane::joins, room_page},
    Route{"GET", "/t/*", Access::anyone, {}, site_file},
    Route{"GET", "/admin", Access::anyone, {}, site_file},
    Route{"GET", "/editor", Access::anyone, {}, site_file},
    Route{"GET", "/assets/*", Access::anyone, {}, site_file},
    Route{"GET", "/v1/arenas", Access::anyone, Lane::requests, list_arenas},
    Route{"POST", "/v1/arenas/check", Access::anyone, Lane::arenas, check_arena},
    Route{"POST", "/v1/arenas/import/haxball", Access::anyone, Lane::arenas, import_stadium},
    Route{"GET", "/v1/arenas/**", Access::anyone, Lane::requests, get_arena},
    Route{"GET", "/v1/pictures/**", Access::anyone, Lane::requests, get_picture},
    Route{"GET", "/v1/rooms", Access::friends, Lane::requests, list_rooms},
    Route{"POST", "/v1/rooms", Access::friends, Lane::requests, create_room},
    Route{"GET", "/v1/rooms/*", Access::anyone, Lane::joins, get_room},
    Route{"GET", "/v1/rooms/*/ws", Access::anyone, Lane::joins, upgrade_to_room},
    Route{"GET", "/v1/rooms/*/relay", Access::probe, Lane::joins, upgrade_to_relay},
    Route{"POST", "/v1/quick-match", Access::friends, Lane::requests, quick_match},
    Route{"GET", "/v1/matches", Access::friends, Lane::requests, list_matches},
    Route{"POST", "/v1/my-matches", Access::friends, Lane::requests, list_own_matches},
    Route{"GET", "/v1/matches/*/replay", Access::friends, Lane::requests, get_replay},
    Route{"POST", "/v1/replays/decompress", Access::friends, Lane::arenas, decompress_replay},
    Route{"GET", "/v1/leaderboard", Access::friends, Lane::requests, get_leaderboard},
};

}  // namespace

std::span<const Route> public_routes() { return routes; }

}  // namespace carom::server
