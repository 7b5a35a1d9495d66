#include <set>

#include "tests/protocol/equality.hpp"
#include "tests/server/lobby/lobby_rig.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;
using enum protocol::ErrorCode;
using store::eventually;

using Rooms = LobbyTest;

TEST_F(Rooms, ARoomIsMadeAsAskedAndFoundByItsId) {
    const auto server = start();
    auto room = server->lobby
                    ->create_room({.arena = {"duel"},
                                   .name = "Friday",
                                   .password = "pw",
                                   .bots = 1,
                                   .bot_level = game::BotLevel::hard,
                                   .seed = ~0ULL,
                                   .winner_stays = true},
                                  server->caller)
                    .value();
    EXPECT_THAT(room.id, testing::MatchesRegex("[a-z2-9]{20}"));
    EXPECT_TRUE(std::exchange(room.host_key, std::nullopt));
    EXPECT_EQ(room, (protocol::RoomInfo{.id = room.id,
                                        .name = "Friday",
                                        .arena = "duel",
                                        .mode = "versus",
                                        .players = 1,
                                        .seats = 2,
                                        .locked = true,
                                        .url = "wss://one/v1/rooms/" + room.id + "/ws",
                                        .link = "https://play/r/" + room.id}));
    EXPECT_EQ(server->lobby->find_room(room.id, server->caller).value(), room);
    EXPECT_TRUE(server->hosting.room(room.id).spec.has_host);
    EXPECT_FALSE(server->hosting.room("plaza").spec.has_host);
}

TEST_F(Rooms, ABadRequestNamesItsCauseAndMakesNothing) {
    const auto server = start();
    const auto create = [&](const protocol::CreateRoom& request) {
        return server->lobby->create_room(request, server->caller);
    };
    EXPECT_THAT(create({.arena = {"nowhere"}}), IsRefused(not_found, "nowhere"));
    EXPECT_THAT(create({.arena = {.whole_json = R"({"format": 1, "width": 9})"}}), IsRefused(bad_arena, "height"));
    EXPECT_THAT(create({.arena = {"duel"}, .bots = 3}), IsRefused(bad_message, "2 seats"));
    EXPECT_THAT(create({.arena = {"duel"}, .name = std::string(65, 'n')}), IsRefused(bad_name, "name"));
    EXPECT_THAT(create({.arena = {"duel"}, .password = std::string(257, 'p')}), IsRefused(too_large, "256"));
    for (const std::string& text : {std::string{"missing"}, std::string{"plaza\0x", 7}, std::string{"\xFF'"}}) {
        EXPECT_THAT(server->lobby->find_room(text, server->caller), IsRefused(not_found, "no such room"));
        EXPECT_THAT(server->lobby->replay(text, ""), IsRefused(not_found, "no such match"));
        EXPECT_THAT(server->lobby->list_rooms(text, server->caller), IsRefused(bad_message, "cursor"));
    }
    EXPECT_EQ(server->lobby->health().rooms, 1);
}

TEST_F(Rooms, TheListPagesFromThePlazaAndLeavesOutUnlistedRooms) {
    settings.max_rooms_per_address.reset();
    const auto server = start();
    std::multiset<std::string> made{"plaza"};
    for (int i = 0; i < 120; ++i) made.insert(server->create());
    server->create({.arena = {"duel"}, .unlisted = true});

    const auto first = server->lobby->list_rooms("", server->caller).value();
    const auto second = server->lobby->list_rooms(first.next.value(), server->caller).value();
    std::multiset<std::string> listed;
    for (const auto& page : {first, second}) {
        for (const auto& room : page.rooms) listed.insert(room.id);
    }
    EXPECT_EQ(first.rooms[0].id, "plaza");
    EXPECT_EQ(listed, made);
    EXPECT_FALSE(second.next);
    const auto own = server->lobby->list_own_rooms("", server->caller);
    EXPECT_EQ(own.rooms.size() + server->lobby->list_own_rooms(own.next.value(), server->caller).rooms.size(), 122);
}

TEST_F(Rooms, EachLimitRefusesByName) {
    settings.max_rooms = 3;
    settings.max_rooms_per_address = 2;
    const auto server = start();
    const auto create = [&] { return server->lobby->create_room({.arena = {"duel"}}, server->caller); };
    server->create();
    server->create();
    EXPECT_THAT(create(), IsRefused(rate_limited, "--max-rooms-per-address"));

    server->caller.address = "192.0.2.2";
    server->hosting.busy = true;
    EXPECT_THAT(create(), IsRefused(unavailable, "busy"));
    server->hosting.busy = false;
    EXPECT_TRUE(create());
    EXPECT_THAT(create(), IsRefused(unavailable, "--max-rooms"));
}

TEST_F(Rooms, ALoneServerThatDrainsRefusesNewRoomsAndKeepsItsOwn) {
    const auto server = start();
    const std::string id = server->create();
    server->lobby->set_draining(true);
    EXPECT_THAT(server->lobby->quick_match({"duel"}, server->caller), IsRefused(unavailable, "draining"));
    EXPECT_TRUE(eventually([&] { return store::count_rows(*scratch.connect(), "servers WHERE draining = 1") == 1; }));
    EXPECT_TRUE(server->lobby->enter_room(id, server->caller));
    server->lobby->set_draining(false);
    EXPECT_TRUE(server->lobby->quick_match({"duel"}, server->caller));
}

