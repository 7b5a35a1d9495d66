#include "protocol/stream.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "bench/bot_game.hpp"
#include "protocol/server_messages.hpp"
#include "shared/game/arenas.hpp"
#include "tests/protocol/sample_scenes.hpp"
#include "tests/protocol/stream_accuracy.hpp"

namespace carom::protocol {
namespace {

using namespace std::string_literals;
using game::Snapshot;
using testing::HasSubstr;

// Streams the scene to one watcher from the start and to another who keeps joining late. Gives the bytes a snapshot.
double stream_and_check(const samples::Scene& scene) {
    StreamEncoder encoder{scene.gravity};
    StreamDecoder early, late;
    early.expect_tick(scene.snapshots.front().tick);
    std::size_t delta_bytes = 0;
    for (std::size_t index = 0; const Snapshot& truth : scene.snapshots) {
        std::string message;
        encoder.encode(truth, message);
        if (index > 0) delta_bytes += message.size();
        const bool decoded = early.decode(message).has_value();
        if (index++ % 7 == 0) {
            late = StreamDecoder{};
            late.expect_tick(truth.tick - 1);
            message.clear();
            encoder.keyframe(message);
        }
        const std::string_view wrong = inaccuracy_of(early.snapshot(), truth);
        if (!decoded || !late.decode(message) || !wrong.empty() || late.snapshot() != early.snapshot()) {
            ADD_FAILURE() << scene.name << " went wrong at tick " << truth.tick << ": " << wrong;
            break;
        }
    }
    return static_cast<double>(delta_bytes) / static_cast<double>(scene.snapshots.size() - 1);
}

samples::Scene played(std::shared_ptr<const arena::Playlist> playlist, int seconds) {
    game::BotGame playing{std::move(playlist)};
    game::Game& game = playing.game;
    samples::Scene scene{game.playlist()->name, {game.arena().physics.gravity.x, game.arena().physics.gravity.y}};
    while (game.tick() < Tick{seconds} * ticks_per_s) {
        playing.step();
        if (game.tick() % ticks_per_snapshot == 0) game.take_snapshot(scene.snapshots.emplace_back());
    }
    return scene;
}

void disturb(Snapshot& now, auto any, auto one_in) {
    for (auto& ball : now.balls) {
        ball.x += ball.vx / 30;
        ball.y += ball.vy / 30;
        if (one_in(4)) (one_in(2) ? ball.vx : ball.vy) = one_in(3) ? 0 : any();
        if (one_in(20)) ++ball.color;
    }
    for (auto& brick : now.bricks) brick.hits += one_in(10) ? 1 : 0;
    for (auto& paddle : now.paddles) (one_in(2) ? paddle.x : paddle.y) += any();
}

// Anything may change in any snapshot, at a scale from a hundredth of a pixel to a million.
samples::Scene chaos(unsigned seed) {
    std::mt19937 random{seed};
    const double scale = std::pow(10.0, static_cast<int>(seed % 9) - 2);
    const auto any = [&] { return (static_cast<double>(random()) / std::mt19937::max() * 2 - 1) * scale; };
    const auto one_in = [&](unsigned chances) { return random() % chances == 0; };

    samples::Scene scene{"seed " + std::to_string(seed), {one_in(2) ? any() : 0, any()}};
    Snapshot now{.tick = (Tick{1} << 32) - 31};
    std::int64_t next_ball = (std::int64_t{1} << 32) - 10;
    for (int index = 0; index < 60; ++index) {
        now.tick += one_in(30) ? 7 : 2;
        std::erase_if(now.balls, [&](auto&) { return one_in(15); });
        std::erase_if(now.bricks, [&](auto&) { return one_in(15); });
        while (!one_in(2)) now.balls.push_back({next_ball++, any(), any(), any(), any(), std::abs(any())});
        if (one_in(2)) now.bricks.push_back({index * 3, any(), any(), any(), any(), 3});
        if (one_in(10)) now.paddles.resize(random() % 3, {1, any(), any(), any(), any()});
        disturb(now, any, one_in);
        scene.snapshots.push_back(now);
    }
    return scene;
}

TEST(Stream, ScriptedScenesAreAccurateForEarlyAndLateWatchers) {
    for (const auto& scene :
         {samples::duel(300), samples::falling(), samples::breakout(), samples::teams(), samples::vast()}) {
        stream_and_check(scene);
    }
}

TEST(Stream, AnySnapshotMayFollowAnyOther) {
    for (unsigned seed = 0; seed < 180; ++seed) stream_and_check(chaos(seed));
}

TEST(Stream, EveryBuiltInArenaIsAccurate) {
    for (const auto& playlist : game::built_in_playlists()) stream_and_check(played(playlist, 20));
}

TEST(Stream, ADuelWithBothPaddlesMovingTakesUnderEightBytes) { EXPECT_LT(stream_and_check(samples::duel(1800)), 8); }

TEST(Stream, FourASideTakesUnderFifteenHundredBytesASecond) {
    arena::Arena football = *game::find_built_in("football")->levels.front();
    football.seats = 8;
    constexpr int websocket_header_bytes = 2;
    const double bytes_per_s = (stream_and_check(played(playlist_of(football), 60)) + websocket_header_bytes) * 30;
    RecordProperty("bytes_per_s", static_cast<int>(bytes_per_s));
    EXPECT_LT(bytes_per_s, 1500);
}

TEST(Stream, ThePlazaTakesUnderNinetyBytesAndATwentyFifthOfItsJson) {
    const samples::Scene plaza = played(game::find_built_in("plaza"), 20);
    std::string json;
    append_snapshot_json(plaza.snapshots.back(), json);
    const double bytes = stream_and_check(plaza);
    EXPECT_LT(bytes, 90);
    EXPECT_LT(bytes * 25, static_cast<double>(json.size()));
}

TEST(Stream, ABallCostsNothingAtRestOrInFreeFall) {
    samples::Scene scene{"fall", {0, 480}};
    for (int index = 0; index < 30; ++index) {
        const double time_s = index / 30.0;
        scene.snapshots.push_back(
            {.tick = Tick{2} * index,
             .balls = {{0, 5, 100, 0, 0, 5}, {1, 50, (10 + 240 * time_s) * time_s, 0, 10 + 480 * time_s, 5}}});
    }
    EXPECT_EQ(stream_and_check(scene), 2);
}

TEST(Stream, NumbersThatAreNotFiniteStillGiveAReadableStream) {
    StreamEncoder encoder;
    StreamDecoder decoder;
    Snapshot now{.balls = {{0, 1, 2, 3, 4, 5}}};
    for (const double value : {1.0, std::numeric_limits<double>::infinity(), std::nan(""), -1e300, 7.0}) {
        now.tick += 2;
        now.balls[0].x = now.balls[0].vx = value;
        std::string message;
        encoder.encode(now, message);
        ASSERT_TRUE(decoder.decode(message));
    }
    EXPECT_EQ(inaccuracy_of(decoder.snapshot(), now), "");
}

class OneBall : public testing::Test {
protected:
    // Tick 4, no gravity, and ball 5 at (1, 2) with velocity (30, 0), radius 1 and colour #112233.
    const std::string keyframe =
        "\x11\x04\0\0\0"s + "\0\0\0\0"s + "\0\x06\x80\x1e\x80\x1e\x80\x3c\0\x80\x1e\x33\x22\x11\0"s;

