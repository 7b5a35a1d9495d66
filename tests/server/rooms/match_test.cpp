#include <gmock/gmock.h>

#include <cmath>

#include "server/rooms/moderation.hpp"
#include "tests/server/rooms/simulated_room.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using game::Phase;
using testing::Contains;
using testing::ElementsAre;

std::vector<std::tuple<std::string, int, bool>> scores_in(const MatchResult& result) {
    std::vector<std::tuple<std::string, int, bool>> scores;
    for (const Placing& placing : result.placings)
        scores.emplace_back(placing.person.name, placing.score, placing.left);
    return scores;
}

// Follows the ball until the seat has at least these points, and returns how many it has.
int earn(SimulatedRoom& room, const Visitor& player, int points) {
    const auto score = [&] { return player.snapshot.scores.at(static_cast<std::size_t>(*player.welcome.seat)); };
    room.show();
    for (int step = 0; step < 5000 && score() < points; ++step) {
        room.send(player, Input{game::rail_command(game::Command::Kind::target, player.snapshot.balls.at(0).x)});
        room.advance(Ticks{ticks_per_snapshot});
    }
    EXPECT_GE(score(), points);
    return score();
}

struct SharedBricks : testing::Test {
    void SetUp() override { room.start({&ann, &bo}); }

    SimulatedRoom room{"bricks"};
    Visitor& ann = room.open({"Ann"});
    Visitor& bo = room.open({"Bo"});
};

TEST_F(SharedBricks, ALeaverAndTheNewcomerInTheirSeatEachKeepTheirOwnPoints) {
    const int anns = earn(room, ann, 3);
    room.leave(ann);
    const Visitor& cy = room.open({"Cy"});
    ASSERT_EQ(cy.welcome.seat, 0);
    room.show();
    EXPECT_EQ(cy.snapshot.scores.at(0), 0);

    const int cys = earn(room, cy, 2);
    const int bos = bo.snapshot.scores.at(1);
    room.room->suspend(CloseCode::going_away, "");
    room.crash();
    room.advance(30s);
    EXPECT_THAT(scores_in(room.results.at(0)),
                ElementsAre(std::tuple{"Ann", anns, true}, std::tuple{"Cy", cys, false}, std::tuple{"Bo", bos, false}));
}

TEST_F(SharedBricks, SomeoneWhoLeavesAndSitsDownAgainIsRecordedOnceWithAllTheirPoints) {
    const int first = earn(room, ann, 2);
    room.leave(ann);
    const int second = earn(room, room.open({"Ann"}), 1);
    room.send(bo, Restart{});
    ASSERT_EQ(room.results.at(0).placings.size(), 2U);
    EXPECT_EQ(scores_in(room.results[0])[0], std::tuple("Ann", first + second, false));
}

TEST_F(SharedBricks, TheLineupHasALimitAndKeepsThoseWhoBeganTheGame) {
    room.leave(ann);
    for (int visitor = 0; visitor < 100; ++visitor) room.leave(room.open({"Guest " + std::to_string(visitor)}));
    room.send(bo, Restart{});
    EXPECT_EQ(room.results.at(0).placings.size(), longest_lineup);
    EXPECT_EQ(room.results[0].placings.front().person.name, "Ann");
}

struct RatedDuel : testing::Test {
    void SetUp() override { room.start({&ann, &bo}); }

    SimulatedRoom room{"duel"};
    Visitor& ann = room.open({"Ann"});
    Visitor& bo = room.open({"Bo"});
};

TEST_F(RatedDuel, TheHostCannotEndItOnceAPointIsScored) {
    room.play_a_point({&ann, &bo});
    EXPECT_EQ(room.send(ann, Restart{}), ErrorCode::forbidden);
    EXPECT_EQ(room.send(ann, Kick{bo.id}), ErrorCode::forbidden);
    EXPECT_TRUE(room.room->state().door.state().sanctions.empty());

    const Visitor& second_tab = room.join({.name = "Ann", .role = Role::spectator}, {.has_host_key = true});
    EXPECT_EQ(room.send(second_tab, Restart{}), ErrorCode::forbidden);
    EXPECT_EQ(room.summary.phase, Phase::playing);
}

TEST_F(RatedDuel, APasswordSetInMidGameHidesItButDoesNotSpareTheLoser) {
    room.play_a_point({&ann, &bo});
    ASSERT_EQ(room.room->change_password(ann.id, RoomPassword{"hash", "pass"}), std::nullopt);
    room.leave(ann);
    room.show();
    EXPECT_EQ(room.results.at(0).ranking, Ranking::rating);
    EXPECT_EQ(room.results[0].pass, "pass");
}

