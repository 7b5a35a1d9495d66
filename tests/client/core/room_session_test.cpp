#include <gmock/gmock.h>

#include <random>

#include "tests/client/core/sample_room.hpp"

namespace carom::client {
namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;

constexpr std::optional<int> spectator;

// Shows snapshots, and draws a frame for each, up to `last`.
void play_until(SampleRoom& room, Tick first, Tick last, double vx = 60) {
    for (Tick tick = first; tick <= last; tick += 2) {
        room.show(duel_at(tick, vx));
        ASSERT_NE(room.session.frame(Ticks{tick}), nullptr);
    }
}

std::vector<protocol::Input> take_inputs(RoomSession& session) {
    std::vector<protocol::Input> inputs;
    for (const Outgoing& message : session.take_outgoing()) {
        if (message.binary) inputs.push_back(protocol::read_binary_input(message.bytes, 0).value());
    }
    return inputs;
}

class AtFrameRate : public testing::TestWithParam<int> {
protected:
    const game::Snapshot& next_frame() {
        now += Seconds{1.0 / GetParam()};
        for (; Ticks{next_tick} <= now; next_tick += 2) room.show(duel_at(next_tick));
        return *room.session.frame(now);
    }

    SampleRoom room{0};
    Seconds now{};
    Tick next_tick = 0;
};

INSTANTIATE_TEST_SUITE_P(Session, AtFrameRate, testing::Values(24, 60, 75, 144, 240));

TEST_P(AtFrameRate, ASpectatorSeesTheBallMoveEvenly) {
    room.welcome(spectator, 0);
    while (now < 1s) next_frame();
    for (double x = next_frame().balls[0].x; now < 3s;) {
        const double was = std::exchange(x, next_frame().balls[0].x);
        ASSERT_NEAR(x - was, 60.0 / GetParam(), 1e-3);
    }
}

TEST_P(AtFrameRate, ASpectatorInACrowdSeesItMoveEvenlyThoughSnapshotsComeInLateBundles) {
    constexpr Tick bundle_ticks = 10;
    constexpr double px_per_s = 60;
    std::mt19937 random{1};
    room.welcome(spectator, 0);
    Seconds arrival{};
    for (double x = 0; now < 6s; now += Seconds{1.0 / GetParam()}) {
        if (now >= arrival) {
            const Tick last = next_tick == 0 ? 0 : next_tick + bundle_ticks - 2;
            for (; next_tick <= last; next_tick += 2) room.show(duel_at(next_tick), arrival);
            arrival = Ticks{last + bundle_ticks} + 20ms * std::uniform_real_distribution{0.0, 1.0}(random);
        }
        const double was = std::exchange(x, room.session.frame(now)->balls[0].x);
        if (now < 3s) continue;
        ASSERT_NEAR((x - was) * GetParam(), px_per_s, 0.05 * px_per_s) << now.count();
        ASSERT_EQ(room.session.link(), LinkState::good);
    }
}

TEST_P(AtFrameRate, OnesOwnPaddleMovesInTheFrameOfTheInput) {
    while (now < 1s) ASSERT_EQ(next_frame().paddles[0].y, 185);
    room.session.steer({.y = 1});
    const game::Snapshot& drawn = next_frame();
    EXPECT_GT(drawn.paddles[0].y, 185);
    EXPECT_EQ(drawn.paddles[1].y, 185);
}

TEST_P(AtFrameRate, InputsAreAtMostOneATickAndStopWhenTheSteeringDoes) {
    while (now < 2s) {
        room.session.steer({.kind = game::Command::Kind::target, .y = 200 + 50 * std::min(now.count(), 1.0)});
        next_frame();
    }
    const std::vector<protocol::Input> inputs = take_inputs(room.session);
    ASSERT_GE(inputs.size(), 20U);
    for (std::size_t index = 1; index < inputs.size(); ++index) ASSERT_GT(inputs[index].tick, inputs[index - 1].tick);
    EXPECT_EQ(inputs.back().command.y, 250);
    EXPECT_LT(inputs.back().tick, 70);
}

TEST(Session, APausedOrFrozenPaddleIsNotPredictedToMove) {
    arena::Arena arena = duel();
    arena.bonuses = {{.name = "ice", .label = "ICE", .effect = arena::Effect::frozen_paddle, .seconds = 1}};
    game::Snapshot paused = duel_at(0), frozen = duel_at(0), other_frozen = duel_at(0);
    paused.phase = game::Phase::paused;
    frozen.effects = {{.bonus = 0, .seat = 0}};
    other_frozen.effects = {{.bonus = 0, .seat = 1}};
    const auto moves = [&](const game::Snapshot& snapshot) {
        SampleRoom room{0, arena};
        room.show(snapshot);
        room.session.steer({.y = 1});
        return room.session.frame(10ms)->paddles[0].y != 185;
    };
    EXPECT_FALSE(moves(paused));
    EXPECT_FALSE(moves(frozen));
    EXPECT_TRUE(moves(other_frozen));
}

TEST(Session, ABallThatWaitsOnOnesPaddleMovesWithIt) {
    SampleRoom room{0};
    for (Tick tick = 0; tick <= 60; tick += 2) {
        game::Snapshot snapshot = duel_at(tick, 0);
        snapshot.balls[0].x = 44;
        room.show(snapshot);
        ASSERT_NE(room.session.frame(Ticks{tick}), nullptr);
    }
    room.session.steer({.y = 1});
    const game::Snapshot& drawn = *room.session.frame(1050ms);
    EXPECT_NEAR(drawn.paddles[0].y, 195, 1e-6);
    EXPECT_NEAR(drawn.balls[0].y, drawn.paddles[0].y + 40, 0.1);
}

TEST(Session, TheBallLeavesItsPlaceWithoutAJumpWhenPlayStarts) {
    SampleRoom room{0};
    double x = 400;
    for (Tick tick = 0; tick < 90; ++tick) {
        game::Snapshot snapshot = duel_at(std::max<Tick>(tick - 60, 0), -300);
        snapshot.tick = tick;
        if (tick < 60) snapshot.phase = game::Phase::countdown;
        if (tick % 2 == 0) room.show(snapshot);
        const double was = std::exchange(x, room.session.frame(Ticks{tick})->balls[0].x);
        ASSERT_LT(was - x, 8) << "tick " << tick;
    }
    EXPECT_LT(x, 260);
}

TEST(Session, AMissIsForeseenButTheGoalWaitsForTheServer) {
    SampleRoom room{0};
    game::Snapshot snapshot = duel_at(0, -600);
    snapshot.balls[0] = {.x = 30, .y = 50, .vx = -600, .radius = 8};
    room.show(snapshot);
    ASSERT_NE(room.session.frame(0s), nullptr);
    const game::Snapshot& frame = *room.session.frame(200ms);
    EXPECT_LT(frame.balls[0].x, -50);
    EXPECT_THAT(frame.scores, testing::ElementsAre(0, 0));
    EXPECT_TRUE(frame.events.empty());
}

TEST(Session, ThePictureFreezesAfter300MsWithoutNewsAndSaysSo) {
    SampleRoom room{0};
    play_until(room, 0, 60);
    const double at_290_ms = room.session.frame(1290ms)->balls[0].x;
    EXPECT_GT(at_290_ms, 470);
    EXPECT_EQ(room.session.link(), LinkState::good);

    EXPECT_EQ(room.session.frame(1310ms)->balls[0].x, at_290_ms);
    EXPECT_EQ(room.session.link(), LinkState::stalled);

    play_until(room, 90, 268);
    EXPECT_EQ(room.session.link(), LinkState::poor);
    play_until(room, 270, 272);
    EXPECT_EQ(room.session.link(), LinkState::good);
    EXPECT_NEAR(room.session.frame(Ticks{272})->balls[0].x, 672, 4);
}

TEST(Session, ASilentConnectionIsGivenUpAndTheSeatAskedBackWithItsToken) {
    SampleRoom room{0};
    play_until(room, 0, 60);
    room.session.steer({.kind = game::Command::Kind::target, .y = 300});
    ASSERT_NE(room.session.frame(8.9s), nullptr);
    EXPECT_EQ(room.session.link(), LinkState::stalled);
    ASSERT_NE(room.session.frame(9.1s), nullptr);
    EXPECT_EQ(room.session.link(), LinkState::dead);

    EXPECT_TRUE(room.session.closed(std::nullopt, 9.1s));
    EXPECT_EQ(room.session.link(), LinkState::reconnecting);
    EXPECT_NE(room.session.frame(9.5s), nullptr);
    room.session.opened(10s);
    EXPECT_EQ(protocol::read_client_message(room.session.take_outgoing().at(0).bytes).value(),
              protocol::ClientMessage(protocol::Join{.name = "Ada", .token = "secret"}));

    room.welcome(0, 600);
    play_until(room, 600, 602, 6);
    EXPECT_EQ(room.session.link(), LinkState::good);
    EXPECT_EQ(take_inputs(room.session).at(0).command.y, 300);
}

TEST(Session, ASlowLinkIsCalledPoor) {
    for (const auto& [trip, state] : {std::pair{190ms, LinkState::good}, std::pair{210ms, LinkState::poor}}) {
        SampleRoom room{0};
        play_until(room, 0, 0);
        room.say(protocol::Pong{.id = 0, .tick = 6}, trip);
        EXPECT_EQ(room.session.ping(), trip);
        EXPECT_EQ(room.session.link(), state);
    }
}

TEST(Session, TheArenaChangesTogetherWithThePicture) {
    SampleRoom room{0};
    play_until(room, 0, 10);
    room.welcome(0, 11, *game::find_built_in("breakout")->levels[0]);
    EXPECT_EQ(room.session.arena()->name, "duel");
    room.show({.tick = 12});
    EXPECT_TRUE(room.session.frame(Ticks{12})->balls.empty());
    EXPECT_EQ(room.session.arena()->name, "breakout");
}

TEST(Session, KeepsOnlyTheNewestMessagesForACallerThatTakesNone) {
    SampleRoom room{spectator};
    for (int id = 1; id <= 300; ++id) room.say(protocol::ChatLine{id, "Bo", "hi"});
    const auto messages = room.session.take_messages();
    EXPECT_EQ(messages.size(), 256U);
    EXPECT_EQ(std::get<protocol::ChatLine>(messages.back()).id, 300);
}

TEST(Session, AMalformedMessageEndsItWithAnErrorButAnUnknownOneDoesNot) {
    for (const char* text : {"{", "[]", R"({"type":"pong"})", R"({"type":"welcome","room":"r","tick":0,"arena":{}})"}) {
        SampleRoom room{0};
        room.session.receive_text(R"({"type":"fireworks"})", 0s);
        EXPECT_FALSE(room.session.ending());
        room.session.receive_text(text, 0s);
        EXPECT_EQ(room.session.ending().value().code, ErrorCode::bad_message) << text;
        EXPECT_FALSE(room.session.closed(std::nullopt, 0s));
    }
}

TEST(Session, AWallScreenAnswersAMalformedMessageByReconnecting) {
    SampleRoom room{spectator, duel(), {.retry_for_ever = true}};
    room.session.receive_binary("\xff", 0s);
    EXPECT_EQ(room.session.link(), LinkState::dead);
    EXPECT_TRUE(room.session.closed(std::nullopt, 0s));
}

TEST(Session, SurvivesSnapshotsAndPongsThatAreWellFormedButAbsurd) {
    constexpr std::array values{0.0, -1.0, 1e-3, 8.0, 30.0, 225.0, -600.0, 1e9, -1e9};
    std::mt19937 random{1};
    const auto any = [&] { return values[random() % values.size()]; };
    SampleRoom room{0};
    for (Tick tick = 0; tick < 1000; tick += 2) {
        game::Snapshot snapshot = duel_at(tick);
        for (int id = 1; id < 4; ++id) snapshot.balls.push_back({id, any(), any(), any(), any(), any()});
        snapshot.paddles[random() % 2] = {static_cast<int>(random() % 6), any(), any(), any(), any()};
        snapshot.bricks = {{0, any(), any(), any(), any()}};
        snapshot.effects = {{.bonus = 99, .seat = 0}};
        room.show(snapshot);
        if (tick % 50 == 0) room.say(protocol::Pong{tick / 16, static_cast<Tick>(std::abs(any())), 0}, Ticks{tick});
        room.session.steer({.kind = game::Command::Kind::target, .y = any()});
        ASSERT_FALSE(room.session.frame(Ticks{tick})->balls.empty());
    }
    EXPECT_FALSE(room.session.ending());
}

}  // namespace
}  // namespace carom::client
