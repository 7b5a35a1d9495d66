#include <gmock/gmock.h>

#include "tests/protocol/equality.hpp"
#include "tests/server/rooms/simulated_room.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using game::Phase;

TEST(Hosting, BelongsToTheFirstToJoinUntilTheHostKeyComesAndThenPassesOn) {
    SimulatedRoom room("duel");
    const Visitor& watcher = room.watch("Watcher");
    const Visitor& ann = room.play("Ann");
    EXPECT_EQ(ann.roster.host, watcher.id);
    EXPECT_EQ(room.send(ann, Restart{}), ErrorCode::forbidden);

    const Visitor& owner = room.join({.name = "Owner"}, {.has_host_key = true});
    EXPECT_EQ(room.send(watcher, Restart{}), ErrorCode::forbidden);
    room.drop(owner);
    const Visitor& back = room.come_back(owner);
    EXPECT_EQ(room.send(back, Restart{}), accepted);

    room.leave(back);
    EXPECT_EQ(room.send(ann, Restart{}), accepted);
}

TEST(Hosting, NobodyHostsWhereStrangersMeet) {
    SimulatedRoom room({.arena = built_in("plaza"), .has_host = false});
    EXPECT_EQ(room.send(room.watch("Ann"), Restart{}), ErrorCode::forbidden);
}

TEST(Hosting, RestartEndsTheGameAndDrawsANewSeed) {
    SimulatedRoom duel("duel");
    const Visitor& ann = duel.play("Ann");
    duel.start({&ann, &duel.play("Bo")});
    duel.send(ann, Restart{});
    duel.show();
    EXPECT_EQ(ann.phase(), Phase::waiting);
    EXPECT_EQ(duel.results.at(0).outcome, game::Outcome::abandoned);

    SimulatedRoom scene("multiball");
    const Visitor& bo = scene.watch("Bo");
    scene.show();
    const double radius = bo.snapshot.balls.at(0).radius;
    scene.send(bo, Restart{});
    scene.show();
    EXPECT_NE(bo.snapshot.balls.at(0).radius, radius);
    EXPECT_EQ(bo.snapshot.tick, 8);
}

TEST(Hosting, TheArenaChangesOnlyBetweenGamesAndThoseWhoLoseASeatQueue) {
    SimulatedRoom room("quad");
    const Visitor& ann = room.play("Ann");
    const Visitor& bo = room.play("Bo");
    const Visitor& cy = room.play("Cy");
    EXPECT_EQ(room.room->change_arena(bo.id, built_in("duel"))->code, ErrorCode::forbidden);
    EXPECT_EQ(room.room->change_arena(ann.id, built_in("duel")), std::nullopt);
    EXPECT_THAT(bo.welcome.arena_json, testing::HasSubstr(R"("duel")"));
    EXPECT_EQ(cy.welcome.seat, std::nullopt);
    EXPECT_EQ(cy.roster.queue.at(0).name, "Cy");
    EXPECT_EQ(room.summary.seats, 2);

    room.start({&ann, &bo});
    EXPECT_EQ(room.send(ann, SetArena{{.name = "quad"}}), ErrorCode::forbidden);
}

TEST(Hosting, TheHostCanKickMuteAndTurnOffChatAndFlinging) {
    SimulatedRoom room("plaza");
    const Visitor& host = room.watch("Host");
    const Visitor& bo = room.watch("Bo");
    EXPECT_EQ(room.send(bo, Kick{host.id}), ErrorCode::forbidden);
    EXPECT_EQ(room.send(host, Kick{99}), ErrorCode::not_found);

    room.send(host, Mute{bo.id, true});
    EXPECT_EQ(room.send(bo, Chat{"hi"}), ErrorCode::forbidden);
    EXPECT_EQ(room.send(host, Chat{"hi"}), accepted);
    room.send(host, ChangeSettings{.chat = false, .spawn = false});
    EXPECT_EQ(room.send(host, Chat{"hi"}), ErrorCode::forbidden);
    EXPECT_EQ(room.send(bo, Spawn{}), ErrorCode::forbidden);

    room.send(host, Kick{bo.id});
    EXPECT_EQ(bo.error->code, ErrorCode::kicked);
    EXPECT_EQ(bo.closed, CloseCode::refused);
    EXPECT_EQ(room.summary.spectators, 1);
}

