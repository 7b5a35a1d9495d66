#include "examples/mode/sudden_death.hpp"
#include "tests/shared/arena/file_contents.hpp"
#include "tests/shared/game/simulated_game.hpp"

namespace carom::game {
namespace {

TEST(ExampleMode, IsPlayedByBotsUntilTheFirstMiss) {
    const ModeEntry mode = mode_entry<SuddenDeath>("sudden_death");
    const auto arena =
        arena::read_arena(R"({"format": 1, "mode": "sudden_death", "width": 800, "height": 450})", {mode.defaults});
    ASSERT_TRUE(arena);
    SimulatedGame game{Game{playlist_of(*arena), 1, mode}};
    for (const BotLevel level : {BotLevel::medium, BotLevel::hard}) {
        const int seat = static_cast<int>(game.bots.size());
        game.game.occupy(seat);
        game.bots.emplace_back(level, seat, 1);
    }
    game.game.start();

    ASSERT_TRUE(game.finishes_within(10min));
    EXPECT_EQ(game.now.winner, 1);
    EXPECT_GT(game.now.scores[0], 0);
    EXPECT_EQ(game.now.scores[1], game.now.scores[0]);
}

TEST(ExampleMode, IsTheOneInTheGuide) {
    const std::string example = file_contents("examples/mode/sudden_death.hpp");
    ASSERT_FALSE(example.empty());
    EXPECT_THAT(file_contents("docs/adding-a-mode.md"), testing::HasSubstr(example));
}

}  // namespace
}  // namespace carom::game