TEST_F(Rooms, AnEmptyRoomLeavesTheListAndTheQuotaAndItsLinkWakesIt) {
    settings.sleep_after = 700ms;
    settings.max_rooms_per_address = 2;
    const auto server = start();
    const std::string occupied = server->create();
    server->hosting.seat(occupied, 1);
    const std::string empty = server->create();

    ASSERT_TRUE(eventually([&] { return !server->lists(empty); }));
    EXPECT_FALSE(server->hosting.runs(empty));
    EXPECT_TRUE(server->lists(occupied) && server->lists("plaza"));
    EXPECT_EQ(store::count_rows(*scratch.connect(), "rooms WHERE sponsor IS NOT NULL"), 1);

    EXPECT_TRUE(server->lobby->enter_room(empty, server->caller));
    EXPECT_EQ(server->hosting.room(empty).checkpoint, "suspended");
    EXPECT_TRUE(server->lists(empty));
}

TEST_F(Rooms, SleepingRoomsAreForgottenPastTheirNumberAndAgeAndTheirArenasWithThem) {
    settings.sleep_after = 50ms;
    settings.max_sleeping_rooms = 2;
    const auto server = start();
    for (int i = 0; i < 4; ++i) server->create();
    const auto database = scratch.connect();
    EXPECT_TRUE(eventually([&] { return store::count_rows(*database, "rooms") == 3; }));
    EXPECT_EQ(store::count_rows(*database, "arenas"), 2);

    database->execute("UPDATE rooms SET asleep_since = asleep_since - ?", {std::chrono::milliseconds{24h}.count()});
    EXPECT_TRUE(eventually([&] { return store::count_rows(*database, "arenas") == 1; }));
    EXPECT_EQ(store::count_rows(*database, "rooms"), 1);
}

TEST_F(Rooms, AClosedRoomIsGoneForGoodButThePlazaStays) {
    const auto server = start();
    const std::string id = server->create();
    EXPECT_TRUE(server->lobby->close_room(id));
    EXPECT_EQ(server->hosting.ending_of(id), CloseCode::refused);
    EXPECT_THAT(server->lobby->find_room(id, server->caller), IsRefused(not_found, ""));
    EXPECT_THAT(server->lobby->close_room("plaza"), IsRefused(forbidden, "plaza"));
}

using QuickMatch = LobbyTest;

TEST_F(QuickMatch, TwoCallsInARowMeetHoweverSoonTheCallersJoin) {
    settings.max_rooms_per_address.reset();
    settings.seat_hold = 1h;
    const auto server = start();
    std::set<std::string> rooms;
    for (int pair = 0; pair < 250; ++pair) {
        const std::string id = server->quick_match();
        if (pair % 2 == 0) server->hosting.seat(id, 1);
        ASSERT_EQ(server->quick_match(), id);
        if (pair % 3 == 0) server->hosting.seat(id, 2);
        ASSERT_TRUE(rooms.insert(id).second);
    }
}

TEST_F(QuickMatch, CallersAtTheSameMomentFillRoomsExactly) {
    settings.seat_hold = settings.lease = 1h;  // Neither may run out on a slow machine.
    const auto server = start();
    std::vector<std::string> ids(8);
    {
        std::vector<std::jthread> callers;
        for (std::string& id : ids) callers.emplace_back([&] { id = server->quick_match(); });
    }
    for (const std::string& id : ids) EXPECT_EQ(std::ranges::count(ids, id), 2);
}

TEST_F(QuickMatch, ASeatIsOfferedAgainOnceGivenUpOrNeverTakenButNotInAGame) {
    settings.seat_hold = 1h;
    const auto server = start();
    const std::string id = server->quick_match();
    server->quick_match();
    server->hosting.seat(id, 2);
    server->hosting.seat(id, 1);
    EXPECT_EQ(server->quick_match(), id);

    const auto end_holds = [&] { scratch.connect()->execute("UPDATE rooms SET held_until = 0"); };
    end_holds();
    EXPECT_EQ(server->quick_match(), id);
    end_holds();
    server->hosting.seat(id, 1, game::Phase::playing);
    EXPECT_NE(server->quick_match(), id);
}

TEST_F(QuickMatch, TwoWhoWaitAloneAreBroughtTogetherInTheEarlierRoom) {
    settings.seat_hold = 1h;
    const auto server = start();
    const std::string first = server->quick_match();
    server->quick_match();
    server->hosting.seat(first, 2);
    std::this_thread::sleep_for(2ms);  // Rooms are ordered by the millisecond in which they were made.
    const std::string second = server->quick_match();
    server->hosting.seat(second, 1, game::Phase::waiting, true);
    server->hosting.seat(first, 1, game::Phase::waiting, true);

    ASSERT_TRUE(eventually([&] { return !server->hosting.runs(second); }));
    EXPECT_EQ(server->hosting.ending_of(second), CloseCode::moved);
    EXPECT_EQ(server->lobby->find_room(second, server->caller).value().id, first);
    EXPECT_TRUE(server->hosting.runs(first));
    EXPECT_NE(server->quick_match(), first);
}