TEST(Queueing, TheFirstInLineGetsTheNextFreeSeat) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    room.play("Bo");
    const Visitor& cy = room.watch("Cy");
    const Visitor& di = room.watch("Di");
    room.send(di, Queue{true});
    room.send(cy, Queue{true});
    room.show();
    EXPECT_EQ(di.welcome.seat, std::nullopt);

    room.send(ann, Stand{});
    room.show();
    EXPECT_EQ(ann.welcome.seat, std::nullopt);
    EXPECT_EQ(di.welcome.seat, 0);
    EXPECT_EQ(cy.roster.queue, (std::vector<QueuedWatcher>{{cy.id, "Cy"}}));
}

TEST(Queueing, WhereTheWinnerStaysTheLoserGoesToTheBackOfTheLine) {
    SimulatedRoom room({.arena = short_duel(), .winner_stays = true});
    const std::array players{&room.play("Ann"), &room.play("Bo")};
    const Visitor& cy = room.watch("Cy");
    room.send(cy, Queue{true});
    room.start({players[0], players[1]});
    room.play_to_the_end({players[0], players[1]});
    const int winner = cy.snapshot.winner.value();
    const Visitor& loser = *players.at(1 - winner);

    // Not even a quick rematch keeps the loser in the seat.
    room.send(*players[0], Ready{});
    room.send(*players[1], Ready{});
    room.show();
    EXPECT_EQ(players.at(winner)->welcome.seat, winner);
    EXPECT_EQ(cy.welcome.seat, 1 - winner);
    EXPECT_EQ(cy.roster.queue.at(0).id, loser.id);
    EXPECT_EQ(cy.phase(), Phase::waiting);
}

TEST(Idling, APlayerWhoHoldsOthersUpIsWarnedAndThenWatches) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.play("Ann");
    const Visitor& bo = room.play("Bo");
    room.advance(5min);
    room.send(ann, Ready{});
    room.advance(90s - Ticks{1});
    EXPECT_TRUE(bo.notices.empty());
    room.advance(30s);
    EXPECT_EQ(bo.notices, std::vector{NoticeCode::idle_warning});
    EXPECT_EQ(bo.welcome.seat, 1);

    room.advance(Ticks{1});
    EXPECT_EQ(bo.notices.back(), NoticeCode::moved_to_spectators);
    EXPECT_EQ(bo.welcome.seat, std::nullopt);
    EXPECT_TRUE(ann.notices.empty());
}

TEST(Idling, MovingKeepsTheSeat) {
    SimulatedRoom room("rally");
    const Visitor& ann = room.play("Ann");
    room.start({&ann});
    for (int minute = 0; minute < 4; ++minute) {
        room.send(ann, Input{game::rail_command(game::Command::Kind::target, 100.0 + minute)});
        room.advance(1min);
    }
    EXPECT_TRUE(ann.notices.empty());
    room.advance(1min + Ticks{1});
    EXPECT_EQ(ann.welcome.seat, std::nullopt);
    room.show();
    EXPECT_EQ(room.results.size(), 1U);
}

TEST(Campaigns, AMajoritySkipsALevelAndEveryoneIsWelcomedToTheNext) {
    const auto level = [](std::string_view name) { return built_in(name).playlist->levels[0]; };
    const arena::Playlist campaign{"two", {level("breakout"), level("bricks")}};
    SimulatedRoom room({.arena = {std::make_shared<arena::Playlist>(campaign)}});
    const Visitor& ann = room.play("Ann");
    const Visitor& bo = room.play("Bo");
    room.start({&ann, &bo});

    room.send(ann, Skip{});
    room.show();
    EXPECT_EQ(bo.roster.level, (LevelStatus{.number = 1, .count = 2, .skip_votes = 1, .skip_needed = 2}));
    room.send(bo, Skip{});
    room.show();
    EXPECT_EQ(bo.roster.level, (LevelStatus{.number = 2, .count = 2, .skip_votes = 0, .skip_needed = 2}));
    EXPECT_EQ(bo.welcomes, 2);
    EXPECT_EQ(bo.snapshot.bricks.size(), 32U);
}

}  // namespace
}  // namespace carom::server
