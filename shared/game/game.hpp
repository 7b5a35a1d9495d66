#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "shared/arena/arena.hpp"
#include "shared/game/command.hpp"
#include "shared/game/cost.hpp"
#include "shared/game/game_kind.hpp"
#include "shared/game/paddle.hpp"
#include "shared/game/snapshot.hpp"

namespace carom::game {

struct Court;
class Mode;

constexpr Ticks countdown_length = std::chrono::seconds{3};

// One game, from waiting to finished; a rematch or a restart is a new Game. An arena with no seats is always playing.
// Seats passed in must be below seat_count().
class Game {
public:
    // A campaign starts at the first level from `from_level` on that can be played.
    Game(std::shared_ptr<const arena::Playlist> playlist, std::uint64_t seed, int from_level = 0);
    Game(Game&&) noexcept;
    Game& operator=(Game&&) noexcept;
    ~Game();

    [[nodiscard]] const std::shared_ptr<const arena::Playlist>& playlist() const { return playlist_; }
    [[nodiscard]] const arena::Arena& arena() const;
    // The index of the level in play. step() and skip_level() change it, and with it arena().
    [[nodiscard]] int level() const { return level_; }
    // Moves on without clearing the level; after the last one the game is finished.
    void skip_level();

    [[nodiscard]] int seat_count() const;
    [[nodiscard]] GameKind kind() const;
    [[nodiscard]] bool is_occupied(int seat) const;
    // A newcomer starts at 0 points, whatever the seat's last player scored.
    void occupy(int seat);
    // In a game under way this is a forfeit, and may finish it. Before its first ball has moved, too few players left
    // send it back to waiting.
    void vacate(int seat);
    // Holds until the next command.
    void steer(int seat, Command command);

    [[nodiscard]] Phase phase() const { return phase_; }
    // Whether play has begun: false while waiting and in the first countdown.
    [[nodiscard]] bool has_begun() const { return begun_; }
    // Whether there are enough players, and one on each team.
    [[nodiscard]] bool can_start() const;
    // From waiting, if it can start: counts down, or plays at once. A pitch with nobody on it can be played at once
    // too.
    void start();
    void start_now();
    // From the countdown or play; resume() counts down again.
    void pause();
    void resume();

    void step();
    void prefetch() const;
    // How many times step() was called, in any phase.
    [[nodiscard]] Tick tick() const { return tick_; }
    // The work is that of the last tick of play or, before the first, of laying the level out.
    [[nodiscard]] Cost cost() const;

    // Adds a visitor's ball, from the spawner or flung, or says why the arena does not allow it. A fling is brought
    // inside the field and under the arena's speed; the rate in arena().visitors is the caller's to enforce.
    [[nodiscard]] tl::expected<void, std::string> spawn(std::optional<Fling> fling);
    // Whether the scene has been still for the arena's `restart_after`.
    [[nodiscard]] bool wants_restart() const;

    [[nodiscard]] Outcome outcome() const;
    [[nodiscard]] std::optional<int> winner() const;
    // In a game of teams, in place of winner().
    [[nodiscard]] std::optional<int> winning_team() const;
    // Alone, or with their team.
    [[nodiscard]] bool has_won(int seat) const {
        return winner() == seat || (winning_team() && winning_team() == kind().team_of(seat));
    }
    // Whether any seat or team has a point.
    [[nodiscard]] bool has_score() const;
    // The score to record for a seat's player: their best run where returns are scored, otherwise their score. It holds
    // after they leave, until somebody else takes the seat.
    [[nodiscard]] int result(int seat) const;

    // Overwrites every member, reusing the vectors' storage, and leaves `events` empty. `scores` covers every seat in a
    // contest, and otherwise ends at the highest seat that has played.
    void write_snapshot(Snapshot& snapshot) const;
    // The same, with the events since the last call.
    void take_snapshot(Snapshot& snapshot);

    // A JSON object: the state without the playlist, which restore() must be given again. The phase comes back
    // as it was.
    [[nodiscard]] std::string save() const;
    [[nodiscard]] static tl::expected<Game, std::string> restore(std::shared_ptr<const arena::Playlist> playlist,
                                                                 std::string_view saved);

private:
    [[nodiscard]] Court& court() const;
    // Lays out another level for the same players, with their scores, lives and time.
    void load_level(int next);
    // Goes on to the next level; after the last one, the game ends in `outcome`.
    void leave_level(Outcome outcome);
    void announce(EventKind kind, std::optional<int> number = {}) const;
    void count_down();
    void begin_play();
    void play_tick();
    void finish();
    static void describe_saved(auto& codec, auto& game, auto& converted);

    std::shared_ptr<const arena::Playlist> playlist_;
    int level_;
    std::unique_ptr<Mode> mode_;
    Phase phase_ = Phase::waiting;
    bool begun_ = false;
    int countdown_ticks_ = 0;
    Tick tick_ = 0;
};

}  // namespace carom::game
