#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/error.hpp"
#include "protocol/participant.hpp"
#include "shared/game/game_kind.hpp"
#include "shared/game/rules.hpp"
#include "shared/game/snapshot.hpp"
#include "shared/json/writer.hpp"

namespace carom::protocol {

struct Welcome {
    std::string room;
    std::string room_name;
    std::int64_t id = 0;
    std::optional<int> seat;
    std::optional<std::string> token;
    Tick tick = 0;
    std::string arena_json;                 // The whole arena, as JSON text for arena::read_arena.
    std::optional<game::GameKind> game;     // An older server sends none: game::kind_of the arena says.
    std::optional<std::string> arena_name;  // Of the arena or campaign in the server's catalog, if it is from there.
};

struct RosterPlayer {
    std::int64_t id = 0;
    std::string name;
    int seat = 0;
    bool connected = true;
    bool ready = false;
    bool bot = false;
    bool muted = false;
    std::optional<int> pauses_left;  // None when pausing is free.
    std::optional<int> team;
};

struct RosterWatcher {
    std::int64_t id = 0;
    std::string name;
    bool muted = false;
};

struct QueuedWatcher {
    std::int64_t id = 0;
    std::string name;
    bool connected = true;
    bool muted = false;
};

struct RoomSettings {
    bool chat = true;
    bool spawn = true;
    bool winner_stays = false;
    bool locked = false;  // Nobody new may come in.
    bool has_password = false;

    bool operator==(const RoomSettings&) const = default;
};

enum class SanctionKind : std::uint8_t { mute, kick };
inline constexpr auto sanction_kind_names = std::to_array<std::string_view>({"mute", "kick"});

struct SanctionInfo {
    std::int64_t id = 0;  // That of the member who earned it.
    std::string name;
    SanctionKind kind = SanctionKind::mute;
};

enum class PauseReason : std::uint8_t { player, drop };

struct PauseStatus {
    PauseReason reason = PauseReason::player;
    std::string name;
    std::optional<Tick> until_tick;
};

struct LevelStatus {
    int number = 1;  // From 1.
    int count = 1;
    int skip_votes = 0;
    int skip_needed = 1;
};

struct RosterStanding {
    std::string name;
    int wins = 0;
    int games = 0;
};

// What one player did in a game.
struct Tally {
    std::string name;
    int returns = 0, goals = 0, assists = 0;

    bool operator==(const Tally&) const = default;
};

struct Statistics {
    std::vector<Tally> players;
    int longest_rally = 0;
    int top_speed_px_per_s = 0;

    bool operator==(const Statistics&) const = default;
};

struct Roster {
    std::vector<RosterPlayer> players;
    int spectators = 0;
    std::vector<RosterWatcher> watchers;  // The first few of the spectators.
    std::vector<QueuedWatcher> queue;
    std::optional<std::int64_t> host;
    RoomSettings settings;
    std::optional<PauseStatus> pause;
    std::optional<LevelStatus> level;
    std::vector<Participant> lineup;  // Of the game that is under way or has just ended, by seat.
    std::vector<SanctionInfo> sanctions;
    std::string room_name;
    std::optional<std::string> pass;  // Opens the results of a room that has a password.
    game::Rules rules;
    std::vector<RosterStanding> standings;  // The best in this room's contests.
    std::optional<std::string> match;       // The id of the game whose result is up.
    std::optional<Statistics> statistics;   // Of that game.
};

struct ChatLine {
    std::int64_t id = 0;
    std::string name;
    std::string text;
};

struct Pong {
    std::int64_t id = 0;
    Tick tick = 0;
    std::optional<Tick> lead;
};

enum class NoticeCode : std::uint8_t {
    idle_warning,
    moved_to_spectators,
    announcement,
    name_taken,
    forfeited,
    abandoned,
    unknown
};

struct Notice {
    NoticeCode code = NoticeCode::announcement;
    std::string text;
};

// A message from a newer server, which a client passes over.
struct UnknownMessage {
    std::string type;
};

using ServerMessage = std::variant<Welcome, game::Snapshot, Roster, ChatLine, Pong, Notice, Error, UnknownMessage>;

[[nodiscard]] Result<ServerMessage> read_server_message(std::string_view json);
[[nodiscard]] std::string write_server_message(const ServerMessage& message);

using json::Precision;

// Appends the `snapshot` message to `out`, without building a tree: rooms do this thirty times a second.
void append_snapshot_json(const game::Snapshot& snapshot, std::string& out,
                          Precision precision = Precision::hundredths);

}  // namespace carom::protocol
