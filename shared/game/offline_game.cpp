#include "shared/game/offline_game.hpp"

#include <algorithm>

namespace carom::game {

OfflineGame::OfflineGame(std::shared_ptr<const arena::Playlist> playlist, std::uint64_t seed, bool with_bots,
                         std::optional<int> players)
    : game_{std::move(playlist), seed} {
    const GameKind kind = game_.kind();
    const int wanted = players.value_or(kind.join_under_way ? kind.min_players : game_.seat_count());
    const int seated = with_bots || kind.control == Control::rail ? std::min(wanted, game_.seat_count()) : 0;
    for (int seat = 0; seat < seated; ++seat) {
        game_.occupy(seat);
        if (with_bots) bots_.emplace_back(BotLevel::hard, seat, seed);
    }
    if (game_.phase() == Phase::waiting) game_.start_now();
}

void OfflineGame::let_bots_steer() {
    for (int seat = 0; Bot & bot : bots_) game_.steer(seat++, bot.command(game_));
}

Snapshot OfflineGame::take_snapshot() {
    Snapshot now;
    game_.take_snapshot(now);
    return now;
}

}  // namespace carom::game
