#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/server_messages.hpp"
#include "server/rooms/lineup.hpp"
#include "server/rooms/match_recorder.hpp"
#include "server/rooms/pauses.hpp"
#include "shared/game/game.hpp"

namespace carom::server {

struct Rallies {
    int present = 0, longest = 0;  // In returns.
    int top_speed_px_per_s = 0;
};

// What a checkpoint keeps of a match, beside its game.
struct SavedMatch {
    RecordingProgress recording;  // Its id is empty unless the game is being recorded.
    std::vector<Player> lineup;
    std::optional<int> paused_by;
    bool ranked = true;
    std::optional<std::string> pass;
    Rallies rallies;
};

struct ConcludedMatch {
    ReplayChunk last_chunk;
    MatchResult result;
};

// One game and the people in it, from waiting to its result. A rematch or a restart is a new Match.
// It knows nothing of connections or spectators.
class Match {
public:
    Match(ArenaChoice arena, game::Game game, SavedMatch saved = {});
    [[nodiscard]] SavedMatch save() const;

    [[nodiscard]] const ArenaChoice& arena() const { return arena_; }
    // The level in play, as a `welcome` carries it.
    [[nodiscard]] const std::string& arena_text(Encoding encoding);
    [[nodiscard]] game::Game& game() { return game_; }
    [[nodiscard]] const game::Game& game() const { return game_; }
    [[nodiscard]] const Lineup& lineup() const { return lineup_; }
    [[nodiscard]] const Pauses& pauses() const { return pauses_; }

    [[nodiscard]] bool is_under_way() const;
    [[nodiscard]] bool is_finished() const { return game_.phase() == game::Phase::finished; }
    // Whether it is over, and its record is not yet closed.
    [[nodiscard]] bool is_concluding() const { return recorder_ && is_finished(); }
    [[nodiscard]] bool takes_players() const;
    // Whether the result has been up long enough for seats to change hands.
    [[nodiscard]] bool result_has_been_seen() const { return result_shown_left_ == 0; }
    // Whether a point has been scored in a game that will move ratings, so that ending it would spare someone a loss.
    [[nodiscard]] bool has_rating_at_stake() const;
    // Whether anything that rosters or checkpoints show has changed since the last call.
    [[nodiscard]] bool take_change() { return std::exchange(changed_, false); }

    void add_player(Player player);
    // In a game under way this is a forfeit.
    void remove_player(int seat);
    void set_away(int seat, bool away);
    // After a restart. A person is then away, and awaited at no cost to their pauses.
    void restore_player(int seat, MemberId member);
    // Pauses or resumes the game, as its players' requests and absences have it. The calls above do so themselves.
    void hold_or_release_game();

    // A game in a room with a password, which has a `pass`, is for no public leaderboard.
    void start(std::optional<std::string> pass);
    void leave_unranked() { ranked_ = false; }
    [[nodiscard]] Refusal set_paused(int seat, bool paused);
    [[nodiscard]] Refusal vote_to_skip(int seat);
    [[nodiscard]] std::optional<protocol::LevelStatus> level_status() const;

    // Once a tick, also while nobody is connected.
    void run_timers(bool others_queue);
    void step();

    void record(const Feed& feed);
    // Only once the game is over, and its last events have been recorded.
    [[nodiscard]] std::optional<protocol::Statistics> statistics() const;
    [[nodiscard]] std::optional<ReplayChunk> take_replay_chunk();
    // Closes the record, if there is one. A game that has not finished is recorded as abandoned.
    [[nodiscard]] std::optional<ConcludedMatch> conclude();

private:
    [[nodiscard]] Ranking ranking() const;
    void begin_recording(RecordingProgress progress);
    void record_lineup();
    void count(const game::Event& event);
    void follow_game();
    void skip_if_agreed();

    game::Game game_;
    Lineup lineup_;
    Pauses pauses_;
    game::Phase phase_;  // As follow_game() last saw it.
    int level_;
    Tick result_shown_left_ = 0;
    bool changed_ = false;
    bool ranked_;
    Rallies rallies_;
    std::optional<MatchRecorder> recorder_;

    std::optional<std::string> pass_;
    ArenaChoice arena_;
    std::string arena_text_;
    std::string binary_arena_text_;  // Empty until it is needed.
};

}  // namespace carom::server
