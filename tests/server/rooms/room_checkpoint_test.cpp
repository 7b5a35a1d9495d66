#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/server/rooms/simulated_room.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using game::Phase;

struct DuelOnAServer : testing::Test {
    void SetUp() override {
        room.start({&ann, &bo});
        room.advance(6s);
    }

    SimulatedRoom room{"duel"};
    Visitor& ann = room.play("Ann");
    Visitor& bo = room.play("Bo");
};

TEST_F(DuelOnAServer, ComesBackPausedAndResumesWhenBothPlayersReturn) {
    room.crash();
    const Visitor& new_bo = room.come_back(bo);
    room.advance(20s);
    EXPECT_EQ(new_bo.phase(), Phase::paused);
    EXPECT_LE(ann.snapshot.tick - new_bo.welcome.tick, ticks_per_s);

    const Visitor& new_ann = room.come_back(ann);
    EXPECT_EQ(new_ann.welcome.seat, 0);
    EXPECT_EQ(new_ann.roster.host, new_ann.id);
    room.advance(4s);
    EXPECT_EQ(new_ann.phase(), Phase::playing);
}

TEST_F(DuelOnAServer, LosesNoPlayWhenItIsSuspended) {
    room.room->suspend(CloseCode::going_away, "shutting down");
    EXPECT_EQ(ann.closed, CloseCode::going_away);
    room.crash();
    const Visitor& back = room.come_back(ann);
    room.show();
    EXPECT_EQ(back.snapshot.scores, ann.snapshot.scores);
    EXPECT_NEAR(back.snapshot.balls.at(0).x, ann.snapshot.balls.at(0).x, 0.25);
}

TEST_F(DuelOnAServer, HasOneResultAndOneReplayAcrossACrash) {
    room.crash();
    const Visitor& new_ann = room.come_back(ann);
    const Visitor& new_bo = room.come_back(bo);
    room.play_to_the_end({&new_ann, &new_bo});
    room.crash();
    room.advance(1min);
    ASSERT_EQ(room.results.size(), 1U);

    auto replay = ReplayReader::open(room.replay).value();
    EXPECT_FALSE(replay.cut_off());
    EXPECT_EQ(replay.snapshot().scores, (std::vector{0, 0}));
    EXPECT_EQ(std::ssize(replay.marks()), new_ann.snapshot.scores[0] + new_ann.snapshot.scores[1]);
    ASSERT_TRUE(replay.seek(replay.frame_count()));
    EXPECT_EQ(replay.snapshot().phase, Phase::finished);
    EXPECT_EQ(replay.snapshot().scores, new_ann.snapshot.scores);
}

TEST_F(DuelOnAServer, HasNoWinnerIfNobodyReturns) {
    room.crash();
    room.advance(30s);
    EXPECT_EQ(room.results.at(0).outcome, game::Outcome::abandoned);
    EXPECT_TRUE(room.summary.empty);
}

TEST_F(DuelOnAServer, StartsAfreshFromACheckpointThatIsDamagedOrNewer) {
    auto newer = nlohmann::json::parse(room.checkpoint);
    newer["format"] = 2;
    auto bad_seat = nlohmann::json::parse(room.checkpoint);
    bad_seat["seats"][0]["seat"] = 2;
    for (const std::string& checkpoint : {room.checkpoint.substr(0, 99), newer.dump(), bad_seat.dump()}) {
        SimulatedRoom fresh("duel");
        EXPECT_FALSE(fresh.room->restore(checkpoint));
        EXPECT_EQ(fresh.play("Cy").welcome.seat, 0);
    }
}

TEST(Checkpoints, AnEndlessGameEndsWithAWholeReplayWhenItsLastPlayerLeaves) {
    SimulatedRoom room("rally");
    const Visitor& ann = room.play("Ann");
    room.start({&ann});
    room.leave(ann);
    EXPECT_EQ(room.results.at(0).players.at(0).name, "Ann");
    EXPECT_FALSE(ReplayReader::open(room.replay).value().cut_off());
}

TEST(Checkpoints, BotsAndSettingsComeBack) {
    SimulatedRoom room({.arena = built_in("duel"), .bots = 1, .bot_level = game::BotLevel::hard});
    const Visitor& ann = room.play("Ann");
    room.start({&ann});
    room.send(ann, ChangeSettings{.chat = false});
    room.crash();
    const Roster roster = room.come_back(ann).roster;
    EXPECT_EQ(roster.players,
              (std::vector<RosterPlayer>{{.id = 3, .name = "Ann", .seat = 0, .ready = true},
                                         {.id = 2, .name = "Bot, hard", .seat = 1, .ready = true, .bot = true}}));
    EXPECT_FALSE(roster.settings.chat);
}

TEST(Checkpoints, APlazaWhoseTickPassesThirtyTwoBitsStreamsAsANewOneDoes) {
    constexpr Tick near_the_wrap = (Tick{1} << 32) - 10;
    SimulatedRoom old("plaza");
    SimulatedRoom fresh("plaza");
    ASSERT_TRUE(old.room->restore(nlohmann::json{{"format", 1}, {"seed", 1}, {"tick", near_the_wrap}}.dump()));
    const Visitor& ann = old.watch("Ann");
    const Visitor& bo = fresh.watch("Bo");
    old.advance(1s);
    fresh.advance(1s);
    EXPECT_EQ(ann.snapshot.tick, near_the_wrap + 60);
    EXPECT_EQ(ann.snapshot.balls, bo.snapshot.balls);
}

TEST(Checkpoints, Format1Opens) {
    SimulatedRoom room("duel");
    std::getline(std::ifstream("tests/server/rooms/checkpoint-1.json"), room.checkpoint);
    room.crash();
    const Visitor& watcher = room.watch("Cy");
    room.show();
    EXPECT_EQ(watcher.phase(), Phase::paused);
    EXPECT_EQ(watcher.roster.players.at(1).name, "Bo");
    EXPECT_EQ(watcher.snapshot.scores, (std::vector{2, 0}));
}

}  // namespace
}  // namespace carom::server
