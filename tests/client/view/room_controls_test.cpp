#include "client/view/room_controls.hpp"

#include <gmock/gmock.h>

#include "client/web/wasm/reports.hpp"
#include "shared/game/arenas.hpp"
#include "tests/protocol/equality.hpp"

namespace carom::view {
namespace {

using game::Phase;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::int64_t ada = 1, grace = 2, linus = 3;

std::vector<std::string> labels(const std::vector<Offer>& offers) {
    std::vector<std::string> words;
    for (const Offer& offer : offers) words.push_back(offer.label);
    return words;
}

class RoomOfTwo : public testing::Test {
protected:
    RoomControls as(std::int64_t id) const {
        const game::Snapshot state{.phase = phase};
        const auto own = std::ranges::find(roster.players, id, &protocol::RosterPlayer::id);
        const auto seat = own != roster.players.end() ? std::optional{own->seat} : std::nullopt;
        return room_controls({{arena, kind, state, roster, seat}, id});
    }

    std::vector<PersonRow> rows(std::int64_t id, std::string_view title) const {
        const RoomControls controls = as(id);
        const auto group = std::ranges::find(controls.people, title, &PeopleGroup::title);
        return group == controls.people.end() ? std::vector<PersonRow>{} : group->rows;
    }

    arena::Arena arena = *game::read_arena(R"({"format": 1, "mode": "versus", "width": 400, "height": 300,
                                               "balls": [{"x": 200, "y": 150, "vx": 100}]})");
    game::GameKind kind = game::kind_of(arena);
    Phase phase = Phase::waiting;
    protocol::Roster roster{.players = {{.id = ada, .name = "Ada", .seat = 0, .pauses_left = 2},
                                        {.id = grace, .name = "Grace", .seat = 1, .pauses_left = 0}},
                            .host = ada};
};

TEST_F(RoomOfTwo, ReadyIsOfferedUntilItIsSaidAndTheOtherIsThenCalled) {
    EXPECT_THAT(labels(as(ada).prompts), ElementsAre("Ready"));
    EXPECT_EQ(as(grace).attention, "");

    roster.players[0].ready = true;
    EXPECT_THAT(as(ada).prompts, IsEmpty());
    EXPECT_FALSE(as(ada).ready_key);
    EXPECT_THAT(as(grace).attention, HasSubstr("waiting for you"));
}

TEST_F(RoomOfTwo, OnlyThePlayerWhoPausedIsOfferedResume) {
    phase = Phase::paused;
    roster.pause = {protocol::PauseReason::player, "Ada"};
    EXPECT_THAT(labels(as(ada).prompts), ElementsAre("Resume"));
    EXPECT_THAT(as(grace).prompts, IsEmpty());
    EXPECT_FALSE(as(grace).pause_key);

    roster.pause = {protocol::PauseReason::drop, "Ada"};
    EXPECT_THAT(as(ada).prompts, IsEmpty());
}

TEST_F(RoomOfTwo, PauseIsDisabledWhenNoneIsLeft) {
    phase = Phase::playing;
    EXPECT_TRUE(as(ada).actions.at(0).enabled);
    EXPECT_FALSE(as(grace).actions.at(0).enabled);
}

TEST_F(RoomOfTwo, LeavingWarnsOfAForfeitOnlyInPlayAgainstAPerson) {
    EXPECT_EQ(as(ada).leave_warning, "");
    phase = Phase::playing;
    EXPECT_THAT(as(ada).leave_warning, HasSubstr("forfeits"));
    EXPECT_EQ(as(linus).leave_warning, "");

    roster.players[1].bot = true;
    EXPECT_EQ(as(ada).leave_warning, "");
    EXPECT_TRUE(as(ada).alone);
}

TEST_F(RoomOfTwo, AFreeSeatCannotBeTakenAheadOfTheQueue) {
    roster.players.pop_back();
    EXPECT_EQ(as(linus).seat->label, "Take a seat");

    roster.queue = {{.id = grace, .name = "Grace"}};
    EXPECT_EQ(as(linus).seat->label, "Queue for a seat");
    EXPECT_EQ(as(grace).seat->message, protocol::ClientMessage{protocol::Queue{false}});
}

TEST_F(RoomOfTwo, OnlyTheHostReachesSomeoneInTheQueueWhomNoOtherListNames) {
    roster.spectators = 30;
    roster.queue = {{.id = linus, .name = "Linus", .muted = true}};
    EXPECT_THAT(labels(rows(ada, "Queue").at(0).offers), ElementsAre("Unmute", "Kick"));
    EXPECT_THAT(rows(grace, "Queue").at(0).offers, IsEmpty());
    EXPECT_EQ(as(linus).chat_blocked, "You are muted");
}

TEST_F(RoomOfTwo, OnlyTheHostSeesWhoWasKickedAndMayPardonThem) {
    roster.sanctions = {{linus, "Linus", protocol::SanctionKind::kick}};
    EXPECT_EQ(rows(ada, "Muted and kicked").at(0).offers.at(0).message,
              protocol::ClientMessage{protocol::Pardon{linus}});
    EXPECT_THAT(rows(grace, "Muted and kicked"), IsEmpty());
    EXPECT_FALSE(as(grace).host);
}

TEST_F(RoomOfTwo, SidesAreChosenAndArrangedOnlyBetweenGames) {
    kind.teams = 2;
    arena.seats = 3;
    arena.teams = {{"Red"}, {"Blue"}};
    EXPECT_THAT(labels(as(grace).actions), ElementsAre("Switch to Red"));
    EXPECT_THAT(as(ada).actions, IsEmpty());
    EXPECT_EQ(rows(ada, "Blue").at(0).offers.at(0).message, protocol::ClientMessage(protocol::ChangeTeam{0, grace}));
    EXPECT_THAT(labels(as(ada).host->offers), ElementsAre("Balance teams", "Shuffle teams"));

    phase = Phase::playing;
    EXPECT_THAT(labels(rows(ada, "Blue").at(0).offers), ElementsAre("Mute", "Kick"));
    EXPECT_THAT(labels(as(ada).host->offers), ElementsAre("Restart"));
}

TEST_F(RoomOfTwo, AWallScreenGoesBackToInvitingWhenPeopleLeave) {
    phase = Phase::finished;
    EXPECT_EQ(as(linus).invitation, Invitation::small);
    roster.players.pop_back();
    EXPECT_EQ(as(linus).invitation, Invitation::large);
}

TEST_F(RoomOfTwo, TheBrowserGetsEachOfferWithItsMessage) {
    EXPECT_THAT(json::write(as(grace)), HasSubstr(R"("prompts":[{"label":"Ready","message":{"type":"ready"})"));
}

}  // namespace
}  // namespace carom::view
