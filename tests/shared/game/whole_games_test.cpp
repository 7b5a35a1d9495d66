#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "shared/game/random.hpp"
#include "tests/shared/game/simulated_game.hpp"

namespace carom::game {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int seeds = 20;

int count_games(const char* name, const std::vector<BotLevel>& bots, Ticks limit, auto&& counts) {
    int count = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        SimulatedGame game{find_built_in(name), bots, seed};
        count += game.finishes_within(limit) && counts(game.now);
    }
    return count;
}

TEST(Bots, TheBestClearsBricksAndBreakoutNineTimesInTen) {
    for (const char* name : {"bricks", "breakout"}) {
        const auto is_cleared = [](const Snapshot& end) { return end.outcome == Outcome::cleared; };
        EXPECT_GE(count_games(name, {BotLevel::hard}, 15min, is_cleared), seeds * 9 / 10) << name;
    }
}

TEST(Bots, EachBeatsAWeakerOneNineTimesInTen) {
    using enum BotLevel;
    for (const auto& bots : {std::vector{easy, hard}, {easy, medium}, {medium, hard}}) {
        EXPECT_GE(count_games("duel", bots, 30min, [](const Snapshot& end) { return end.winner == 1; }),
                  seeds * 9 / 10);
    }
}

TEST(Bots, TheBestOutrunsAPlayerWhoFollowsTheBallWithNoDelay) {
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        SimulatedGame duel{find_built_in("duel"), 2, seed};
        duel.bots.emplace_back(BotLevel::hard, 0, seed);
        while (duel.now.phase != Phase::finished && duel.now.tick < tick_count(30min)) {
            duel.aim(1, duel.ball().y);
            duel.advance(Ticks{ticks_per_snapshot});
        }
        wins += duel.now.winner == 0;
    }
    EXPECT_GT(wins, seeds * 2 / 3);
}

TEST(Bots, AGameAmongTheBestEndsWithinHalfAnHour) {
    const auto is_won = [](const Snapshot& end) { return end.outcome == Outcome::won; };
    EXPECT_EQ(count_games("duel", std::vector(2, BotLevel::hard), 30min, is_won), seeds);
    EXPECT_EQ(count_games("quad", std::vector(4, BotLevel::hard), 30min, is_won), seeds);
}

TEST(Bots, EvenTheBestTakesATenthOfASecondToReact) {
    SimulatedGame duel{find_built_in("duel"), {BotLevel::hard, BotLevel::hard}, 1};
    EXPECT_EQ(duel.advance(Ticks{6}).paddles[0].y, 185);
    EXPECT_LT(duel.advance(Ticks{1}).paddles[0].y, 185);
}

TEST(Bots, LevelsGoByName) {
    EXPECT_EQ(parse_bot_level(to_string(BotLevel::medium)), BotLevel::medium);
    EXPECT_EQ(parse_bot_level("godlike"), std::nullopt);
}

