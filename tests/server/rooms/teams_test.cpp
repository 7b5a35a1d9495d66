#include <gmock/gmock.h>

#include <set>

#include "server/rooms/room_request.hpp"
#include "shared/arena/reader.hpp"
#include "tests/server/rooms/simulated_room.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using game::Phase;
using testing::UnorderedElementsAre;

std::vector<std::string> team_seen_by(SimulatedRoom& room, const Visitor& visitor, int team) {
    room.show();
    std::vector<std::string> names;
    for (const RosterPlayer& player : visitor.roster.players) {
        if (player.team == team) names.push_back(player.name);
    }
    return names;
}

TEST(Teams, APlayerJoinsTheSmallerTeamUnlessTheyAskForOne) {
    SimulatedRoom room("doubles");
    const Visitor& ann = room.join({.name = "Ann", .team = 1});
    room.join({.name = "Bo", .team = 1});
    EXPECT_EQ(room.join({.name = "Cy", .team = 1}).error->code, ErrorCode::room_full);
    EXPECT_EQ(room.join({.name = "Cy", .team = 2}).error->code, ErrorCode::bad_message);
    room.play("Cy");
    EXPECT_THAT(team_seen_by(room, ann, 1), UnorderedElementsAre("Ann", "Bo"));
    EXPECT_THAT(team_seen_by(room, ann, 0), UnorderedElementsAre("Cy"));
}

TEST(Teams, OnlyTheHostMovesOthersOrSwapsIntoAFullTeam) {
    SimulatedRoom room("doubles");
    const Visitor& ann = room.play("Ann");
    const Visitor& bo = room.play("Bo");
    const Visitor& cy = room.play("Cy");
    EXPECT_EQ(room.send(bo, ChangeTeam{0}), ErrorCode::room_full);
    EXPECT_EQ(room.send(bo, ChangeTeam{1, cy.id}), ErrorCode::forbidden);
    EXPECT_EQ(room.send(cy, ChangeTeam{1}), accepted);
    EXPECT_THAT(team_seen_by(room, ann, 1), UnorderedElementsAre("Bo", "Cy"));

    EXPECT_EQ(room.send(ann, ChangeTeam{1}), accepted);
    EXPECT_THAT(team_seen_by(room, ann, 0), UnorderedElementsAre("Cy"));
    EXPECT_EQ(*ann.welcome.seat % 2, 1);
    room.drop(cy);
    EXPECT_EQ(room.come_back(cy).welcome.seat, 0);
}

TEST(Teams, AGameNeedsAPlayerOnEachSideAndTheHostCanBalanceAndShuffle) {
    SimulatedRoom room("football");
    std::vector<const Visitor*> players;
    for (const char* name : {"Ann", "Bo", "Cy", "Di", "Ed"}) players.push_back(&room.join({.name = name, .team = 0}));
    for (const Visitor* player : players) room.send(*player, Ready{});
    room.advance(5s);
    const Visitor& ann = *players.front();
    EXPECT_EQ(ann.phase(), Phase::waiting);

    room.send(ann, ArrangeTeams{ArrangeTeams::How::balance});
    EXPECT_THAT(team_seen_by(room, ann, 1), UnorderedElementsAre("Di", "Ed"));
    std::set<std::vector<std::string>> draws;
    for (int shuffle = 0; shuffle < 10; ++shuffle) {
        room.send(ann, ArrangeTeams{ArrangeTeams::How::shuffle});
        EXPECT_EQ(draws.insert(team_seen_by(room, ann, 1)).first->size(), 2U);
    }
    EXPECT_GT(draws.size(), 2U);
}

TEST(Teams, AClientFromBeforeDiscsIsGivenAFormatThatItCallsNewer) {
    SimulatedRoom room("football");
    const std::string shown = room.watch("Ann").welcome.arena_json;
    EXPECT_THAT(shown, testing::StartsWith(R"({"format":2,)"));
    EXPECT_TRUE(arena::read_whole_arena(shown));
    EXPECT_THAT(room.watch("Script", Encoding::json).welcome.arena_json, testing::StartsWith(R"({"format":1,)"));
    EXPECT_THAT(SimulatedRoom("duel").watch("Ann").welcome.arena_json, testing::StartsWith(R"({"format":1,)"));
}

struct TeamGame : testing::Test {
    void SetUp() override { room.start({&ann, &bo, &cy, &di}); }

    SimulatedRoom room{{.arena = built_in("football"), .winner_stays = true}};
    Visitor& ann = room.open({"Ann"});
    Visitor& bo = room.open({"Bo"});
    Visitor& cy = room.open({"Cy"});
    Visitor& di = room.open({"Di"});
};

TEST_F(TeamGame, NobodyChangesSidesInMidGameEvenByLeaving) {
    EXPECT_EQ(room.send(bo, ChangeTeam{0}), ErrorCode::forbidden);
    room.leave(bo);
    EXPECT_EQ(*room.join({.name = "Bo", .team = 0}, {.key_hash = "Bo"}).welcome.seat % 2, 1);
}

TEST_F(TeamGame, GoesOnThroughACrashAndEndsWhenATeamHasLeft) {
    room.open({"Late"});
    room.advance(1s);
    room.crash();
    std::vector<const Visitor*> back;
    for (const char* name : {"Ann", "Bo", "Cy", "Di", "Late"}) back.push_back(&room.open({name}));
    room.advance(4s);
    EXPECT_EQ(back[0]->phase(), Phase::playing);
    EXPECT_EQ(back[0]->snapshot.discs.size(), 5U);

    room.leave(*back[1]);
    EXPECT_EQ(room.summary.phase, Phase::playing);
    room.leave(*back[3]);
    room.show();
    const MatchResult& result = room.results.at(0);
    EXPECT_EQ(result.winning_team, 0);
    EXPECT_EQ(result.ranking, Ranking::rating);
    for (const Placing& placing : result.placings) {
        EXPECT_EQ(placing.won, placing.team == 0);
        EXPECT_EQ(placing.joined_late, placing.person.name == "Late");
    }
}

TEST(Teams, WhereTheWinnersStayTheLosersMakeWayForTheQueue) {
    SimulatedRoom room({.arena = with_rules(built_in("doubles"), {.points_to_win = 1}), .winner_stays = true});
    const std::array players{&room.play("Ann"), &room.play("Bo"), &room.play("Cy"), &room.play("Di")};
    const std::array queuers{&room.watch("Ed"), &room.watch("Flo")};
    for (const Visitor* queuer : queuers) room.send(*queuer, Queue{true});
    room.start({players[0], players[1], players[2], players[3]});
    for (const Visitor* player : players) room.send(*player, Input{game::rail_command(game::Command::Kind::move, -1)});
    for (int second = 0; second < 60 && room.results.empty(); ++second) room.advance(1s);

    const int losers = 1 - room.results.at(0).winning_team.value();
    room.advance(5s);
    EXPECT_THAT(team_seen_by(room, *players[0], losers), UnorderedElementsAre("Ed", "Flo"));
}

}  // namespace
}  // namespace carom::server
