#include "client/view/replay_controls.hpp"

#include <fmt/format.h>

#include "client/core/snapshot_queries.hpp"
#include "client/view/captions.hpp"

namespace carom::view {
namespace {

constexpr client::Seconds skip_time{5};
constexpr client::Seconds run_up_time{3};  // A mark leads to the rally that ended in it.

int speed_index(const client::ReplayPlayer& player) {
    return static_cast<int>(std::ranges::lower_bound(replay_speeds, player.speed()) - replay_speeds.begin());
}

void choose_speed(client::ReplayPlayer& player, int index) {
    player.set_speed(replay_speeds[std::clamp(index, 0, static_cast<int>(replay_speeds.size()) - 1)]);
}

}  // namespace

void control_replay(client::ReplayPlayer& player, ReplayAction action, double value) {
    switch (action) {
        case ReplayAction::toggle:
            return player.set_paused(!player.paused());
        case ReplayAction::back:
            return player.seek(player.position() - skip_time);
        case ReplayAction::forward:
            return player.seek(player.position() + skip_time);
        case ReplayAction::slower:
            return choose_speed(player, speed_index(player) - 1);
        case ReplayAction::faster:
            return choose_speed(player, speed_index(player) + 1);
        case ReplayAction::seek:
            return player.seek(client::Seconds{value});
        case ReplayAction::set_speed:
            return choose_speed(player, static_cast<int>(value));
        case ReplayAction::go_to_mark:
            if (const auto* mark = client::item_at(player.marks(), static_cast<int>(value)))
                player.seek(mark->time - run_up_time);
    }
}

Situation next_situation(client::ReplayPlayer& player, client::Seconds now) {
    const game::Snapshot& state = player.frame(now);
    return {*player.arena(), player.kind(), state, player.roster(), std::nullopt, false};
}

ReplayBar bar_of(const client::ReplayPlayer& player) {
    const double seconds = player.position().count(), duration_s = player.duration().count();
    return {.play_label = player.paused() ? "Play" : "Pause",
            .seconds = seconds,
            .duration_s = duration_s,
            .time = fmt::format("{} / {}", clock_text(seconds), clock_text(duration_s)),
            .speed = speed_index(player),
            .warning = player.cut_off() ? "This replay was cut off, and plays as far as it goes." : ""};
}

std::vector<TimelineMark> marks_of(const client::ReplayPlayer& player) {
    std::vector<TimelineMark> marks;
    for (const auto& [time, is_goal] : player.marks()) {
        marks.push_back({time.count(), fmt::format("{} {} at {}", is_goal ? "Goal" : "Miss", marks.size() + 1,
                                                   clock_text(time.count()))});
    }
    return marks;
}

}  // namespace carom::view
