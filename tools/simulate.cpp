#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

#include "protocol/server_messages.hpp"
#include "shared/game/offline_game.hpp"
#include "tools/arena_file.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

struct SimulateOptions {
    std::string arena;
    double seconds = 0;
    std::optional<double> every_s;
    std::uint64_t seed = 1;
    bool bots = false;
    std::optional<int> players;
    bool time = false;
};

using std::chrono::nanoseconds;

nanoseconds thread_cpu_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + nanoseconds{time.tv_nsec};
}

// Reading this clock is a system call that costs more than a small game's step, so one reading's cost is taken off.
nanoseconds timed_step(game::Game& game) {
    const nanoseconds idle_start = thread_cpu_time();
    const nanoseconds start = thread_cpu_time();
    game.step();
    return (thread_cpu_time() - start) - (start - idle_start);
}

Tick ticks_in(double seconds) { return std::llround(seconds * ticks_per_s); }

void print_state(game::OfflineGame& offline, std::optional<double> us_per_step) {
    std::string line;
    protocol::append_snapshot_json(offline.take_snapshot(), line, protocol::Precision::full);
    if (us_per_step) line.insert(line.size() - 1, fmt::format(R"(,"us_per_step":{:.3f})", *us_per_step));
    print_line(line);
}

Status simulate(const SimulateOptions& options) {
    const auto playlist = find_playlist(options.arena);
    if (!playlist) return tl::unexpected{playlist.error()};
    game::OfflineGame offline{*playlist, options.seed, options.bots, options.players};
    if (offline.game().phase() == game::Phase::waiting || options.players > offline.game().seat_count()) {
        return tl::unexpected{fmt::format("{} takes {} to {} players, not {}", options.arena,
                                          offline.game().kind().min_players, offline.game().seat_count(),
                                          options.players.value_or(0))};
    }

    const Tick last_tick = ticks_in(options.seconds);
    const double every_s = std::max(options.every_s.value_or(options.seconds), tick_s);
    double lines = 0;
    Tick steps = 0;
    nanoseconds in_steps{};
    for (; steps < last_tick && !offline.finished(); ++steps) {
        if (steps == ticks_in((lines + 1) * every_s)) {
            print_state(offline, std::nullopt);
            ++lines;
        }
        offline.let_bots_steer();
        if (options.time) {
            in_steps += timed_step(offline.game());
        } else {
            offline.game().step();
        }
    }

    const double total_us = std::max(std::chrono::duration<double, std::micro>{in_steps}.count(), 0.0);
    const double us_per_step = total_us / static_cast<double>(std::max<Tick>(steps, 1));
    print_state(offline, options.time ? std::optional{us_per_step} : std::nullopt);
    return {};
}

}  // namespace

void add_simulate(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("simulate", "Step an arena offline and print snapshots as JSON lines");
    auto& options = options_for<SimulateOptions>(command, chosen, simulate);
    command.add_option("ARENA", options.arena, "A built-in arena's name, or a file")->required();
    command.add_option("--seconds", options.seconds, "How much game time")->required()->check(between(0, most_seconds));
    command.add_option("--every", options.every_s, "Also print this often, in seconds")
        ->check(between(1e-3, most_seconds));
    command.add_option("--seed", options.seed, "For everything random")
        ->capture_default_str()
        ->check(between(0, 0x1p64));
    command.add_flag("--bots", options.bots, "Let the best bot play every seat");
    command.add_option("--players", options.players, "How many seats to fill")->check(between(1, 255));
    command.add_flag("--time", options.time, "Add us_per_step to the last line");
}

}  // namespace carom::tools
