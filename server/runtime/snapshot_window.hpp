#pragma once

#include "shared/ticks.hpp"

namespace carom::server {

// Keeps snapshots from queueing where the server cannot see them: in a proxy, or in the client itself. A client
// acknowledges the newest tick that it has taken. It may then have on the way as much as it has lately been taking in
// about a second. Past that it gets nothing until it has taken all of it, and then starts again from the present.
//
// A client that acknowledges nothing is not limited.
class SnapshotWindow {
public:
    // Whether to send the snapshot of this tick. If so, it counts as sent.
    [[nodiscard]] bool admit(Tick tick);
    // The next acknowledgement is expected as far off as the last was, or after `least_period` if that is longer.
    void acknowledge(Tick seen, Tick now, Tick least_period = 0);

private:
    Tick sent_ = 0;
    Tick acknowledged_ = 0;
    Tick acknowledged_at_ = 0;
    Tick round_trip_ = ticks_per_s;  // The shortest so far.
    float pace_ = 1;                 // Ticks that the client takes in one tick: 1 if it keeps up.
    float size_ = 0;                 // In ticks, and 0 before the first acknowledgement.
    bool emptying_ = false;
};

}  // namespace carom::server
