#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/error.hpp"
#include "shared/arena/arena.hpp"
#include "shared/game/bot.hpp"
#include "shared/game/snapshot.hpp"

// The values that a room is made from and that it hands to the rest of the server.
namespace carom::server {

using MemberId = std::int64_t;
using Refusal = std::optional<protocol::Error>;

// Where an arena came from decides whether its games are ranked: anyone can send an arena under any name.
enum class ArenaSource : std::uint8_t { built_in, folder, request };

struct ArenaChoice {
    std::shared_ptr<const arena::Playlist> playlist;
    ArenaSource source = ArenaSource::request;

    bool operator==(const ArenaChoice&) const = default;
};

struct RoomSpec {
    std::string id;
    std::string name;
    ArenaChoice arena;
    std::uint64_t seed = 1;
    int bots = 0;  // At most the arena's seats.
    game::BotLevel bot_level = game::BotLevel::medium;
    bool winner_stays = false;
    bool has_host = true;  // False where strangers meet (the plaza), so that none of them can kick the others.
    int max_spectators = 2000;
};

struct RoomSummary {
    ArenaChoice arena;
    game::Phase phase = game::Phase::waiting;
    int players = 0;  // Seats taken: by bots and by dropped players too.
    int seats = 0;
    int spectators = 0;
    bool empty = true;  // No connection, and no seat kept for a dropped player.

    bool operator==(const RoomSummary&) const = default;
};

struct MatchPlayer {
    std::string name;
    int seat = 0;
    int score = 0;
    bool bot = false;
    std::optional<std::string> player_id;
    bool name_taken = false;
    bool forfeited = false;
};

struct MatchResult {
    std::string id;  // Drawn when the game starts and kept in checkpoints, so storing a result twice can be refused.
    ArenaChoice arena;
    game::Outcome outcome = game::Outcome::none;
    std::optional<int> winner;  // A seat.
    std::vector<MatchPlayer> players;
    Tick duration = 0;
};

// A match's chunks, joined in order of `sequence` (from 0), are its uncompressed replay.
struct ReplayChunk {
    std::string match_id;
    int sequence = 0;
    std::string bytes;
};

// To be stored in one transaction. A later checkpoint replaces an earlier one; chunks and results add up.
struct RoomSave {
    ArenaChoice arena;       // The checkpoint's arena. The pointer changes only when the host changes the arena.
    std::string checkpoint;  // JSON text. It holds tokens only as hashes.
    std::optional<ReplayChunk> replay;
    std::optional<MatchResult> result;  // With the replay's last chunk.
};

// Called on the room's thread, so neither call may wait for anything.
class RoomListener {
public:
    virtual ~RoomListener() = default;

    virtual void summary_changed(const std::string& room_id, const RoomSummary& summary) = 0;
    // Comes once a second while a game changes, and at once when a seat is taken or a game ends.
    virtual void save(const std::string& room_id, RoomSave save) = 0;
};

}  // namespace carom::server
