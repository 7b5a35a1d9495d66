#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shared/game/bot.hpp"
#include "shared/game/game.hpp"

namespace carom::game {

// A game with no room around it, in play from its first tick if it has players enough. Unless told how many, it seats
// the fewest where people may join later, and otherwise all. Without bots, a pitch for discs or mallets is empty.
class OfflineGame {
public:
    OfflineGame(std::shared_ptr<const arena::Playlist> playlist, std::uint64_t seed, bool with_bots,
                std::optional<int> players = {});

    // Call before each game().step().
    void let_bots_steer();

    [[nodiscard]] Game& game() { return game_; }
    [[nodiscard]] bool finished() const { return game_.phase() == Phase::finished; }
    [[nodiscard]] Snapshot take_snapshot();

private:
    Game game_;
    std::vector<Bot> bots_;  // By seat.
};

}  // namespace carom::game