TEST_F(RatedDuel, AKickBeforeTheFirstPointWinsNoRating) {
    EXPECT_EQ(room.send(ann, Kick{bo.id}), std::nullopt);
    room.show();
    EXPECT_EQ(room.results.at(0).ranking, Ranking::none);
}

TEST_F(RatedDuel, AnAdministratorsKickMovesNoRating) {
    room.play_a_point({&ann, &bo});
    EXPECT_EQ(room.room->moderate([&](RoomState& state) { return kick(state, bo.id, Moderator::administrator); }),
              std::nullopt);
    room.show();
    EXPECT_EQ(room.results.at(0).ranking, Ranking::none);
}

TEST_F(RatedDuel, RosterResultAndReplayAllSayWhoLeft) {
    room.play_a_point({&ann, &bo});
    const std::vector<int> scores = bo.snapshot.scores;
    room.send(ann, Stand{});
    room.show();
    const std::vector<Participant> lineup{{.seat = 0, .name = "Ann", .left = true, .score = scores[0]},
                                          {.seat = 1, .name = "Bo", .score = scores[1]}};
    EXPECT_EQ(bo.roster.lineup, lineup);
    EXPECT_THAT(ann.notices, Contains(NoticeCode::forfeited));
    EXPECT_THAT(scores_in(room.results.at(0)),
                ElementsAre(std::tuple{"Ann", scores[0], true}, std::tuple{"Bo", scores[1], false}));

    auto replay = ReplayReader::open(room.replay).value();
    EXPECT_FALSE(replay.players().at(0).left);
    ASSERT_TRUE(replay.seek(replay.frame_count()));
    EXPECT_EQ(replay.players().at(0), lineup[0]);

    room.leave(bo);
    room.show();
    EXPECT_EQ(ann.roster.lineup, lineup);
}

TEST_F(RatedDuel, SomeoneWhoComesBackTooLateIsToldOfTheirLossOnce) {
    room.drop(bo);
    room.advance(31s);
    const Visitor& back = room.open({"Bo"});
    EXPECT_THAT(back.notices, ElementsAre(NoticeCode::forfeited));
    room.leave(back);
    EXPECT_TRUE(room.open({"Bo"}).notices.empty());
}

TEST(Results, AGameThatIsNotRatedCanBeRestartedAndEveryoneIsTold) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.open({"Ann"});
    const Visitor& guest = room.join({.name = "Guest 7", .guest = true}, {.key_hash = "guest"});
    room.start({&ann, &guest});
    room.play_a_point({&ann, &guest});
    EXPECT_EQ(room.send(ann, Restart{}), std::nullopt);
    EXPECT_THAT(guest.notices, ElementsAre(NoticeCode::abandoned));
    EXPECT_EQ(room.results.at(0).outcome, game::Outcome::abandoned);
}

TEST(Results, AGameBehindAPasswordStaysPrivateIfThePasswordIsRemoved) {
    SimulatedRoom room({.arena = built_in("duel"), .password = RoomPassword{"hash", "pass"}});
    const Visitor& ann = room.open({"Ann"});
    const Visitor& bo = room.open({"Bo"});
    EXPECT_EQ(bo.roster.pass, "pass");
    room.start({&ann, &bo});
    ASSERT_EQ(room.room->change_password(ann.id, std::nullopt), std::nullopt);
    room.leave(bo);
    room.show();
    EXPECT_EQ(room.results.at(0).pass, "pass");
    EXPECT_TRUE(room.results[0].unlisted);
    EXPECT_EQ(room.results[0].ranking, Ranking::none);
}

TEST(Results, OnlyTheServersOwnArenasPlayedWithoutBotsAreRanked) {
    const auto ranking_of = [](const char* arena, ArenaSource source, int bots) {
        SimulatedRoom room({.arena = {built_in(arena).playlist, source}, .bots = bots});
        const Visitor& ann = room.open({"Ann"});
        room.start({&ann, bots == 0 ? &room.open({"Bo"}) : &ann});
        room.send(ann, Restart{});
        return room.results.at(0).ranking;
    };
    EXPECT_EQ(ranking_of("duel", ArenaSource::built_in, 0), Ranking::rating);
    EXPECT_EQ(ranking_of("duel", ArenaSource::built_in, 1), Ranking::none);
    EXPECT_EQ(ranking_of("duel", ArenaSource::folder, 0), Ranking::none);
    EXPECT_EQ(ranking_of("bricks", ArenaSource::folder, 0), Ranking::high_score);
    EXPECT_EQ(ranking_of("bricks", ArenaSource::folder, 1), Ranking::none);
    EXPECT_EQ(ranking_of("bricks", ArenaSource::request, 0), Ranking::none);
}

