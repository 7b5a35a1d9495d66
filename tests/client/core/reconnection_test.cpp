#include "client/core/reconnection.hpp"

#include <gtest/gtest.h>

namespace carom::client {
namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;

constexpr std::optional<int> dropped;
constexpr int refused = 1008;

Reconnection seated(bool for_ever = false, std::uint64_t seed = 1) {
    Reconnection reconnection{{.name = "Ada"}, for_ever, seed};
    reconnection.note_welcome({.seat = 0, .token = "secret"}, 0s);
    return reconnection;
}

TEST(Reconnecting, WaitsDoubleUpToFourSecondsAndStopAfterTwoMinutes) {
    Reconnection reconnection = seated();
    for (const Seconds longest : {250ms, 500ms, 1000ms, 2000ms, 4000ms, 4000ms}) {
        const Seconds wait = reconnection.after_close(dropped, 10s).value();
        EXPECT_GE(wait, longest / 2);
        EXPECT_LE(wait, longest);
    }
    EXPECT_EQ(reconnection.join().token, "secret");
    EXPECT_TRUE(reconnection.after_close(dropped, 129s));
    EXPECT_EQ(reconnection.after_close(dropped, 130s).error().code, ErrorCode::unavailable);
}

TEST(Reconnecting, ClientsOfOneServerDoNotAllComeBackAtOnce) {
    EXPECT_NE(seated(false, 1).after_close(1001, 9s).value(), seated(false, 2).after_close(1001, 9s).value());
}

TEST(Reconnecting, OnlyAConnectionThatLastedStartsTheWaitsAfresh) {
    Reconnection reconnection = seated();
    const auto wait_after = [&](Seconds stay) {
        reconnection.note_welcome({.seat = 0}, 0s);
        return reconnection.after_close(dropped, stay).value();
    };
    for (int drop = 0; drop < 4; ++drop) wait_after(1s);
    EXPECT_GE(wait_after(4s), 2s);
    EXPECT_LE(wait_after(5s), 250ms);
}

TEST(Reconnecting, AServerThatNeverAnsweredIsTriedThreeTimes) {
    Reconnection reconnection{{}, false, 1};
    EXPECT_TRUE(reconnection.after_close(dropped, 0s));
    EXPECT_TRUE(reconnection.after_close(dropped, 1s));
    EXPECT_FALSE(reconnection.after_close(dropped, 2s));
}

TEST(Reconnecting, BeingSentAwayIsFinalEvenIfTheCloseFrameIsLost) {
    for (const ErrorCode code : {ErrorCode::kicked, ErrorCode::banned, ErrorCode::replaced, ErrorCode::room_closed}) {
        Reconnection reconnection = seated();
        reconnection.note_error({code, "why"});
        EXPECT_EQ(reconnection.after_close(dropped, 9s).error(), (protocol::Error{code, "why"}));
    }
}

TEST(Reconnecting, AnEarlierRefusedMessageDoesNotMakeADropFinal) {
    Reconnection reconnection = seated();
    reconnection.note_error({ErrorCode::forbidden, "Chat is off."});
    EXPECT_TRUE(reconnection.after_close(dropped, 9s));
}

TEST(Reconnecting, ABadTokenIsGivenUpAndAFullRoomIsWatched) {
    Reconnection reconnection{{.token = "stale"}, false, 1};
    const auto after = [&](ErrorCode code) {
        reconnection.note_error({code, ""});
        return reconnection.after_close(refused, 0s);
    };
    EXPECT_EQ(after(ErrorCode::bad_token).value(), 0s);
    EXPECT_FALSE(reconnection.join().token);
    EXPECT_EQ(after(ErrorCode::room_full).value(), 0s);
    EXPECT_EQ(reconnection.join().role, protocol::Role::spectator);
    EXPECT_GT(after(ErrorCode::rate_limited).value(), 0s);
    EXPECT_FALSE(after(ErrorCode::room_full));
    EXPECT_FALSE(after(ErrorCode::bad_token));
}

TEST(Reconnecting, AWallScreenNeverGivesUp) {
    Reconnection reconnection = seated(/*for_ever=*/true);
    for (int hour = 0; hour < 2000; ++hour) {
        reconnection.note_error({ErrorCode::room_closed, ""});
        ASSERT_LE(reconnection.after_close(refused, hour * 1h).value(), 4s);
    }
}

}  // namespace
}  // namespace carom::client
