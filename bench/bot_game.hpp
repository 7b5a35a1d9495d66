#pragma once

#include <memory>
#include <vector>

#include "shared/game/bot.hpp"

namespace carom::game {

// A game with a medium bot in every seat, from the start of its countdown.
struct BotGame {
    Game game;
    std::vector<Bot> bots;

    explicit BotGame(std::shared_ptr<const arena::Playlist> playlist) : game{std::move(playlist), 1} {
        for (int seat = 0; seat < game.seat_count(); ++seat) {
            game.occupy(seat);
            bots.emplace_back(BotLevel::medium, seat, 1);
        }
        if (!bots.empty()) game.start();
    }

    void step() {
        for (int seat = 0; Bot & bot : bots) game.steer(seat++, bot.command(game));
        game.step();
    }
};

}  // namespace carom::game
