#include "server/store/room_table.hpp"

#include <fmt/format.h>

namespace carom::server::store {
namespace {

constexpr std::string_view seats_held =
    "CASE WHEN held_until > now_ms() AND seats_offered_ever > seats_taken_ever "
    "THEN seats_offered_ever - seats_taken_ever ELSE 0 END";

// The one list of the columns that a RoomRow is both written to and read from.
void for_each_column(auto& room, auto visit) {
    visit("id", room.id);
    visit("created_at", room.created_at);
    visit("name", room.name);
    visit("arena_hash", room.arena_hash);
    visit("arena_source", room.arena_source);
    visit("seed", room.seed);
    visit("bots", room.bots);
    visit("bot_level", room.bot_level);
    visit("winner_stays", room.winner_stays);
    visit("unlisted", room.unlisted);
    visit("password_hash", room.password_hash);
    visit("host_key_hash", room.host_key_hash);
    visit("quick_arena", room.quick_arena);
    visit("arena_name", room.report.arena_name);
    visit("mode", room.report.mode);
    visit("phase", room.report.phase);
    visit("players", room.report.players);
    visit("seats", room.report.seats);
    visit("spectators", room.report.spectators);
    visit("seats_taken_ever", room.report.seats_taken_ever);
    visit("owner", room.owner);
    visit("epoch", room.epoch);
}

const std::vector<std::string_view>& column_names() {
    static const auto names = [] {
        std::vector<std::string_view> found;
        const RoomRow any;
        for_each_column(any, [&](std::string_view name, const auto& /*value*/) { found.push_back(name); });
        return found;
    }();
    return names;
}

std::vector<RoomRow> select_rooms(Database& database, std::string_view where, const Values& values, const Rows& rows) {
    const std::string sql =
        fmt::format("SELECT {}, (SELECT url FROM servers WHERE servers.id = owner), asleep_since FROM rooms WHERE {}",
                    fmt::join(column_names(), ", "), where);
    std::vector<Cell> cells = database.select_cells(column_names().size() + 2, sql, values, rows);

    std::vector<RoomRow> rooms;
    for (auto cell = cells.begin(); cell != cells.end();) {
        RoomRow& room = rooms.emplace_back();
        for_each_column(room, [&]<class T>(std::string_view, T& field) { field = from_cell<T>(std::move(*cell++)); });
        room.owner_url = from_cell<std::string>(std::move(*cell++));
        room.asleep = (cell++)->has_value();
    }
    return rooms;
}

}  // namespace

void insert_room(Database& database, const RoomRow& room, const std::optional<std::string>& sponsor) {
    Values row{sponsor};
    for_each_column(room, [&](std::string_view /*name*/, const auto& field) { row.emplace_back(field); });
    database.execute(fmt::format("INSERT INTO rooms (sponsor, {}) VALUES @rows ON CONFLICT DO NOTHING",
                                 fmt::join(column_names(), ", ")),
                     {}, {row});
}

std::vector<RoomRow> find_rooms(Database& database, const std::vector<std::string>& ids) {
    return select_rooms(database, "id IN (@rows)", {}, as_rows(ids));
}

std::vector<RoomRow> list_rooms(Database& database, const std::optional<Cursor>& after) {
    const Cursor start = after.value_or(Cursor{.number = -1});
    return select_rooms(
        database, "asleep_since IS NULL AND unlisted = 0 AND (created_at, id) > (?, ?) ORDER BY created_at, id LIMIT ?",
        {start.number, start.key, page_size + 1}, {});
}

int count_sponsored_rooms(Database& database, const std::string& address) {
    return database.select_one<int>("SELECT COUNT(*) FROM rooms WHERE sponsor = ?", {address}).value_or(0);
}

void write_reports(Database& database, const std::vector<EpochReport>& reports) {
    Rows rows;
    for (const auto& [id, epoch, report] : reports) {
        rows.push_back({id, epoch, report.arena_name, report.mode, report.phase, report.players, report.seats,
                        report.spectators, report.seats_taken_ever});
    }
    database.execute(
        "UPDATE rooms SET arena_name = column3, mode = column4, phase = CAST(column5 AS BIGINT), "
        "players = CAST(column6 AS BIGINT), seats = CAST(column7 AS BIGINT), spectators = CAST(column8 AS BIGINT), "
        "seats_taken_ever = CAST(column9 AS BIGINT) "
        "FROM (VALUES @rows) AS reports WHERE id = column1 AND epoch = CAST(column2 AS BIGINT)",
        {}, rows);
}

void set_room_arena(Database& database, const std::string& id, const std::string& arena_hash, ArenaSource source) {
    database.execute("UPDATE rooms SET arena_hash = ?, arena_source = ? WHERE id = ?", {arena_hash, source, id});
}

std::optional<std::string> hold_seat(Database& database, const std::string& arena, std::chrono::milliseconds hold) {
    auto id = database.select_one<std::string>(
        fmt::format(
            "SELECT id FROM rooms WHERE quick_arena = ? AND (seats = 0 OR (phase IN (?, ?) AND players + {0} < seats)) "
            "AND EXISTS (SELECT 1 FROM servers "
            "            WHERE servers.id = owner AND draining = 0 AND lease_until > now_ms()) "
            "ORDER BY players + {0} DESC, created_at, id LIMIT 1",
            seats_held),
        {arena, game::Phase::waiting, game::Phase::finished});
    if (id) hold_seat_in(database, *id, hold);
    return id;
}

void hold_seat_in(Database& database, const std::string& id, std::chrono::milliseconds hold) {
    database.execute(fmt::format("UPDATE rooms SET seats_offered_ever = seats_taken_ever + {} + 1, "
                                 "held_until = now_ms() + ? WHERE id = ?",
                                 seats_held),
                     {hold.count(), id});
}

void put_rooms_to_sleep(Database& database, const std::vector<std::string>& ids) {
    const Rows rows = as_rows(ids);
    database.execute("DELETE FROM rooms WHERE quick_arena IS NOT NULL AND held_until < now_ms() AND id IN (@rows)", {},
                     rows);
    database.execute(
        "UPDATE rooms SET owner = NULL, sponsor = NULL, asleep_since = now_ms() "
        "WHERE quick_arena IS NULL AND id IN (@rows)",
        {}, rows);
}

void remove_rooms(Database& database, const std::vector<std::string>& ids) {
    database.execute("DELETE FROM rooms WHERE id IN (@rows)", {}, as_rows(ids));
}

void forget_sleeping_rooms(Database& database, std::chrono::milliseconds after, int most) {
    database.execute(
        "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE asleep_since < now_ms() - ? LIMIT 5000)",
        {after.count()});
    database.execute(
        "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE asleep_since IS NOT NULL "
        "ORDER BY asleep_since DESC LIMIT 5000 OFFSET ?)",
        {most});
}

}  // namespace carom::server::store
