#pragma once

#include <span>

// Mark Glickman's Glicko-2 rating system.
namespace carom::server::store {

struct Rating {
    double rating = 1500;
    double deviation = 350;
    double volatility = 0.06;
};

struct RatedGame {
    Rating opponent;
    double score = 0;  // 1 for a win, 0.5 for a draw and 0 for a loss.
};

// The rating after one rating period with at least one game.
[[nodiscard]] Rating after_games(const Rating& player, std::span<const RatedGame> games);
// The rating after some periods without a game: less certain, but never less than a newcomer's.
[[nodiscard]] Rating after_rest(Rating player, double periods);

}  // namespace carom::server::store
