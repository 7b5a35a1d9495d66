#include <gtest/gtest.h>

#include "shared/game/arenas.hpp"
#include "shared/game/bot.hpp"

namespace carom::levels {
namespace {

using namespace std::chrono_literals;

game::Outcome bots_play(const std::shared_ptr<const arena::Playlist>& playlist, std::uint64_t seed, Ticks limit) {
    game::Game game(playlist, seed);
    game::Bot bot(game::BotLevel::hard, 0, seed);
    game.occupy(0);
    game.start_now();
    while (game.phase() != game::Phase::finished && game.tick() < tick_count(limit)) {
        game.steer(0, bot.command(game));
        game.step();
    }
    return game.outcome();
}

TEST(Voyage, TheBestBotClearsEachOfItsTenLevelsOnMostSeeds) {
    const auto campaign = game::find_built_in("voyage");
    ASSERT_NE(campaign, nullptr);
    ASSERT_EQ(campaign->levels.size(), 10);
    for (const auto& level : campaign->levels) {
        int cleared = 0;
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            cleared += bots_play(arena::playlist_of(*level), seed, 10min) == game::Outcome::cleared ? 1 : 0;
        }
        EXPECT_GE(cleared, 4) << level->name;
    }
}

}  // namespace
}  // namespace carom::levels
