#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "protocol/replay.hpp"
#include "protocol/server_messages.hpp"
#include "tests/protocol/sample_scenes.hpp"

namespace carom::protocol {
namespace {

std::string contents(const std::string& name) {
    return (std::ostringstream{} << std::ifstream{"tests/golden/" + name, std::ios::binary}.rdbuf()).str();
}

// CAROM_WRITE_GOLDEN=1 creates a file that is missing. It never replaces one: users have stored what they show.
std::string golden(const std::string& name, const std::string& fresh) {
    const std::string path = "tests/golden/" + name;
    if (std::getenv("CAROM_WRITE_GOLDEN") != nullptr && !std::filesystem::exists(path)) {
        std::ofstream{path, std::ios::binary} << fresh;
    }
    return contents(name);
}

std::string hex(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<std::uint8_t>(byte));
    return text;
}

std::string json_of(const game::Snapshot& snapshot) {
    std::string json;
    append_snapshot_json(snapshot, json, Precision::full);
    return json;
}

std::string vectors_of(const samples::Scene& scene) {
    StreamEncoder encoder{scene.gravity};
    StreamDecoder decoder;
    const Tick welcome_tick = scene.snapshots.front().tick - 1;
    decoder.expect_tick(welcome_tick);

    std::vector<std::string> entries;
    for (const game::Snapshot& snapshot : scene.snapshots) {
        std::string message, keyframe;
        encoder.encode(snapshot, message);
        encoder.keyframe(keyframe);
        if (entries.size() == 5) message += "\x63\x02hi";  // A section that no reader knows.
        EXPECT_TRUE(decoder.decode(message));
        entries.push_back(fmt::format(R"({{"hex":"{}","keyframe_hex":"{}","snapshot":{}}})", hex(message),
                                      hex(keyframe), json_of(decoder.snapshot())));
    }
    return fmt::format("{{\"welcome_tick\":{},\"messages\":[\n{}\n]}}\n", welcome_tick, fmt::join(entries, ",\n"));
}

TEST(Golden, StreamsHaveTheirRecordedBytesAndDecodeAsRecorded) {
    for (const auto& scene :
         {samples::duel(30), samples::falling(), samples::breakout(), samples::teams(), samples::vast()}) {
        const std::string fresh = vectors_of(scene);
        EXPECT_EQ(golden("stream-" + scene.name + ".json", fresh), fresh) << scene.name;
    }
}

std::string summary_of(ReplayReader& replay) {
    constexpr std::array kinds{"goal", "life_lost", "level"};
    std::vector<std::string> marks, frames;
    for (const ReplayMark& mark : replay.marks()) {
        marks.push_back(fmt::format(R"({{"kind":"{}","frame":{},"seat":{}}})",
                                    kinds.at(static_cast<std::size_t>(mark.kind)), mark.frame,
                                    mark.seat ? std::to_string(*mark.seat) : "null"));
    }
    for (const std::size_t frame : {0, 99, 119, 120, 249, 250, 7, 439}) {
        EXPECT_TRUE(replay.seek(frame));
        std::vector<std::string> players;
        for (const Participant& player : replay.players()) {
            players.push_back(
                fmt::format(R"({{"seat":{},"name":"{}","bot":{}}})", player.seat, player.name, player.bot));
        }
        game::Snapshot state = replay.snapshot();
        state.events.clear();
        frames.push_back(fmt::format(R"({{"frame":{},"arena":{},"players":[{}],"snapshot":{}}})", frame,
                                     replay.arena_json(), fmt::join(players, ","), json_of(state)));
    }
    return fmt::format("{{\"frame_count\":{},\"cut_off\":{},\n\"marks\":[{}],\n\"frames\":[\n{}\n]}}\n",
                       replay.frame_count(), replay.cut_off(), fmt::join(marks, ","), fmt::join(frames, ",\n"));
}

TEST(Golden, AReplayFromBeforeEventsPlaysAsRecordedCompressedOrNot) {
    for (const char* name : {"replay-1.carom", "replay-1.uncompressed"}) {
        auto replay = ReplayReader::open(contents(name));
        ASSERT_TRUE(replay) << replay.error().message;
        EXPECT_EQ(summary_of(*replay), contents("replay-1.json"));
        EXPECT_FALSE(replay->kind());
    }
}

TEST(Golden, AReplayFromBeforeEventsIsGivenThem) {
    auto replay = ReplayReader::open(contents("replay-1.carom")).value();
    std::map<game::EventKind, int> counts;
    for (std::size_t frame = 0; frame < replay.frame_count(); ++frame) {
        ASSERT_TRUE(replay.seek(frame));
        for (const game::Event& event : replay.snapshot().events) ++counts[event.kind];
    }
    EXPECT_EQ(counts[game::EventKind::goal], 4);
    EXPECT_EQ(counts[game::EventKind::finish], 1);
    EXPECT_GT(counts[game::EventKind::bounce], 10);
}

TEST(Golden, AReplayWithEventsHasItsRecordedBytesAndSaysWhatKindOfGameItIs) {
    const std::string chunks = samples::record_with_a_crash(samples::duel(450));
    EXPECT_EQ(golden("replay-1-events.uncompressed", chunks), chunks);
    auto replay = ReplayReader::open(chunks).value();
    EXPECT_EQ(summary_of(replay), contents("replay-1.json"));
    EXPECT_TRUE(replay.kind() == (game::GameKind{.control = game::Control::rail, .contest = true, .min_players = 2}));
    ASSERT_TRUE(replay.seek(199));
    EXPECT_EQ(replay.snapshot().events.at(0).seat, 1);
}

}  // namespace
}  // namespace carom::protocol
