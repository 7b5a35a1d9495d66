#include <benchmark/benchmark.h>

#include <random>

#include "bench/bot_game.hpp"
#include "protocol/replay.hpp"
#include "protocol/server_messages.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"

// Each benchmark works on up to a minute of a built-in arena, with medium bots in every seat.
namespace carom::protocol {
namespace {

struct Recording {
    Gravity gravity;
    std::vector<game::Snapshot> snapshots;
    std::vector<std::string> messages;
    std::string replay;
};

Recording record(const char* arena_name) {
    game::BotGame playing{game::find_built_in(arena_name)};
    game::Game& game = playing.game;

    Recording recording{{game.arena().physics.gravity.x, game.arena().physics.gravity.y}};
    StreamEncoder encoder{recording.gravity};
    ReplayWriter writer;
    writer.set_arena(arena::to_whole_text(game.arena()), game.kind());
    while (game.tick() < tick_count(std::chrono::minutes{1}) && game.phase() != game::Phase::finished) {
        playing.step();
        if (game.tick() % ticks_per_snapshot != 0) continue;
        game.take_snapshot(recording.snapshots.emplace_back());
        encoder.encode(recording.snapshots.back(), recording.messages.emplace_back());
        writer.add_snapshot(recording.snapshots.back(), recording.messages.back(), encoder);
    }
    writer.finish();
    recording.replay = compress_replay(writer.take_chunk());
    return recording;
}

void write_each_snapshot(benchmark::State& state, const Recording& recording, auto write) {
    std::string message;
    double bytes = 0;
    while (state.KeepRunningBatch(std::ssize(recording.snapshots))) {
        for (const game::Snapshot& snapshot : recording.snapshots) {
            message.clear();
            write(snapshot, message);
            bytes += static_cast<double>(message.size());
        }
    }
    state.counters["bytes"] = {bytes, benchmark::Counter::kAvgIterations};
}

void encode(benchmark::State& state, const char* arena_name) {
    const Recording recording = record(arena_name);
    StreamEncoder encoder{recording.gravity};
    write_each_snapshot(state, recording, [&](const auto& snapshot, auto& out) { encoder.encode(snapshot, out); });
}

void json(benchmark::State& state, const char* arena_name) {
    write_each_snapshot(state, record(arena_name),
                        [](const auto& snapshot, auto& out) { append_snapshot_json(snapshot, out); });
}

void decode(benchmark::State& state, const char* arena_name) {
    const Recording recording = record(arena_name);
    StreamDecoder decoder;
    while (state.KeepRunningBatch(std::ssize(recording.messages))) {
        for (const std::string& message : recording.messages) benchmark::DoNotOptimize(decoder.decode(message));
    }
}

void seek(benchmark::State& state, const char* arena_name) {
    const Recording recording = record(arena_name);
    auto replay = ReplayReader::open(recording.replay).value();
    std::mt19937 random{1};
    while (state.KeepRunning()) benchmark::DoNotOptimize(replay.seek(random() % replay.frame_count()));
    state.counters["replay_bytes"] = static_cast<double>(recording.replay.size());
    state.counters["replay_s"] = static_cast<double>(replay.frame_count()) / replay_frames_per_s;
}

BENCHMARK_CAPTURE(encode, duel, "duel");
BENCHMARK_CAPTURE(encode, bricks, "bricks");
BENCHMARK_CAPTURE(encode, fountain, "fountain");
BENCHMARK_CAPTURE(encode, plaza, "plaza");
BENCHMARK_CAPTURE(json, duel, "duel");
BENCHMARK_CAPTURE(json, bricks, "bricks");
BENCHMARK_CAPTURE(json, fountain, "fountain");
BENCHMARK_CAPTURE(json, plaza, "plaza");
BENCHMARK_CAPTURE(decode, duel, "duel");
BENCHMARK_CAPTURE(decode, plaza, "plaza");
BENCHMARK_CAPTURE(seek, duel, "duel");
BENCHMARK_CAPTURE(seek, plaza, "plaza");

}  // namespace
}  // namespace carom::protocol
