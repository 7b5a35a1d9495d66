#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/replay.hpp"
#include "server/rooms/feed.hpp"
#include "server/rooms/room_records.hpp"
#include "shared/game/game.hpp"

namespace carom::server {

// What a checkpoint keeps of a game's record, so that a new recorder can carry it on.
struct MatchProgress {
    std::string id;
    std::vector<MatchPlayer> lineup;  // The last to sit in each seat, in seat order.
    int chunks = 0;
    std::size_t replay_bytes = 0;
    Tick duration = 0;
};

struct ConcludedMatch {
    ReplayChunk last_chunk;
    MatchResult result;
};

// Keeps the replay and the lineup of one game, from its first tick of play.
class MatchRecorder {
public:
    MatchRecorder(MatchProgress progress, const game::Game& game, std::string_view arena_text);

    void set_level(const game::Game& game, std::string_view arena_text);
    void sat_down(const MatchPlayer& player);
    void left(int seat, const game::Game& game);
    // For a game that one player has ended for another: nobody's rating should move.
    void leave_unranked();

    void add_snapshot(const Feed& feed);
    [[nodiscard]] std::optional<ReplayChunk> take_chunk();
    // A game that has not finished is recorded as abandoned.
    [[nodiscard]] ConcludedMatch conclude(const game::Game& game, const ArenaChoice& arena);

    [[nodiscard]] const MatchProgress& progress() const { return progress_; }

private:
    void record_lineup();
    void add_final_snapshot(const game::Game& game);

    MatchProgress progress_;
    protocol::ReplayWriter replay_;
    Tick last_tick_ = 0;
    bool has_final_snapshot_ = false;
};

}  // namespace carom::server
