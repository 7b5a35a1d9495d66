// Prints what a spectator's client spends on one snapshot and on one frame of a large scene.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "shared/game/game.hpp"
#include "tests/client/core/sample_room.hpp"

namespace {

using namespace carom;

double thread_us() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

void measure(int balls) {
    const arena::Arena gas = game::read_arena(fmt::format(R"({{"format": 1, "width": 4000, "height": 2250, "spawners":
        [{{"count": {}, "radius": [4, 6], "speed": [50, 300]}}]}})",
                                                          balls))
                                 .value();
    game::Game game{arena::playlist_of(gas), 1};
    client::SampleRoom room{std::nullopt, gas};
    game::Snapshot snapshot;
    std::vector<double> snapshot_us, frame_us;
    for (Tick tick = 1; tick <= 10 * ticks_per_s; ++tick) {
        game.step();
        if (tick % ticks_per_snapshot == 0) {
            game.write_snapshot(snapshot);
            std::string bytes;
            room.encoder.encode(snapshot, bytes);
            const double start_us = thread_us();
            room.session.receive_binary(bytes, Ticks{tick});
            snapshot_us.push_back(thread_us() - start_us);
        }
        const double start_us = thread_us();
        if (room.session.frame(Ticks{tick}) != nullptr) frame_us.push_back(thread_us() - start_us);
    }
    fmt::print("{} balls: {:.0f} µs a snapshot, {:.0f} µs a frame (medians of thread CPU time)\n",
               snapshot.balls.size(), median(snapshot_us), median(frame_us));
}

}  // namespace

int main() {
    measure(200);
    measure(10'000);
}
