#include "server/lobby/room_directory.hpp"

#include <fmt/format.h>

#include <set>

#include "server/rooms/room_request.hpp"
#include "server/rooms/secrets.hpp"
#include "server/rooms/user_text.hpp"
#include "shared/json/reader.hpp"

namespace carom::server {
namespace {

using protocol::Error;
using protocol::ErrorCode;
using protocol::refuse;

}  // namespace

// http://host becomes ws://host, and https wss.
std::string socket_url(std::string_view server_url, const std::string& room_id, std::string_view route) {
    if (server_url.starts_with("http")) server_url.remove_prefix(4);
    return fmt::format("ws{}/v1/rooms/{}/{}", server_url, room_id, route);
}

Error no_such_room() { return {ErrorCode::not_found, "There is no such room. It may have been closed, or expired."}; }

void RoomDirectory::ensure_plaza(store::Database& database, const ArenaChoice& arena) {
    NewRoom plaza = plain_room(arena);
    plaza.row.id = cluster::plaza_id;
    plaza.row.created_at = 0;  // First in the list.
    store::Transaction transaction{database};
    transaction.wait_for(store::Transaction::Turn::placement);
    ArenaCache::put(database, plaza.packed);
    store::insert_room(database, plaza.row);
    transaction.commit();
}

protocol::Result<NewRoom> RoomDirectory::prepare(const protocol::CreateRoom& request, const ArenaChoice& arena) {
    const auto spec = spec_for(request, arena);
    if (!spec) return tl::unexpected{spec.error()};
    NewRoom room = plain_room(spec->arena);
    store::RoomRow& row = room.row;
    const auto password = make_password(request.password.value_or(""));
    if (!password) return tl::unexpected{password.error()};
    if (*password) {
        row.report.password_hash = (*password)->hash;
        row.report.pass = (*password)->pass;
    }
    room.host_key = random_token();
    row.host_key_hash = hash_token(*room.host_key);
    row.report.name = spec->name;
    row.seed = spec->seed;
    row.first_level = spec->first_level;
    row.bots = row.report.players = spec->bots;
    row.bot_level = spec->bot_level;
    row.winner_stays = spec->winner_stays;
    row.unlisted = request.unlisted;
    return room;
}

RoomDirectory::RoomResult RoomDirectory::create(store::Database& database, NewRoom room, const Caller& caller) {
    store::Transaction transaction{database};
    transaction.share(store::Transaction::Turn::placement);
    if (auto inserted = insert(database, transaction, room, caller); !inserted) return tl::unexpected{inserted.error()};
    transaction.commit();
    return open(database, room, caller);
}

RoomDirectory::RoomResult RoomDirectory::quick_match(store::Database& database, const ArenaChoice& arena, int rating,
                                                     const Caller& caller) {
    const std::string& name = arena.playlist->name;
    if (name == cluster::plaza_id) return locate(database, name, caller);
    NewRoom room = plain_room(arena);
    room.row.quick_arena = name;
    // A seat that was given up a moment ago must be on offer, or two callers in a row could be sent apart.
    state_.rooms.publish_reports(database);

    store::Transaction transaction{database};
    transaction.share(store::Transaction::Turn::placement);
    transaction.wait_for(store::Transaction::Turn::arena, name);
    if (const auto id = store::hold_seat(database, name, rating, state_.settings.seat_hold)) {
        transaction.commit();
        if (const auto live = state_.rooms.find(*id)) live->expect_visitor();
        return locate(database, *id, caller);
    }
    if (auto inserted = insert(database, transaction, room, caller); !inserted) return tl::unexpected{inserted.error()};
    store::hold_seat_in(database, room.row.id, rating, state_.settings.seat_hold);
    transaction.commit();
    return open(database, room, caller);
}

RoomDirectory::RoomResult RoomDirectory::locate(store::Database& database, const std::string& id,
                                                const Caller& caller) {
    if (!state_.rooms.wait_while_retiring(id)) {
        return refuse(ErrorCode::unavailable, "The room is being saved. Try again in a moment.");
    }
    auto row = store::find_room(database, id);
    // A room is only ever merged into an older one, so this ends.
    if (row && row->merged_into) return locate(database, *row->merged_into, caller);
    if (row && !row->owner) {
        if (!row->asleep) {
            state_.place_orphans(database);
        } else if (auto woken = wake(database, id, caller); !woken) {
            return tl::unexpected{woken.error()};
        }
        row = store::find_room(database, id);
    }
    if (!row) return tl::unexpected{no_such_room()};
    if (!row->owner) return refuse(ErrorCode::unavailable, "No server can take the room now. Try again in a moment.");
    if (row->owner == state_.identity.id && !state_.rooms.find(id)) {
        if (const auto resumed = state_.rooms.resume(database, *row->owner, {id}); !resumed)
            return tl::unexpected{resumed.error()};
    }
    return describe(*row, caller);
}

protocol::RoomPage RoomDirectory::list(store::Database& database, const std::optional<store::Cursor>& after,
                                       const Caller& caller) const {
    std::vector<store::RoomRow> rows = store::list_rooms(database, after);
    protocol::RoomPage page;
    if (store::cut_to_page(rows)) page.next = store::to_string({rows.back().created_at, rows.back().id});
    for (const store::RoomRow& row : rows) page.rooms.push_back(describe(row, caller));
    return page;
}

protocol::RoomInfo RoomDirectory::describe(const store::RoomRow& row, const Caller& caller) const {
    const bool is_elsewhere = row.owner && row.owner != state_.identity.id;
    const auto live = is_elsewhere ? nullptr : state_.rooms.find(row.id);
    const store::RoomReport report = live ? live->report() : row.report;
    protocol::RoomInfo info{.id = row.id,
                            .name = report.name,
                            .arena = report.arena_name,
                            .mode = report.mode,
                            .phase = report.phase,
                            .players = report.players,
                            .seats = report.seats,
                            .spectators = report.spectators,
                            .locked = report.password_hash.has_value(),
                            .url = socket_url(is_elsewhere ? row.owner_url : caller.server_url, row.id),
                            .link = fmt::format("{}/r/{}", caller.link_url, row.id),
                            .tournament = row.tournament_id};
    if (!info.locked)
        info.names = json::read<std::vector<std::string>>(report.names).value_or(std::vector<std::string>{});
    return info;
}

NewRoom RoomDirectory::plain_room(const ArenaChoice& arena) {
    const arena::Arena& level = *arena.playlist->levels.front();
    NewRoom room{.arena = arena, .packed = state_.arenas.pack(arena.playlist)};
    room.row = {.id = random_id(),
                .created_at = unix_time_ms(),
                .arena_hash = room.packed.hash,
                .arena_source = arena.source,
                .seed = random_seed(),
                .report = {.name = default_room_name(arena),
                           .arena_name = arena.playlist->name,
                           .mode = level.mode,
                           .phase = level.seats == 0 ? game::Phase::playing : game::Phase::waiting,
                           .seats = level.seats}};
    return room;
}

protocol::Result<std::string> RoomDirectory::choose_server(store::Database& database, store::Transaction& transaction,
                                                           const Caller& caller) const {
    const auto& quota = state_.settings.max_rooms_per_address;
    if (quota) transaction.wait_for(store::Transaction::Turn::address, caller.address);
    if (quota && store::count_sponsored_rooms(database, caller.address) >= *quota) {
        return refuse(ErrorCode::rate_limited,
                      fmt::format("Your address has {} rooms open, which is the limit (--max-rooms-per-address). "
                                  "A room stops counting after a minute empty.",
                                  *quota));
    }
    const cluster::ServerState own_state = state_.server_state();
    if (auto server = cluster::choose_server(database, transaction, state_.identity, own_state))
        return std::move(*server);
    if (state_.draining) return refuse(ErrorCode::unavailable, "The server is draining, and takes no new rooms.");
    if (cluster::Placement{database, state_.identity, own_state}.vacancies() > 0)
        return refuse(ErrorCode::unavailable, "The server is too busy for another room.");
    return refuse(ErrorCode::unavailable,
                  fmt::format("The server is at its limit of {} rooms (--max-rooms).", state_.settings.max_rooms));
}

protocol::Result<void> RoomDirectory::insert(store::Database& database, store::Transaction& transaction, NewRoom& room,
                                             const Caller& caller) const {
    if (auto affordable = state_.hosting.check_cost(room.arena, caller.address); !affordable) return affordable;
    return choose_server(database, transaction, caller).map([&](const std::string& server_id) {
        room.row.owner = server_id;
        room.row.sponsor = caller.address;
        ArenaCache::put(database, room.packed);
        store::insert_room(database, room.row);
    });
}

protocol::Result<void> RoomDirectory::wake(store::Database& database, const std::string& id, const Caller& caller) {
    store::Transaction transaction{database, store::Survives::crash};
    transaction.share(store::Transaction::Turn::placement);
    return choose_server(database, transaction, caller).map([&](const std::string& server_id) {
        cluster::wake_room(database, id, server_id, caller.address);
        transaction.commit();
    });
}

RoomDirectory::RoomResult RoomDirectory::open(store::Database& database, const NewRoom& room, const Caller& caller) {
    const bool runs_here = room.row.owner == state_.identity.id;
    if (auto started = runs_here ? state_.rooms.start(room.row, room.arena) : protocol::Result<void>{}; !started)
        return tl::unexpected{started.error()};
    RoomResult info = runs_here ? RoomResult{describe(room.row, caller)} : locate(database, room.row.id, caller);
    if (info) info->host_key = room.host_key;
    return info;
}

void bring_strangers_together(store::Database& database, LobbyState& state) {
    std::set<std::string> arenas;
    for (const auto& room : state.rooms.all()) {
        if (room->needs_opponent()) arenas.insert(*room->row().quick_arena);
    }
    for (const std::string& arena : arenas) {
        store::Transaction transaction{database, store::Survives::crash};
        transaction.wait_for(store::Transaction::Turn::arena, arena);
        const auto ids = store::merge_lonely_rooms(database, arena, state.identity.id, state.settings.seat_hold);
        transaction.commit();

        LiveRoomList merged;
        for (const std::string& id : ids) {
            if (auto room = state.rooms.find(id)) merged.push_back(std::move(room));
        }
        state.rooms.retire(merged, Fate::lost);
        state.rooms.forget(merged);
    }
}

}  // namespace carom::server
