#include <gmock/gmock.h>

#include "tests/protocol/equality.hpp"
#include "tests/server/rooms/simulated_room.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using game::Phase;

Input target(double y, Tick tick = 0) { return {game::rail_command(game::Command::Kind::target, y), tick}; }

TEST(Joining, PlayersTakeTheLowestFreeSeatUntilThereIsNone) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    EXPECT_EQ(ann.welcome.seat, 0);
    EXPECT_EQ(room.play("Bo").welcome.seat, 1);
    EXPECT_EQ(room.play("Cy").error->code, ErrorCode::room_full);
    EXPECT_EQ(room.watch("Cy").welcome.seat, std::nullopt);

    room.leave(ann);
    EXPECT_EQ(room.play("Di").welcome.seat, 0);
    EXPECT_EQ(room.summary.players, 2);
    EXPECT_EQ(room.summary.spectators, 1);
}

TEST(Joining, AWrongPasswordABlankNameAndOneSpectatorTooManyAreRefused) {
    SimulatedRoom room({.arena = built_in("duel"), .max_spectators = 1});
    EXPECT_EQ(room.join({.name = "Ann"}, {.password_ok = false}).error->code, ErrorCode::bad_password);
    EXPECT_EQ(room.play("\u3164").error->code, ErrorCode::bad_name);
    EXPECT_FALSE(room.watch("Bo").error);
    EXPECT_EQ(room.watch("Cy").error->code, ErrorCode::room_full);
}

TEST(Joining, ANameThatLooksLikeAnotherGetsANumber) {
    SimulatedRoom room("quad");
    room.play("Ann");
    room.play("A\u200Bnn");
    room.play("\u0410nn");
    const Roster roster = room.play("Anna").roster;
    EXPECT_EQ(roster.players[1].name, "Ann (2)");
    EXPECT_EQ(roster.players[2].name, "\u0410nn (3)");
    EXPECT_EQ(roster.players[3].name, "Anna");
}

TEST(Joining, ACooperativeGameTakesLatecomersAndAVersusGameDoesNot) {
    SimulatedRoom together("breakout");
    together.start({&together.play("Ann")});
    EXPECT_EQ(together.play("Bo").welcome.seat, 1);

    SimulatedRoom against("quad");
    against.start({&against.play("Ann"), &against.play("Bo")});
    EXPECT_EQ(against.play("Cy").error->code, ErrorCode::room_full);
}

TEST(Starting, TheCountdownWaitsForEveryPlayerAndTakesThreeSeconds) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    room.send(ann, Ready{});
    room.advance(5s);
    const Visitor& bo = room.play("Bo");
    room.advance(5s);
    EXPECT_EQ(ann.phase(), Phase::waiting);

    room.send(bo, Ready{});
    room.advance(3s - Ticks{2});
    EXPECT_EQ(ann.phase(), Phase::countdown);
    room.show();
    EXPECT_EQ(ann.phase(), Phase::playing);
}

TEST(Starting, BotsTakeTheHighestSeatsAndAreReady) {
    SimulatedRoom room({.arena = built_in("quad"), .bots = 2});
    const Visitor& ann = room.play("Ann");
    ASSERT_EQ(ann.roster.players.size(), 3U);
    EXPECT_EQ(ann.roster.players[1].seat, 2);
    EXPECT_TRUE(ann.roster.players[2].bot);
    room.show();
    EXPECT_EQ(ann.phase(), Phase::waiting);
    room.start({&ann});
}

TEST(Starting, BotsAlonePlayAgainAndAgainForASpectator) {
    SimulatedRoom room({.arena = short_duel(), .bots = 2, .bot_level = game::BotLevel::easy});
    room.watch("Ann");
    for (int minute = 0; minute < 30 && room.results.size() < 2; ++minute) room.advance(1min);
    EXPECT_GE(room.results.size(), 2U);
}

TEST(Finishing, AResultIsSavedOnceAndARematchNeedsBothPlayers) {
    SimulatedRoom room({.arena = short_duel()});
    const Visitor& ann = room.play("Ann");
    const Visitor& bo = room.play("Bo");
    room.start({&ann, &bo});
    room.play_to_the_end({&ann, &bo});

    room.send(ann, Ready{});
    room.advance(10s);
    EXPECT_EQ(ann.phase(), Phase::finished);
    ASSERT_EQ(room.results.size(), 1U);
    const MatchResult result = room.results[0];
    EXPECT_TRUE(result.placings.at(ann.snapshot.winner.value()).won);
    EXPECT_EQ(result.placings.at(0).score, ann.snapshot.scores[0]);
    EXPECT_EQ(result.placings.at(1).score, ann.snapshot.scores[1]);

    room.start({&bo});
    EXPECT_EQ(ann.snapshot.scores, (std::vector{0, 0}));
}

TEST(Inputs, AnEarlyOneWaitsForItsTick) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    room.show();
    const double start_y = ann.paddle_centre_y(0);

    EXPECT_EQ(room.send(ann, target(0, room.room->current_tick() + 60)), accepted);
    room.advance(Ticks{58});
    EXPECT_EQ(ann.paddle_centre_y(0), start_y);
    room.advance(Ticks{2});
    EXPECT_LT(ann.paddle_centre_y(0), start_y);
}

