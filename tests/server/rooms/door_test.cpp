#include <gmock/gmock.h>

#include "server/rooms/moderation.hpp"
#include "tests/protocol/equality.hpp"
#include "tests/server/rooms/simulated_room.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

constexpr const char* office = "192.0.2.1";
constexpr const char* flat = "198.51.100.7";

struct Guests : testing::Test {
    const Visitor& arrive(const std::string& name, const std::string& address, const std::string& key = "") {
        return room.open({name, Role::spectator, address, key.empty() ? name : key});
    }
    const Visitor& arrive_without_key(const std::string& name, const std::string& address) {
        return room.join({.name = name, .role = Role::spectator}, {.address = address});
    }
    bool may_chat(const Visitor& visitor) { return !visitor.error && room.send(visitor, Chat{"hello"}) == accepted; }

    SimulatedRoom room{"duel"};
    const Visitor& host = room.open({"Host", Role::player, office});
};

TEST_F(Guests, AKickLastsThroughANewNameKeyOrAddressAndARestartUntilItIsLifted) {
    const MemberId troll = arrive("Troll", flat).id;
    room.send(host, Kick{troll});
    room.crash();
    const Visitor& new_host = room.open({"Host"});
    EXPECT_EQ(arrive("Other name", "203.0.113.9", "Troll").error->code, ErrorCode::kicked);
    EXPECT_EQ(arrive("Other name", flat).error->code, ErrorCode::kicked);
    EXPECT_EQ(arrive_without_key("Other name", flat).error->code, ErrorCode::kicked);
    EXPECT_EQ(room.open({"Troll", Role::display}).error->code, ErrorCode::kicked);

    EXPECT_THAT(new_host.roster.sanctions, testing::ElementsAre(SanctionInfo{troll, "Troll", SanctionKind::kick}));
    EXPECT_EQ(room.send(new_host, Pardon{troll}), accepted);
    EXPECT_FALSE(arrive("Troll", flat).error);
    EXPECT_EQ(room.send(new_host, Pardon{troll}), ErrorCode::not_found);
}

TEST_F(Guests, AMuteLastsLikewiseAndLiftingItReachesWhoeverItCovered) {
    const Visitor& troll = arrive("Troll", flat);
    room.send(host, Mute{troll.id, true});
    room.leave(troll);
    room.crash();
    const Visitor& new_host = room.open({"Host"});
    const Visitor& renamed = arrive("Other name", "203.0.113.9", "Troll");
    const Visitor& keyless = arrive_without_key("Third name", flat);
    EXPECT_FALSE(may_chat(renamed));
    EXPECT_FALSE(may_chat(keyless));

    room.send(new_host, Mute{keyless.id, false});
    EXPECT_TRUE(may_chat(renamed));
    EXPECT_TRUE(may_chat(keyless));
}

TEST_F(Guests, AtTheHostsOwnAddressOnlyTheKeyAndTheNameAreShutOut) {
    room.send(host, Kick{arrive("Troll", office).id});
    EXPECT_TRUE(arrive("Other name", office, "Troll").error);
    EXPECT_TRUE(arrive("TROLL", office, "fresh").error);
    EXPECT_TRUE(may_chat(arrive("Colleague", office)));
    EXPECT_TRUE(may_chat(arrive_without_key("Script", office)));
}

TEST_F(Guests, SomeoneWhoWasAlreadyThereIsNotPunishedForAFlatmate) {
    const Visitor& flatmate = arrive("Flatmate", flat);
    room.send(host, Kick{arrive("Troll", flat).id});
    EXPECT_TRUE(may_chat(flatmate));
    room.drop(flatmate);
    EXPECT_TRUE(may_chat(arrive("Flatmate", flat)));
}

TEST_F(Guests, AKickTakesEveryTabOfThePersonButNeverTheHostsOwn) {
    const Visitor& first = arrive("Troll", flat);
    room.send(host, Kick{arrive("Troll", flat).id});
    EXPECT_EQ(first.error->code, ErrorCode::kicked);

    room.send(host, Kick{arrive("Sibling", office, "Host").id});
    EXPECT_FALSE(host.closed);
    room.leave(host);
    EXPECT_FALSE(room.open({"Host"}).error);
}

TEST_F(Guests, TheHostReachesSomeoneFarDownTheCrowdEvenAfterTheyHaveLeft) {
    for (int watcher = 0; watcher < 30; ++watcher) room.watch("Watcher");
    const Visitor& troll = arrive("Troll", flat);
    room.send(troll, Chat{"rude"});
    room.leave(troll);
    EXPECT_EQ(room.send(host, Kick{host.chat.at(0).id}), accepted);
    EXPECT_TRUE(arrive("Troll", flat).error);
}

TEST_F(Guests, SomeoneMutedDoesNotInheritTheHosting) {
    const Visitor& troll = arrive("Troll", flat);
    room.send(host, Mute{troll.id, true});
    room.leave(host);
    EXPECT_EQ(room.send(troll, Mute{troll.id, false}), ErrorCode::forbidden);
}

TEST_F(Guests, AnAdministratorsKickSparesTheRestOfTheAddress) {
    const MemberId troll = arrive("Troll", flat).id;
    EXPECT_EQ(room.room->moderate([&](RoomState& state) { return kick(state, troll, Moderator::administrator); }),
              std::nullopt);
    EXPECT_TRUE(arrive("Troll", flat).error);
    EXPECT_FALSE(arrive("Flatmate", flat).error);
}

TEST_F(Guests, ALockedRoomTakesBackThoseWhoWereInsideAndItsOwner) {
    const Visitor& ann = arrive("Ann", flat);
    room.send(host, ChangeSettings{.locked = true});
    room.drop(ann);
    room.crash();
    EXPECT_EQ(arrive("Bo", office).error->code, ErrorCode::forbidden);
    EXPECT_FALSE(arrive("Ann", flat).error);

    const Visitor& owner = room.join({.name = "Owner"}, {.has_host_key = true});
    room.send(owner, ChangeSettings{.locked = false});
    EXPECT_FALSE(arrive("Bo", office).error);
}

TEST_F(Guests, TheHostRenamesTheRoom) {
    EXPECT_EQ(room.send(host, ChangeSettings{.name = "\u200B"}), ErrorCode::bad_name);
    EXPECT_EQ(room.send(host, ChangeSettings{.name = " Friday  league "}), accepted);
    room.show();
    EXPECT_EQ(host.roster.room_name, "Friday league");
    EXPECT_EQ(room.summary.name, "Friday league");
}

TEST_F(Guests, PastTheLimitTheOldestSanctionLapses) {
    for (std::size_t troll = 0; troll <= most_sanctions; ++troll) {
        room.send(host, Kick{arrive("Troll " + std::to_string(troll), office).id});
        room.advance(1s);
    }
    EXPECT_FALSE(arrive("Troll 0", office).error);
    EXPECT_TRUE(arrive("Troll 1", office).error);
}

}  // namespace
}  // namespace carom::server
