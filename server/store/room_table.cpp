#include "server/store/room_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"

namespace carom::server {

void describe(auto& codec, json::Either<Reservation> auto& reservation) {
    codec.required("name", reservation.name);
    codec.required("key_hash", reservation.key_hash);
}

}  // namespace carom::server

namespace carom::server::store {
namespace {

constexpr std::string_view seats_held =
    "CASE WHEN held_until > now_ms() AND seats_offered_ever > seats_taken_ever "
    "THEN seats_offered_ever - seats_taken_ever ELSE 0 END";

// 200 points either way at first, and 40 more with each second.
constexpr std::string_view rating_reach = "(200 + (now_ms() - waiting_since) / 25)";

constexpr std::string_view has_working_server =
    "EXISTS (SELECT 1 FROM servers WHERE servers.id = owner AND draining = 0 AND lease_until > now_ms())";

void for_each_report_column(auto& report, auto visit) {
    visit("name", report.name);
    visit("password_hash", report.password_hash);
    visit("pass", report.pass);
    visit("arena_name", report.arena_name);
    visit("mode", report.mode);
    visit("phase", report.phase);
    visit("players", report.players);
    visit("absent_players", report.absent_players);
    visit("names", report.names);
    visit("seats", report.seats);
    visit("spectators", report.spectators);
    visit("waits_alone", report.waits_alone);
    visit("turnout", report.turnout);
    visit("seats_taken_ever", report.seats_taken_ever);
}

// The one list of the columns that a RoomRow is both written to and read from.
void for_each_column(auto& room, auto visit) {
    visit("id", room.id);
    visit("created_at", room.created_at);
    visit("arena_hash", room.arena_hash);
    visit("arena_source", room.arena_source);
    visit("seed", room.seed);
    visit("first_level", room.first_level);
    visit("bots", room.bots);
    visit("bot_level", room.bot_level);
    visit("winner_stays", room.winner_stays);
    visit("unlisted", room.unlisted);
    visit("host_key_hash", room.host_key_hash);
    visit("quick_arena", room.quick_arena);
    visit("merged_into", room.merged_into);
    visit("tournament_id", room.tournament_id);
    visit("reserved", room.reserved);
    for_each_report_column(room.report, visit);
    visit("owner", room.owner);
    visit("sponsor", room.sponsor);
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

std::string write_reservations(const std::vector<Reservation>& reservations) { return json::write(reservations); }

std::vector<Reservation> reservations_of(const RoomRow& room) {
    return json::read<std::vector<Reservation>>(room.reserved.value_or("[]")).value_or(std::vector<Reservation>{});
}

void insert_room(Database& database, const RoomRow& room) {
    Values row;
    for_each_column(room, [&](std::string_view /*name*/, const auto& field) { row.emplace_back(field); });
    database.execute(
        fmt::format("INSERT INTO rooms ({}) VALUES @rows ON CONFLICT DO NOTHING", fmt::join(column_names(), ", ")), {},
        {row});
}

std::vector<RoomRow> find_rooms(Database& database, const std::vector<std::string>& ids) {
    return select_rooms(database, "id IN (@rows)", {}, as_rows(ids));
}

std::optional<RoomRow> find_room(Database& database, const std::string& id) {
    auto rows = find_rooms(database, {id});
    return rows.empty() ? std::nullopt : std::optional{std::move(rows.front())};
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
    if (reports.empty()) return;
    Rows rows;
    for (const auto& [id, epoch, report] : reports) {
        Values& row = rows.emplace_back(row_of(id, epoch));
        for_each_report_column(report, [&](std::string_view /*name*/, const auto& field) { row.emplace_back(field); });
    }
    std::vector<std::string> assignments;
    for_each_report_column(reports.front().report, [&]<class T>(std::string_view name, const T& /*field*/) {
        assignments.push_back(fmt::format("{} = CAST(column{} AS {})", name, assignments.size() + 3,
                                          StoredAsInteger<T> ? "BIGINT" : "TEXT"));
    });
    database.execute(fmt::format("UPDATE rooms SET {} FROM (VALUES @rows) AS reports "
                                 "WHERE id = column1 AND epoch = CAST(column2 AS BIGINT)",
                                 fmt::join(assignments, ", ")),
                     {}, rows);
}

void set_room_arena(Database& database, const std::string& id, const std::string& arena_hash, ArenaSource source) {
    database.execute("UPDATE rooms SET arena_hash = ?, arena_source = ? WHERE id = ?", {arena_hash, source, id});
}

std::optional<std::string> hold_seat(Database& database, const std::string& arena, int rating,
                                     std::chrono::milliseconds hold) {
    // A seat whose player has dropped is on offer: they may be the very person who is asking.
    auto id = database.select_one<std::string>(
        fmt::format("SELECT id FROM rooms WHERE quick_arena = ? AND {working} AND (seats = 0 OR (phase IN (?, ?) "
                    "AND {taken} < seats AND ({taken} = 0 OR ABS(rating - ?) <= {reach}))) "
                    "ORDER BY {taken} DESC, ABS(rating - ?), created_at, id LIMIT 1",
                    fmt::arg("taken", fmt::format("players - absent_players + {}", seats_held)),
                    fmt::arg("working", has_working_server), fmt::arg("reach", rating_reach)),
        {arena, game::Phase::waiting, game::Phase::finished, rating, rating});
    if (id) hold_seat_in(database, *id, rating, hold);
    return id;
}

void hold_seat_in(Database& database, const std::string& id, int rating, std::chrono::milliseconds hold) {
    database.execute(
        fmt::format("UPDATE rooms SET seats_offered_ever = seats_taken_ever + {0} + 1, held_until = now_ms() + ?, "
                    "rating = CASE WHEN players - absent_players + {0} = 0 THEN ? ELSE rating END, "
                    "waiting_since = CASE WHEN players - absent_players + {0} = 0 THEN now_ms() ELSE waiting_since END "
                    "WHERE id = ?",
                    seats_held),
        {hold.count(), rating, id});
}

std::vector<std::string> merge_lonely_rooms(Database& database, const std::string& arena, const std::string& server_id,
                                            std::chrono::milliseconds hold) {
    struct Waiting {
        std::string id, owner;
        int rating = 0;
        std::int64_t reach = 0;
    };
    std::vector<Waiting> unmatched;
    std::vector<std::string> merged;
    for (const auto& row : database.select<std::string, std::string, int, std::int64_t>(
             fmt::format("SELECT id, owner, rating, {} FROM rooms WHERE quick_arena = ? "
                         "AND waits_alone = 1 AND {} = 0 AND {} ORDER BY created_at, id",
                         rating_reach, seats_held, has_working_server),
             {arena})) {
        const auto room = std::apply([](const auto&... column) { return Waiting{column...}; }, row);
        const auto earlier = std::ranges::find_if(
            unmatched, [&](const Waiting& other) { return std::abs(other.rating - room.rating) <= other.reach; });
        if (earlier == unmatched.end()) {
            unmatched.push_back(room);
            continue;
        }
        if (room.owner == server_id) {
            hold_seat_in(database, earlier->id, room.rating, hold);
            database.execute(
                "UPDATE rooms SET merged_into = ?, quick_arena = NULL, owner = NULL, sponsor = NULL, "
                "asleep_since = now_ms() WHERE id = ?",
                {earlier->id, room.id});
            merged.push_back(room.id);
        }
        unmatched.erase(earlier);
    }
    return merged;
}

void set_rooms_aside(Database& database, const std::vector<std::string>& ids) {
    constexpr std::chrono::milliseconds extra_sleep = std::chrono::days{30};
    database.execute(
        "UPDATE rooms SET owner = NULL, sponsor = NULL, quick_arena = NULL, asleep_since = now_ms() + ? "
        "WHERE id IN (@rows)",
        {extra_sleep.count()}, as_rows(ids));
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