TEST(Results, ARoomKeepsItsOwnStandingsThroughARestart) {
    SimulatedRoom room("duel");
    const Visitor& ann = room.open({"Ann"});
    for (const char* name : {"Bo", "Cy", "Bo"}) {
        const Visitor& challenger = room.open({name});
        room.start({&ann, &challenger});
        EXPECT_EQ(ann.roster.match, std::nullopt);
        room.leave(challenger);
        room.show();
        EXPECT_EQ(ann.roster.match, room.results.back().id);
    }
    room.crash();
    EXPECT_THAT(room.watch("Wall").roster.standings,
                ElementsAre(RosterStanding{"Ann", 3, 3}, RosterStanding{"Cy", 0, 1}, RosterStanding{"Bo", 0, 2}));
}

TEST(Results, TheNumberAfterANameIsOnlyShown) {
    SimulatedRoom room("duel");
    const Visitor& first = room.open({"Ann"});
    const Visitor& second = room.open({.name = "Ann", .key = "another"});
    room.start({&first, &second});
    room.advance(2s);
    room.crash();
    EXPECT_EQ(room.come_back(second).roster.lineup.at(1).name, "Ann (2)");
    room.advance(31s);
    EXPECT_EQ(room.results.at(0).placings.at(1).person.name, "Ann");
}

TEST(Results, AWelcomeNamesTheCampaignAndNotItsLevel) {
    const arena::Playlist campaign{"tour", {built_in("bricks").playlist->levels[0]}};
    SimulatedRoom room({.arena = {std::make_shared<arena::Playlist>(campaign), ArenaSource::folder}});
    EXPECT_EQ(room.play("Ann").welcome.arena_name, "tour");
    EXPECT_EQ(SimulatedRoom({.arena = short_duel()}).play("Ann").welcome.arena_name, std::nullopt);
}

TEST(Statistics, CoverTheWholeGameForSomeoneWhoCameBackAfterACrash) {
    SimulatedRoom room{"duel"};
    const Visitor& ann = room.open({"Ann"});
    const Visitor& bo = room.open({"Bo"});
    room.start({&ann, &bo});
    for (int returns = 0; returns < 5; room.advance(Ticks{ticks_per_snapshot})) {
        ASSERT_THAT(ann.snapshot.scores, ElementsAre(0, 0));
        returns +=
            static_cast<int>(std::ranges::count(ann.snapshot.events, game::EventKind::returned, &game::Event::kind));
        for (const Visitor* player : {&ann, &bo}) {
            room.send(*player, Input{game::rail_command(game::Command::Kind::target, ann.snapshot.balls.at(0).y)});
        }
    }
    EXPECT_FALSE(ann.roster.statistics);
    room.room->suspend(CloseCode::going_away, "");
    room.crash();
    const Visitor& back = room.open({"Ann"});
    room.leave(room.open({"Bo"}));
    room.advance(1s);

    const Statistics statistics = back.roster.statistics.value();
    const auto returns = [](const char* name, int count) { return testing::FieldsAre(name, count, 0, 0); };
    EXPECT_THAT(statistics.players, ElementsAre(returns("Ann", 3), returns("Bo", 2)));
    EXPECT_EQ(statistics.longest_rally, 5);
    EXPECT_NEAR(statistics.top_speed_px_per_s, std::hypot(330, 150) * std::pow(1.05, 5), 1);
}

TEST(Statistics, HoldTheLastGoalAndStartAfreshInARematch) {
    SimulatedRoom room{RoomSpec{.arena = short_duel()}};
    const Visitor& ann = room.open({"Ann"});
    const Visitor& bo = room.open({"Bo"});
    for (int game = 0; game < 2; ++game) {
        room.start({&ann, &bo});
        EXPECT_FALSE(ann.roster.statistics);
        room.play_to_the_end({&ann, &bo});
        EXPECT_EQ(ann.roster.statistics.value().players.at(ann.snapshot.winner.value()).goals, 1);
    }
}

TEST(AForgottenSeat, GoesToItsPlayerByTheirKey) {
    SimulatedRoom room{"duel"};
    room.open({"Ann"});
    const std::string saved = room.checkpoint;
    const Visitor& bo = room.open({"Bo"});
    ASSERT_TRUE(room.restore(saved));

    EXPECT_EQ(room.come_back(bo).error->code, ErrorCode::bad_token);
    EXPECT_EQ(room.join({.name = "Bo", .token = bo.welcome.token}, {.key_hash = "Bo"}).welcome.seat, 1);
}

}  // namespace
}  // namespace carom::server