TEST(Inputs, OneTooFarAheadIsRefusedAndQueuesNothing) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    room.show();
    const double start_y = ann.paddle_centre_y(0);
    EXPECT_EQ(room.send(ann, target(0, room.room->current_tick() + 61)), ErrorCode::bad_message);
    room.advance(3s);
    EXPECT_EQ(ann.paddle_centre_y(0), start_y);
}

TEST(Inputs, ALateOneActsAtOnceAndThePongSaysHowLate) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    room.advance(1s);
    const double start_y = ann.paddle_centre_y(0);
    room.send(ann, target(0, 65));
    room.send(ann, target(450, 57));
    room.advance(Ticks{2});
    EXPECT_GT(ann.paddle_centre_y(0), start_y);

    room.send(ann, Ping{7});
    EXPECT_EQ(ann.pong, (Pong{.id = 7, .tick = 62, .lead = -3}));
    room.send(ann, Ping{8});
    EXPECT_EQ(ann.pong.lead, std::nullopt);
}

TEST(Inputs, SpectatorsHaveNone) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.watch("Ann");
    EXPECT_EQ(room.send(ann, target(0)), ErrorCode::forbidden);
    EXPECT_EQ(room.send(ann, Ready{}), ErrorCode::forbidden);
    EXPECT_EQ(room.send(ann, Join{.name = "Ann"}), ErrorCode::bad_message);
}

TEST(Snapshots, WatchersShareOneFrameForEachEncoding) {
    SimulatedRoom room("plaza");
    const std::array watchers{&room.watch("A"), &room.watch("B"), &room.watch("C", Encoding::json),
                              &room.watch("D", Encoding::json)};
    room.show();
    EXPECT_EQ(watchers[0]->last_frame, watchers[1]->last_frame);
    EXPECT_EQ(watchers[2]->last_frame, watchers[3]->last_frame);
    EXPECT_EQ(watchers[0]->snapshot.tick, watchers[2]->snapshot.tick);
}

TEST(Snapshots, AStalledReaderIsSentNothingAndThenTheCurrentState) {
    SimulatedRoom room("plaza");
    const Visitor& exact = room.watch("Exact", Encoding::json);
    Visitor& slow = room.watch("Slow");
    room.show();
    slow.stalled = true;
    const int frames = slow.frames;
    room.advance(2s);
    room.send(room.watch("Latecomer"), Chat{"hello"});
    room.show();
    EXPECT_EQ(slow.frames, frames);

    slow.stalled = false;
    room.advance(Ticks{2});
    EXPECT_EQ(slow.roster.spectators, 3);
    ASSERT_EQ(slow.snapshot.tick, exact.snapshot.tick);
    for (std::size_t i = 0; i < exact.snapshot.balls.size(); ++i) {
        EXPECT_NEAR(slow.snapshot.balls.at(i).x, exact.snapshot.balls[i].x, 0.25);
    }
}

TEST(Snapshots, AnEmptyRoomNeedsNoTicks) {
    SimulatedRoom room({.arena = built_in("plaza"), .has_host = false});
    EXPECT_FALSE(room.room->needs_ticks());
    const Visitor& ann = room.watch("Ann");
    EXPECT_TRUE(room.room->needs_ticks());
    room.drop(ann);
    EXPECT_FALSE(room.room->needs_ticks());
    EXPECT_TRUE(room.summary.empty);
    EXPECT_EQ(room.saves, 0);
}

TEST(Chat, ReachesEveryoneAtALimitedRate) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    const Visitor& bo = room.watch("Bo");
    for (int line = 0; line < 10; ++line) EXPECT_EQ(room.send(ann, Chat{"<b>%s</b>\u202E"}), accepted);
    EXPECT_EQ(room.send(ann, Chat{"more"}), ErrorCode::rate_limited);
    room.advance(Ticks{30});
    EXPECT_EQ(room.send(ann, Chat{"more"}), accepted);
    EXPECT_EQ(room.send(bo, Chat{std::string(501, 'a')}), ErrorCode::too_large);
    EXPECT_EQ(bo.chat.size(), 11U);
    EXPECT_EQ(bo.chat[0], (ChatLine{ann.id, "Ann", "<b>%s</b>"}));
}

TEST(Spawning, WorksOnlyWhereTheArenaAllowsItAndAtItsRate) {
    const Spawn fling{game::Fling{800, 450, 100, 0}};
    SimulatedRoom duel("duel");
    EXPECT_EQ(duel.send(duel.play("Ann"), fling), ErrorCode::forbidden);

    SimulatedRoom plaza("plaza");
    const Visitor& ann = plaza.watch("Ann");
    std::size_t added = 0;
    while (added < 100 && plaza.send(ann, fling) == accepted) ++added;
    EXPECT_EQ(plaza.send(ann, fling), ErrorCode::rate_limited);
    plaza.show();
    EXPECT_GT(added, 1U);
    EXPECT_EQ(ann.snapshot.balls.size(), 200 + added);
}

}  // namespace
}  // namespace carom::server