std::shared_ptr<const arena::Arena> level_with(const std::string& brick_keys, const std::string& keys) {
    return std::make_shared<const arena::Arena>(arena_with(
        R"("mode": "breakout", "width": 400, "height": 300, "balls": [{"x": 200, "y": 60, "vy": -200}],
           "bricks": [{"x": 180, "y": 20, "width": 40, "height": 20, )" +
        brick_keys + "}], " + keys));
}

Playlist campaign() {
    const auto nothing_to_break = level_with(R"("armored": true)", R"("lives": 1)");
    return std::make_shared<const arena::Playlist>(
        arena::Playlist{"tour",
                        {nothing_to_break, level_with(R"("points": 10, "hits": 2)", R"("lives": 5)"), nothing_to_break,
                         level_with(R"("points": 7)", R"("lives": 9, "seats": 2)"), nothing_to_break}});
}

TEST(Campaigns, CarryLivesAndScoresPastLevelsWithNothingToBreak) {
    SimulatedGame game{campaign(), 1};
    EXPECT_EQ(game.game.level(), 1);
    EXPECT_EQ(game.game.seat_count(), 2);
    game.aim(0, 0);
    ASSERT_TRUE(game.advance_until([](const Snapshot& now) { return now.phase == Phase::countdown; }));
    EXPECT_EQ(game.game.level(), 3);
    EXPECT_EQ(game.now.lives, 4);
    EXPECT_THAT(game.now.scores, ElementsAre(10));

    ASSERT_TRUE(game.finishes_within(10s));
    EXPECT_EQ(game.now.outcome, Outcome::cleared);
    EXPECT_EQ(game.game.result(0), 17);
}

TEST(Campaigns, ASkippedLevelScoresNothingAndSkippingTheLastIsNoClear) {
    SimulatedGame game{campaign(), 1};
    game.game.skip_level();
    EXPECT_EQ(game.game.level(), 3);
    EXPECT_THAT(game.look().scores, ElementsAre(0));
    game.game.skip_level();
    EXPECT_EQ(game.look().phase, Phase::finished);
    EXPECT_EQ(game.now.outcome, Outcome::abandoned);
}

// A wall of every kind of brick, most of them with a bonus.
Playlist random_level(const char* mode, std::uint64_t seed) {
    Random random{seed};
    const std::array kinds{R"("hits": 3)",         R"("invisible": true)", R"("armored": true)", R"("chaotic": true)",
                           R"("explosive": true)", R"("grows": true)",     R"("heal_every": 2)"};
    const auto bonuses = arena::standard_bonuses();
    std::string bricks;
    for (int cell = 0; cell < 60; ++cell) {
        if (random.share() < 0.3) continue;
        const char* kind = kinds[random.below(kinds.size())];
        bricks += fmt::format(R"({}{{"x": {}, "y": {}, "width": 40, "height": 20, {}, "bonus": "{}"}})",
                              bricks.empty() ? "" : ", ", 120 + cell % 10 * 40, 100 + cell / 10 * 20, kind,
                              bonuses[random.below(bonuses.size())].name);
    }
    return playlist_with(fmt::format(R"("mode": "{}", "seats": 3, "width": 640, "height": 480, "lives": 9,
        "buried_bonuses": [{{"x": 140, "y": 90, "bonus": "gun"}}], "bricks": [{}])",
                                     mode, bricks));
}

bool is_sound(const Snapshot& now, const arena::Arena& arena) {
    const auto ball_is_sound = [&](const BallState& ball) {
        return ball.x >= 0 && ball.x <= arena.width && ball.y >= 0 && ball.y <= arena.height &&
               speed_of(ball) <= arena.physics.max_speed * (1 + 1e-9);
    };
    const auto paddle_is_sound = [&](const PaddleState& paddle) {
        return std::min({paddle.x, paddle.y, arena.width - paddle.x - paddle.width,
                         arena.height - paddle.y - paddle.height}) > -1e-9;
    };
    return std::ranges::all_of(now.balls, ball_is_sound) && std::ranges::all_of(now.paddles, paddle_is_sound) &&
           std::ranges::is_sorted(now.balls, {}, &BallState::id) &&
           (!now.balls.empty() || now.phase == Phase::finished);
}

TEST(RandomLevels, KeepEveryBallAndPaddleInTheFieldAndUnderItsCap) {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        SimulatedGame game{random_level(seed % 4 == 0 ? "versus" : "breakout", seed), std::vector(3, BotLevel::medium),
                           seed};
        const auto is_broken = [&](const Snapshot& now) { return !is_sound(now, game.game.arena()); };
        EXPECT_FALSE(game.advance_until(is_broken, 2min)) << "seed " << seed << ", tick " << game.now.tick;
    }
}

json saved_state(const Game& game) { return json::parse(game.save()); }

SimulatedGame restored(const Playlist& playlist, const json& saved) {
    auto game = Game::restore(playlist, saved.dump());
    if (!game) throw std::invalid_argument{game.error()};
    return SimulatedGame{*std::move(game)};
}

void expect_same_future(SimulatedGame& game) {
    SimulatedGame copy = restored(game.game.playlist(), saved_state(game.game));
    EXPECT_TRUE(copy.now == game.look());
    const auto bots = std::exchange(game.bots, {});
    EXPECT_TRUE(copy.advance(20s) == game.advance(20s));
}

TEST(Saving, ARestoredGamePlaysOnExactlyAsTheSavedOne) {
    for (const auto& playlist : built_in_playlists()) {
        SCOPED_TRACE(playlist->name);
        SimulatedGame game{playlist, std::vector(playlist->levels[0]->seats, BotLevel::easy), 1};
        game.advance(7s);
        expect_same_future(game);
    }
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        SimulatedGame game{random_level("breakout", seed), std::vector(2, BotLevel::hard), seed};
        game.advance(1s * seed);
        expect_same_future(game);
    }
    SimulatedGame tour{campaign(), 1};
    tour.game.skip_level();
    expect_same_future(tour);
}

