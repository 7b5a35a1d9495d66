#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "shared/game/bot_level.hpp"
#include "shared/game/bots/tactics.hpp"
#include "shared/game/game.hpp"

namespace carom::game {

[[nodiscard]] std::optional<BotLevel> parse_bot_level(std::string_view name);

// A player that sees what a snapshot shows, a reaction time late, and steers with the commands that people send.
class Bot {
public:
    Bot(BotLevel level, int seat, std::uint64_t seed);

    // Call once a tick: game.steer(seat, bot.command(game)).
    [[nodiscard]] Command command(const Game& game);

private:
    void take_up(const Game& game);

    BotLevel level_;
    int seat_;
    Random random_;
    std::unique_ptr<Tactics> tactics_;
    std::shared_ptr<const arena::Arena> arena_;  // What the tactics and `seen_` are for.
    int ticks_to_look_ = 0;
    Command acting_;
    Snapshot seen_, now_;
};

}  // namespace carom::game
