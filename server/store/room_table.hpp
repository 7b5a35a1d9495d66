#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/rooms/room_records.hpp"
#include "server/store/cursor.hpp"
#include "server/store/database.hpp"

namespace carom::server::store {

// What a room's owner tells the other servers about it.
struct RoomReport {
    std::string name;
    std::optional<std::string> password_hash, pass;
    std::string arena_name;
    std::string mode;
    game::Phase phase = game::Phase::waiting;
    int players = 0;
    int absent_players = 0;
    std::string names = "[]";  // As JSON.
    int seats = 0;
    int spectators = 0;
    bool waits_alone = false;
    Turnout turnout = Turnout::even;
    std::int64_t seats_taken_ever = 0;  // Tells quick match that a held seat has been taken.

    bool operator==(const RoomReport&) const = default;
};

struct RoomRow {
    std::string id;
    std::int64_t created_at = 0;
    std::string arena_hash;
    ArenaSource arena_source = ArenaSource::request;
    std::uint64_t seed = 1;
    int first_level = 0;
    int bots = 0;
    game::BotLevel bot_level = game::BotLevel::medium;
    bool winner_stays = false;
    bool unlisted = false;
    std::optional<std::string> host_key_hash;
    std::optional<std::string> quick_arena;
    std::optional<std::string> merged_into;
    std::optional<std::string> tournament_id;
    std::optional<std::string> reserved;  // As `write_reservations` writes them.
    RoomReport report;

    std::optional<std::string> owner;    // None while the room sleeps, or waits for a new server.
    std::optional<std::string> sponsor;  // The address that made or woke it, and pays for it while it is awake.
    std::string owner_url;
    std::int64_t epoch = 0;
    bool asleep = false;
};

struct EpochReport {
    std::string room_id;
    std::int64_t epoch = 0;
    RoomReport report;
};

[[nodiscard]] std::string write_reservations(const std::vector<Reservation>& reservations);
[[nodiscard]] std::vector<Reservation> reservations_of(const RoomRow& room);

// Does nothing if the id exists.
void insert_room(Database& database, const RoomRow& room);
[[nodiscard]] std::vector<RoomRow> find_rooms(Database& database, const std::vector<std::string>& ids);
[[nodiscard]] std::optional<RoomRow> find_room(Database& database, const std::string& id);
// The listed rooms that are awake, oldest first, with one row more than a page.
[[nodiscard]] std::vector<RoomRow> list_rooms(Database& database, const std::optional<Cursor>& after);
[[nodiscard]] int count_sponsored_rooms(Database& database, const std::string& address);

// A report from an earlier epoch changes nothing.
void write_reports(Database& database, const std::vector<EpochReport>& reports);
void set_room_arena(Database& database, const std::string& id, const std::string& arena_hash, ArenaSource source);

// Holds a seat in the fullest quick-match room that has one for a player of this rating, and returns the room's id.
// A room takes players ever further from its own rating, the longer it waits.
[[nodiscard]] std::optional<std::string> hold_seat(Database& database, const std::string& arena, int rating,
                                                   std::chrono::milliseconds hold);
void hold_seat_in(Database& database, const std::string& id, int rating, std::chrono::milliseconds hold);

// Where two people of like rating wait alone for the same game, holds a seat for the later one in the earlier one's
// room, and turns the later room into a pointer to it. Only this server's rooms are given up, and their ids are
// returned.
[[nodiscard]] std::vector<std::string> merge_lonely_rooms(Database& database, const std::string& arena,
                                                          const std::string& server_id, std::chrono::milliseconds hold);

// For rooms that this version cannot read. They sleep a month longer than others, whatever made them.
void set_rooms_aside(Database& database, const std::vector<std::string>& ids);
// A quick-match room is removed instead, or left as it is if a seat in it has just been offered.
void put_rooms_to_sleep(Database& database, const std::vector<std::string>& ids);
void remove_rooms(Database& database, const std::vector<std::string>& ids);
// Removes the rooms that have slept that long, and the longest asleep of more than `most`.
void forget_sleeping_rooms(Database& database, std::chrono::milliseconds after, int most);

}  // namespace carom::server::store