TEST(Saving, VersionOneStillOpens) {
    const json saved = json::parse(std::ifstream{"tests/shared/game/fixtures/saved-bricks-v1.json"});
    SimulatedGame game = restored(find_built_in("bricks"), saved);
    EXPECT_EQ(game.now.tick, 1200);
    EXPECT_GT(game.now.scores.at(0), 0);
    EXPECT_EQ(game.now.bricks.size(), 32 - game.now.scores.at(0));
    game.bots.emplace_back(BotLevel::hard, 0, 1);
    EXPECT_TRUE(game.finishes_within(15min));
}

TEST(Saving, VersionTwoStillOpens) {
    const json saved = json::parse(std::ifstream{"tests/shared/game/fixtures/saved-football-v2.json"});
    SimulatedGame game = restored(find_built_in("football"), saved);
    EXPECT_EQ(game.now.tick, 6000);
    EXPECT_EQ(game.now.team_scores, saved["team_scores"].get<std::vector<int>>());
    EXPECT_LT(game.now.seconds_left, 180);
    ASSERT_EQ(game.now.discs.size(), 3U);
    EXPECT_EQ(game.now.discs[2].x, saved["balls"][3]["position"]["x"]);
    for (int seat = 0; seat < 3; ++seat) game.bots.emplace_back(BotLevel::hard, seat, 1);
    EXPECT_TRUE(game.finishes_within(15min));
}

TEST(Saving, AGameOpensAndPlaysOnWithoutAnyOneKey) {
    const Playlist playlist = random_level("breakout", 3);
    SimulatedGame game{playlist, {BotLevel::hard}, 3};
    game.advance(10s);
    const json leaves = saved_state(game.game).flatten();
    for (const auto& leaf : leaves.items()) {
        for (json::json_pointer key{leaf.key()}; !key.empty(); key.pop_back()) {
            json saved = saved_state(game.game);
            json& parent = saved[key.parent_pointer()];
            // A game under way with nobody in it does not fit.
            if (!parent.is_object() || key.back() == "seats" || key.back() == "occupied") continue;
            parent.erase(key.back());
            auto opened = Game::restore(playlist, saved.dump());
            ASSERT_TRUE(opened) << key << ": " << opened.error();
            for (int tick = 0; tick < 5; ++tick) opened->step();
        }
    }
}

TEST(Saving, ANewerDamagedOrForeignSaveIsRefused) {
    SimulatedGame game{find_built_in("bricks"), {BotLevel::hard}, 1};
    game.advance(20s);
    const auto error_with = [&](const char* key, const json& value, const char* arena = "bricks") {
        json saved = saved_state(game.game);
        saved[key] = value;
        const auto outcome = Game::restore(find_built_in(arena), saved.dump());
        return outcome ? "" : outcome.error();
    };
    EXPECT_EQ(error_with("version", 1), "");
    EXPECT_THAT(error_with("version", 3), HasSubstr("version 3"));
    EXPECT_THAT(error_with("balls", "none"), HasSubstr("damaged"));
    EXPECT_THAT(error_with("seats", json::array()), HasSubstr("does not fit"));
    EXPECT_THAT(error_with("level", 1), HasSubstr("does not fit"));
    EXPECT_THAT(error_with("version", 1, "duel"), HasSubstr("does not fit"));
    EXPECT_THAT(error_with("version", 1, "rally"), HasSubstr("does not fit"));
}

TEST(OldScenes, BehaveAsNewOnesWhenTicksAndIdsPassThirtyTwoBits) {
    for (const char* name : {"plaza", "fountain"}) {
        SimulatedGame young{find_built_in(name)};
        json saved = saved_state(young.game);
        const std::int64_t age = ((std::int64_t{1} << 32) / 300) * 300;  // A whole number of the fountain's turns.
        saved["tick"] = saved["played_ticks"] = age;
        saved["next_ball_id"] = (std::int64_t{1} << 32) - 2;
        SimulatedGame old = restored(find_built_in(name), saved);
        for (SimulatedGame* scene : {&young, &old}) {
            for (int i = 0; i < 5; ++i) std::ignore = scene->game.spawn(Fling{100.0 + 30 * i, 100, 500, 0});
        }
        for (const Ticks span : {30s, 40s}) {
            ASSERT_EQ(old.advance(span).balls.size(), young.advance(span).balls.size()) << name;
            EXPECT_TRUE(std::ranges::is_sorted(old.now.balls, {}, &BallState::id)) << name;
            EXPECT_NEAR(old.now.balls.back().x, young.now.balls.back().x, 0.01) << name;
        }
    }
}

}  // namespace
}  // namespace carom::game
