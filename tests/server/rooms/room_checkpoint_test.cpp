#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/protocol/equality.hpp"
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

TEST_F(DuelOnAServer, KeepsACheckpointThatIsDamagedOrNewerAndSaysSo) {
    auto newer = nlohmann::json::parse(room.checkpoint);
    newer["format"] = 3;
    auto bad_seat = nlohmann::json::parse(room.checkpoint);
    bad_seat["seats"][0]["seat"] = 2;
    for (const std::string& checkpoint : {room.checkpoint.substr(0, 99), newer.dump(), bad_seat.dump()}) {
        SimulatedRoom other("duel");
        EXPECT_FALSE(other.room->restore(checkpoint));
        EXPECT_THAT(other.come_back(ann).error->message, testing::HasSubstr("is kept"));
        other.room->suspend(CloseCode::going_away, "");
        EXPECT_EQ(other.saves, 0);
    }
}

TEST_F(DuelOnAServer, PlaysOnOrIsKeptWhicheverKeyIsMissing) {
    const auto whole = nlohmann::json::parse(room.checkpoint);
    const auto without = [&](const std::string& path) {
        return whole.patch(nlohmann::json::array({{{"op", "remove"}, {"path", path}}})).dump();
    };
    std::vector<std::string> paths{"/seats", "/game", "/match", "/match/lineup"};
    const auto flattened = whole.flatten();
    for (const auto& [path, value] : flattened.items()) {
        if (!path.starts_with("/game/")) paths.push_back(path);
    }
    std::vector<std::string> kept;
    for (const std::string& path : paths) {
        SimulatedRoom other("duel");
        if (!other.restore(without(path))) kept.push_back(path);
        other.come_back(ann);
        other.advance(31s);
    }
    EXPECT_THAT(kept, testing::UnorderedElementsAre("/seats", "/game", "/seats/1/seat", "/match/lineup/1/seat"));
}

TEST(Checkpoints, AnEndlessGameEndsWithAWholeReplayWhenItsLastPlayerLeaves) {
    SimulatedRoom room("rally");
    const Visitor& ann = room.play("Ann");
    room.start({&ann});
    room.leave(ann);
    EXPECT_EQ(room.results.at(0).placings.at(0).person.name, "Ann");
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
              (std::vector<RosterPlayer>{{.id = 2, .name = "Ann", .seat = 0, .ready = true},
                                         {.id = 1, .name = "Bot, hard", .seat = 1, .ready = true, .bot = true}}));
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
    EXPECT_EQ(watcher.roster.host, watcher.roster.players.at(0).id);
    room.advance(30s);
    EXPECT_EQ(room.results.at(0).id, "8w_92BnlT9gPTc0upBxpuLUT");
    EXPECT_EQ(room.results.at(0).placings.at(0).score, 2);
}

TEST(Checkpoints, Format1KeepsItsMutesAndPauses) {
    auto saved = nlohmann::json::parse(std::ifstream("tests/server/rooms/checkpoint-1.json"));
    saved["muted_seats"] = {1};
    saved["seats"][1]["pauses_left"] = 1;
    SimulatedRoom room("duel");
    room.checkpoint = saved.dump();
    room.crash();
    const Roster roster = room.watch("Cy").roster;
    EXPECT_FALSE(roster.players.at(0).muted);
    EXPECT_TRUE(roster.players.at(1).muted);
    EXPECT_EQ(roster.players.at(1).pauses_left, 1);
}

}  // namespace
}  // namespace carom::server
