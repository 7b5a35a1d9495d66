#include "shared/game/bot.hpp"

#include <algorithm>
#include <utility>

namespace carom::game {

std::optional<BotLevel> parse_bot_level(std::string_view name) {
    const auto* const found = std::ranges::find(bot_level_names, name);
    if (found == bot_level_names.end()) return std::nullopt;
    return static_cast<BotLevel>(found - bot_level_names.begin());
}

// The seat is mixed into the seed, so that two bots given the same one do not make the same mistakes.
Bot::Bot(BotLevel level, int seat, std::uint64_t seed)
    : level_{level}, seat_{seat}, random_{seed ^ (static_cast<std::uint64_t>(seat + 1) << 48)} {}

// A room keeps its bots when it changes arena, and a campaign when it changes level.
void Bot::take_up(const Game& game) {
    const Control control = game.kind().control;
    const auto make = control == Control::disc     ? disc_tactics
                      : control == Control::mallet ? mallet_tactics
                                                   : paddle_tactics;
    tactics_ = make(level_, seat_, Random{random_.engine()});
    arena_ = game.playlist()->levels[game.level()];
    game.write_snapshot(now_);
    ticks_to_look_ = tactics_->reaction_ticks() + 1;
    acting_ = {};
}

Command Bot::command(const Game& game) {
    if (arena_.get() != &game.arena()) take_up(game);
    if (--ticks_to_look_ > 0) return acting_;
    ticks_to_look_ = tactics_->reaction_ticks();
    std::swap(seen_, now_);
    game.write_snapshot(now_);
    return acting_ = tactics_->decide(game.arena(), seen_, now_);
}

}  // namespace carom::game
