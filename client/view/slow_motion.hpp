#pragma once

#include <deque>
#include <optional>

#include "client/core/seconds.hpp"
#include "client/view/situation.hpp"

namespace carom::view {

// Shows a goal again from the frames that led to it, during the break that follows or once it has won the game.
// Only the picture is replaced: the game, its captions and the player's input go on meanwhile.
class SlowMotion {
public:
    struct Frame {
        game::Snapshot state;
        double speed = 1;     // As a share of life's.
        double progress = 0;  // From 0 to 1.
    };

    // Takes every live frame. Returns what to draw in its place, or null. Valid until the next call.
    [[nodiscard]] const Frame* advance(const Situation& live, client::Seconds now);

private:
    struct Footage {
        client::Seconds at;
        game::Snapshot state;
    };

    struct Plan {
        game::Phase phase;  // That the goal left the game in.
        client::Seconds footage_ends, starts;
    };

    void plan_for(const game::Snapshot& state, client::Seconds now);
    void record(const game::Snapshot& state, client::Seconds now);
    void play_to(client::Seconds at);

    std::deque<Footage> footage_;
    std::optional<Plan> plan_;
    std::size_t unplayed_ = 0;  // The first of the footage whose events have not been given.
    Frame frame_;
};

}  // namespace carom::view
