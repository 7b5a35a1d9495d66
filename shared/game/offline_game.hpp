#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shared/game/bot.hpp"
#include "shared/game/game.hpp"

namespace carom::game {

// A game with no room around it, in play from its first tick. Opponents fill every seat; a team has one member.
class OfflineGame {
public:
    OfflineGame(std::shared_ptr<const arena::Playlist> playlist, std::uint64_t seed, std::optional<BotLevel> bots);

    // Call before each game().step().
    void let_bots_steer();

    [[nodiscard]] Game& game() { return game_; }
    [[nodiscard]] bool finished() const { return game_.phase() == Phase::finished; }
    [[nodiscard]] Snapshot snapshot() const;

private:
    Game game_;
    std::vector<Bot> bots_;  // By seat.
};

}  // namespace carom::game