TEST_F(QuickMatch, PrefersALikeRatingAndWidensAsSomeoneWaits) {
    settings.seat_hold = 1h;
    const auto server = start();
    const auto database = scratch.connect();
    for (const auto& [name, rating] : {std::pair{"Ace", 2600}, {"Champion", 2500}, {"Novice", 400}}) {
        database->execute("INSERT INTO standings VALUES ('duel', ?, ?, 0, ?, 1, 1, 9)",
                          {name_key(name), name, rating * std::int64_t{1'000'000}});
    }
    const std::string novices = server->quick_match("Novice");
    const std::string aces = server->quick_match("Ace");
    EXPECT_NE(aces, novices);
    EXPECT_EQ(server->quick_match("Champion"), aces);

    database->execute("UPDATE rooms SET waiting_since = waiting_since - 30000");
    EXPECT_EQ(server->quick_match("Newcomer"), novices);
}

TEST_F(QuickMatch, NeverPicksAPrivateRoomAndItsEmptyRoomsAreRemoved) {
    settings.sleep_after = settings.seat_hold = 50ms;
    const auto server = start();
    const std::string own = server->create();
    const std::string id = server->quick_match();
    EXPECT_NE(id, own);
    EXPECT_TRUE(eventually([&] { return !server->lobby->find_room(id, server->caller); }));
    EXPECT_EQ(server->lobby->quick_match({"plaza"}, server->caller).value().id, "plaza");
}

using Admitting = LobbyTest;

TEST_F(Admitting, ChecksThePasswordAndTheHostKeyAndStoresNeither) {
    const auto server = start();
    const auto room = server->lobby->create_room({.arena = {"duel"}, .password = "sesame"}, server->caller).value();
    const auto admit = [&](const protocol::Join& join) { return server->lobby->admit(room.id, join, "").value(); };
    for (int before_and_after_a_right_one = 0; before_and_after_a_right_one < 2; ++before_and_after_a_right_one) {
        EXPECT_FALSE(admit({}).password_ok);
        EXPECT_FALSE(admit({.password = "Sesame"}).password_ok);
        EXPECT_TRUE(admit({.password = "sesame"}).password_ok);
    }
    EXPECT_TRUE(admit({.host_key = room.host_key}).has_host_key);
    EXPECT_FALSE(admit({.host_key = "guess"}).has_host_key);
    EXPECT_FALSE(server->lobby->admit("plaza", {.host_key = ""}, "").value().has_host_key);

    const auto stored =
        scratch.connect()->select_one<std::string>("SELECT MAX(password_hash || host_key_hash) FROM rooms");
    EXPECT_THAT(stored.value(), testing::StartsWith("$argon2id$v=19$m=8192,"));
    EXPECT_EQ(stored->find(*room.host_key), std::string::npos);
}

TEST_F(Admitting, ANameAndItsLookAlikesBelongToTheFirstKeyThatPlaysUnderIt) {
    const auto server = start();
    const auto admit = [&](const protocol::Join& join) { return server->lobby->admit("plaza", join, "").value(); };
    EXPECT_FALSE(admit({.name = "Ann", .role = protocol::Role::spectator, .key = "a watcher's key"}).name_taken);
    EXPECT_FALSE(admit({.name = "Ann", .key = "a guest's key", .guest = true}).name_taken);
    const Admission owner = admit({.name = "Ann", .key = "first key"});
    EXPECT_TRUE(owner.key_hash && !owner.name_taken);
    EXPECT_EQ(admit({.name = "Ann", .key = "first key"}).key_hash, owner.key_hash);

    for (const protocol::Join& other :
         {protocol::Join{.name = "Ann"}, protocol::Join{.name = "\u0410nn", .key = "second key"}}) {
        EXPECT_TRUE(admit(other).name_taken);
    }
}

TEST_F(Admitting, ABanOutlastsARestartAndFollowsTheKey) {
    auto server = start();
    const protocol::Join join{.name = "Bo", .key = "key"};
    const auto key_hash = server->lobby->admit("plaza", join, "192.0.2.1").value().key_hash;
    const auto ban =
        server->lobby->add_ban({.address = "192.0.2.1", .key_hash = key_hash, .reason = "spam"}, 1h).value();
    server.reset();

    server = start();
    EXPECT_THAT(server->lobby->admit("plaza", join, "192.0.2.7"), IsRefused(banned, "spam"));
    EXPECT_THAT(server->lobby->create_room({.arena = {"duel"}}, server->caller), IsRefused(banned, "spam"));
    EXPECT_EQ(server->lobby->bans().value().at(0).expires_at, ban.expires_at);
    EXPECT_TRUE(server->lobby->lift_ban(ban.id));
    EXPECT_TRUE(server->lobby->admit("plaza", join, "192.0.2.1"));
}

}  // namespace
}  // namespace carom::server
