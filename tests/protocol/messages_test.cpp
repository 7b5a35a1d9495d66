#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"
#include "tests/protocol/equality.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <limits>

#include "protocol/api.hpp"
#include "tests/protocol/sample_scenes.hpp"

namespace carom::protocol {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

std::string verdict_on(const auto& result) {
    return result ? "accepted" : fmt::format("{}: {}", to_string(result.error().code), result.error().message);
}

TEST(ClientMessages, EachHasItsDocumentedForm) {
    const std::vector<std::pair<ClientMessage, std::string>> cases{
        {Join{"Ada \"민\"", Role::spectator}, R"({"type":"join","role":"spectator","name":"Ada \"민\""})"},
        {Join{"A", Role::player, "p", "h", "t", "0123456789abcdef"},
         R"({"type":"join","role":"player","name":"A","password":"p","host_key":"h","token":"t","key":"0123456789abcdef"})"},
        {Ready{}, R"({"type":"ready"})"},
        {Pause{false}, R"({"type":"pause","paused":false})"},
        {Restart{}, R"({"type":"restart"})"},
        {Input{game::rail_command(game::Command::Kind::target, 120.5), 5'000'000'000},
         R"({"type":"input","target":120.5,"tick":5000000000})"},
        {Input{game::rail_command(game::Command::Kind::move, -0.5)}, R"({"type":"input","move":-0.5})"},
        {Spawn{}, R"({"type":"spawn"})"},
        {Input{{game::Command::Kind::move, 2, 2}}, R"({"type":"input","move":[2,2]})"},
        {Input{{game::Command::Kind::target, 5, 6.5, game::Command::kick}},
         R"({"type":"input","target":[5,6.5],"kick":true})"},
        {Spawn{game::Fling{1.5, 2.5, 3.5, -4.5}}, R"({"type":"spawn","x":1.5,"y":2.5,"vx":3.5,"vy":-4.5})"},
        {Chat{"{\n"}, R"({"type":"chat","text":"{\n"})"},
        {Ping{7}, R"({"type":"ping","id":7})"},
        {Queue{true}, R"({"type":"queue","queued":true})"},
        {Stand{}, R"({"type":"stand"})"},
        {Skip{}, R"({"type":"skip"})"},
        {SetArena{{"duel"}}, R"({"type":"set_arena","arena":"duel"})"},
        {SetArena{{"", R"({"a":[{}]})"}}, R"({"type":"set_arena","arena":{"a":[{}]}})"},
        {Kick{3}, R"({"type":"kick","id":3})"},
        {Mute{3, false}, R"({"type":"mute","id":3,"muted":false})"},
        {ChangeSettings{.spawn = false}, R"({"type":"settings","spawn":false})"},
        {AddBot{game::BotLevel::easy}, R"({"type":"add_bot","level":"easy"})"},
    };
    for (const auto& [message, json] : cases) {
        EXPECT_EQ(write_client_message(message), json);
        EXPECT_TRUE(read_client_message(json) == message) << json;
    }
}

TEST(ClientMessages, UnknownKeysNullsAndWholeFloatsAreTolerated) {
    EXPECT_TRUE(read_client_message(R"({"tick":6e1,"new":[{}],"move":null,"target":4,"type":"input"})") ==
                ClientMessage(Input{game::rail_command(game::Command::Kind::target, 4), 60}));
}

TEST(ClientMessages, ARefusalNamesItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "malformed JSON at line 1, column 1"},
        {"{\n \"type\": ready}", "malformed JSON at line 2, column 10"},
        {R"({"type":"set_arena","arena":{"format":1,}})", "line 1, column 40: a trailing comma"},
        {R"({"type":"ready"} x)", "malformed JSON"},
        {"{\"type\":\"chat\",\"text\":\"\xff\"}", "UTF-8"},
        {"[]", "the JSON must be an object (found: array)"},
        {"{}", "`type` is missing"},
        {R"({"type":"dance"})", "`type` must be one of: join, ready"},
        {R"({"type":"join","name":5,"role":"player"})", "`name` must be a string (found: number)"},
        {R"({"type":"join","name":"A","role":"king"})", "`role` must be one of: player, spectator"},
        {R"({"type":"join","name":"A","role":"player","key":"short"})", "`key` must be 16 to 128 bytes long, not 5"},
        {R"({"type":"pause","paused":1})", "`paused` must be true or false"},
        {R"({"type":"input"})", "needs `target` or `move`"},
        {R"({"type":"input","target":1,"move":1})", "not both"},
        {R"({"type":"input","target":"5"})", "`target` must be a number (found: string)"},
        {R"({"type":"input","target":1e999})", "finite"},
        {R"({"type":"input","target":NaN})", "malformed JSON"},
        {R"({"type":"input","move":1.01})", "`move` must be from -1"},
        {R"({"type":"input","move":1,"tick":-1})", "`tick` must be from 0"},
        {R"({"type":"input","move":1,"tick":1e30})", "`tick` must be from 0"},
        {R"({"type":"input","move":1,"tick":1.5})", "`tick` must be a whole number"},
        {R"({"type":"spawn","x":1,"y":2,"vx":3})", "`vy` is missing"},
        {R"({"type":"set_arena","arena":[]})", "`arena` must be an arena's name or a whole arena"},
    };
    for (const auto& [json, cause] : cases) {
        EXPECT_THAT(verdict_on(read_client_message(json)), AllOf(testing::StartsWith("bad_message"), HasSubstr(cause)));
    }
}

