#pragma once

#include <optional>
#include <vector>

#include "shared/game/paddle.hpp"
#include "shared/prefetch.hpp"
#include "shared/ticks.hpp"

namespace carom::server {

// One seat's inputs: the one in force, and those that wait for their tick. `now` is the last tick stepped.
class InputQueue {
public:
    // A tick of 0 means the next. False, with nothing queued, if the tick is too far ahead.
    [[nodiscard]] bool push(game::Command command, Tick tick, Tick now);
    // The command for the step that produces `tick`.
    [[nodiscard]] game::Command advance_to(Tick tick);

    void prefetch() const { prefetch_items(waiting_); }
    [[nodiscard]] game::Command in_force() const { return in_force_; }
    // The fewest ticks by which an input came early since the last call; 0 or less if one was late.
    [[nodiscard]] std::optional<Tick> take_lead();

private:
    struct Waiting {
        Tick tick = 0;
        game::Command command;
    };

    game::Command in_force_;
    std::vector<Waiting> waiting_;  // In tick order, one a tick.
    std::optional<Tick> lead_;
};

}  // namespace carom::server