    std::string refusal_of(const std::string& delta) {
        EXPECT_TRUE(decoder.decode(keyframe));
        const auto decoded = decoder.decode(delta);
        return decoded ? "accepted" : decoded.error().message;
    }

    StreamDecoder decoder;
};

TEST_F(OneBall, BytesWrittenFromTheDocumentDecode) {
    ASSERT_EQ(refusal_of("\xa0\x06\x02\x20\x1f\0"s), "accepted");
    EXPECT_TRUE(decoder.snapshot() == (Snapshot{.tick = 6, .balls = {{5, 2, 3, 30, -1, 1, 0x112233}}}));
}

TEST_F(OneBall, ARefusalNamesItsCause) {
    EXPECT_THAT(refusal_of(""), HasSubstr("ends too soon"));
    EXPECT_THAT(refusal_of("\0\x08"s), HasSubstr("the one before it is missing"));
    EXPECT_THAT(refusal_of("\x02\x06\x05\0\0\0\0\0"s), HasSubstr("out of range"));
    EXPECT_THAT(refusal_of("\x04\x06\xff\x7f"s), HasSubstr("out of range"));
    EXPECT_THAT(refusal_of("\x10\x06\x02\0\0"s), HasSubstr("removes something that is not there"));
    EXPECT_THAT(refusal_of("\x10\x06\0\x06\0\0\0\0\0\0\0\0\0"s), HasSubstr("used twice"));
    EXPECT_THAT(refusal_of("\x20\x06\x05\0\0\0"s), HasSubstr("corrects a ball that is not there"));
    EXPECT_THAT(refusal_of("\x20\x06\x01\xff\xff\xff\xff\xff\xff\x7f\0\0"s), HasSubstr("impossibly far"));
    EXPECT_THAT(refusal_of("\x20\x06\x01\xff\xff\xff\xff\xff\xff\xff\x01"s), HasSubstr("too long"));
    EXPECT_THAT(refusal_of("\0\x06\x01\x05\x01"s), HasSubstr("ends too soon"));
}

TEST_F(OneBall, AfterAFailureOnlyAKeyframeIsAccepted) {
    ASSERT_NE(refusal_of("\0\x08"s), "accepted");
    EXPECT_THAT(decoder.decode("\0\x08"s).error().message, HasSubstr("no keyframe"));
    EXPECT_EQ(refusal_of("\0\x06"s), "accepted");
}

TEST_F(OneBall, AServerCannotGrowAListWithoutEnd) {
    std::string delta = "\x10\x06\0\x07"s + std::string(8, '\0');
    for (int count = 0; count < 200'000; ++count) delta += "\x01\0\0\0\0\0\0\0\0"s;
    EXPECT_THAT(refusal_of(delta + '\0'), HasSubstr("a list is too long"));
}

}  // namespace
}  // namespace carom::protocol