TEST(ClientMessages, ASyntaxErrorDoesNotQuoteTheText) {
    EXPECT_THAT(verdict_on(read_client_message(R"({"password":"sesame)")), Not(HasSubstr("sesame")));
}

TEST(ClientMessages, DepthIsBoundedInsideAnArenaToo) {
    const auto nested = [](std::string_view key, std::size_t depth) {
        return fmt::format(R"({{"type":"ready","{}":{{"a":{}{}}}}})", key, std::string(depth - 2, '['),
                           std::string(depth - 2, ']'));
    };
    for (const auto key : {"other", "arena"}) {
        EXPECT_EQ(verdict_on(read_client_message(nested(key, 32))), "accepted");
        EXPECT_EQ(verdict_on(read_client_message(nested(key, 33))),
                  "too_large: the JSON is nested past the depth limit of 32");
        EXPECT_EQ(verdict_on(read_client_message(nested(key, 33), 33)), "accepted");
    }
}

TEST(ClientMessages, ValuesAreCountedOutsideAnArenaOnly) {
    std::string zeros = "0";
    for (int count = 0; count < 1000; ++count) zeros += ",0";
    EXPECT_THAT(verdict_on(read_client_message(R"({"type":"ready","a":[)" + zeros + "]}")),
                HasSubstr("more than 256 values"));
    EXPECT_EQ(verdict_on(read_client_message(R"({"type":"set_arena","arena":{"a":[)" + zeros + "]}}")), "accepted");
}

TEST(BinaryInputs, AreNineLittleEndianBytes) {
    const Input input{game::rail_command(game::Command::Kind::move, -1), 0x01020304};
    const auto bytes = "\x02\x04\x03\x02\x01\x00\x00\x80\xbf"sv;
    EXPECT_EQ(write_binary_input(input), bytes);
    EXPECT_TRUE(read_binary_input(bytes, 0x01020300) == input);
}

TEST(BinaryInputs, TheTickIsTheNearestWithTheSameLowBits) {
    constexpr Tick wrap = Tick{1} << 32;
    const auto received = [](Tick sent, Tick now) {
        return read_binary_input(write_binary_input({.tick = sent}), now)->tick;
    };
    EXPECT_EQ(received(wrap + 3, wrap - 2), wrap + 3);
    EXPECT_EQ(received(wrap - 3, wrap + 2), wrap - 3);
    EXPECT_EQ(received(0, wrap + 2), 0);
    EXPECT_EQ(received(wrap - 3, 5), wrap - 3);
}

TEST(BinaryInputs, ARefusalNamesItsCause) {
    const auto refusal = [](const Input& input) { return verdict_on(read_binary_input(write_binary_input(input), 0)); };
    EXPECT_THAT(verdict_on(read_binary_input("12345678", 0)), HasSubstr("9 or 14 bytes long, not 8"));
    EXPECT_THAT(refusal({{game::Command::Kind{2}}}), HasSubstr("kind"));
    EXPECT_THAT(refusal({{.x = std::numeric_limits<double>::quiet_NaN()}}), HasSubstr("finite"));
    EXPECT_THAT(refusal({{.y = std::numeric_limits<double>::infinity()}}), HasSubstr("finite"));
    EXPECT_THAT(verdict_on(read_binary_input("\x02\0\0\0\0\0\0\xc0\x3f"sv, 0)), HasSubstr("-1 to 1"));
}

TEST(BinaryInputs, TakeFourteenBytesForTwoDimensionsOrAButton) {
    const Input input{{game::Command::Kind::target, 2, -1, game::Command::kick}, 7};
    const auto bytes = "\x01\x07\0\0\0\0\0\0\x40\0\0\x80\xbf\x01"sv;
    EXPECT_EQ(write_binary_input(input), bytes);
    EXPECT_TRUE(read_binary_input(bytes, 0) == input);
}

TEST(ServerMessages, EachReadsBackAsItWasWritten) {
    std::vector<ServerMessage> messages{
        Welcome{"abc", "Ada's room", 4, 1, "token", 99, R"({"format": 1})",
                game::GameKind{game::Control::disc, true, 2, 2, true}},
        Welcome{.room = "plaza", .arena_json = "{}"},
        Roster{},
        Roster{{{1, "Ada", 0, false, true, true, true, 2}},
               30,
               {{2, "Bo", true}},
               {{2, "Bo"}},
               1,
               {false, false, true},
               PauseStatus{PauseReason::drop, "Ada", 1800},
               LevelStatus{2, 10, 1, 3}},
        ChatLine{1, "Ada", "<b>%s</b>"},
        Pong{1, 2, -3},
        Notice{NoticeCode::name_taken, "text"},
        Error{ErrorCode::room_closed, "gone"},
    };
    for (const auto& scene : {samples::duel(8), samples::breakout(), samples::vast()}) {
        messages.insert(messages.end(), scene.snapshots.begin(), scene.snapshots.end());
    }
    for (const ServerMessage& message : messages) {
        const std::string json = write_server_message(message);
        EXPECT_TRUE(read_server_message(json) == message) << json;
    }
}

TEST(ServerMessages, WhatANewerServerSaysIsPassedOver) {
    EXPECT_TRUE(read_server_message(R"({"type":"weather","rain":true})") == ServerMessage(UnknownMessage{"weather"}));
    EXPECT_TRUE(read_server_message(R"({"type":"error","code":"teapot","message":"m"})") ==
                ServerMessage(Error{ErrorCode::unknown, "m"}));
}

TEST(ServerMessages, AFaultInAListHasItsPath) {
    EXPECT_EQ(verdict_on(read_server_message(R"({"type":"roster","players":[{"name":"A","seat":-1}]})")).substr(0, 47),
              "bad_message: `players[0].seat` must be from 0 t");
}

TEST(ServerMessages, BytesThatAreNotUtf8AreReplaced) {
    EXPECT_EQ(write_server_message(Error{ErrorCode::bad_name, "a\xff"}),
              R"({"type":"error","code":"bad_name","message":"a�"})");
}

TEST(SnapshotJson, IsRoundedToHundredthsAndLeavesOutDefaults) {
    std::string json;
    append_snapshot_json(
        {.tick = 2, .balls = {{0, 1.004, -0.056, -0.004, 999'999.996, 2.5, 0x0095dd}}, .scores = {1, 0}}, json);
    EXPECT_EQ(json,
              R"({"type":"snapshot","tick":2,"phase":"waiting","balls":[{"id":0,"x":1,"y":-0.06,"vx":0,"vy":1000000,)"
              R"("radius":2.5,"color":"#0095dd"}],"paddles":[],"bricks":[],"scores":[1,0],"lives":null})");
}

template <class Body>
void expect_round_trip(const Body& body) {
    EXPECT_TRUE(read_json<Body>(json::write(body), from_server) == body) << json::write(body);
}

TEST(Bodies, EachReadsBackAsItWasWritten) {
    const RoomInfo room{"id", "name", "duel", "versus", game::Phase::paused, 1,
                        2,    3,      true,   "ws://a", "http://a",          "key"};
    expect_round_trip(room);
    expect_round_trip(RoomPage{{room, {}}, "next"});
    expect_round_trip(
        CreateRoom{{"duel"}, "n", "p", 1, game::BotLevel::easy, std::numeric_limits<std::uint64_t>::max(), true, true});
    expect_round_trip(QuickMatch{"duel"});
    expect_round_trip(ArenaPage{{{"duel", "versus", 2, 5}}});
    expect_round_trip(
        MatchPage{{{"1", "room", "duel", {{"Ada", 7}}, 1'800'000'000, game::Outcome::won, "Ada", true, true}}});
    expect_round_trip(LeaderboardPage{{{"Ada", 1500.5, 80.25, 3}, {.name = "Bo", .score = 0}}});
}

TEST(Bodies, AWholeArenaIsKeptAsItWasWritten) {
    const std::string arena = "{ // }\n \"width\": 8e2, \"width\": \"}\", \"arena\": {} }";
    const auto request =
        read_json<CreateRoom>("\xef\xbb\xbf{\"bots\": 1, \"arena\" : " + arena + " , \"name\": \"n\"}");
    ASSERT_TRUE(request) << request.error().message;
    EXPECT_TRUE(*request == (CreateRoom{.arena = {"", arena}, .name = "n", .bots = 1}));
}

}  // namespace
}  // namespace carom::protocol
