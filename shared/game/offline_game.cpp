#include "shared/game/offline_game.hpp"

namespace carom::game {

OfflineGame::OfflineGame(std::shared_ptr<const arena::Playlist> playlist, std::uint64_t seed,
                         std::optional<BotLevel> bots)
    : game_{std::move(playlist), seed} {
    const int players = game_.is_cooperative() ? game_.min_players() : game_.seat_count();
    for (int seat = 0; seat < players; ++seat) {
        game_.occupy(seat);
        if (bots) bots_.emplace_back(*bots, seat, seed);
    }
    if (game_.phase() == Phase::waiting) game_.start_now();
}

void OfflineGame::let_bots_steer() {
    for (int seat = 0; Bot & bot : bots_) game_.steer(seat++, bot.command(game_));
}

Snapshot OfflineGame::snapshot() const {
    Snapshot now;
    game_.write_snapshot(now);
    return now;
}

}  // namespace carom::game
