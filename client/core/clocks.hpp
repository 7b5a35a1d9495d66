#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "client/core/recent_samples.hpp"
#include "client/core/seconds.hpp"
#include "protocol/server_messages.hpp"

// A client keeps two readings of the room's clock, in fractional ticks: the past that it has snapshots for, and the
// future in which an input sent now will act.
namespace carom::client {

// The local clock plus an offset. It reaches a new offset by running a little fast or slow, unless that is far off.
class SlewedClock {
public:
    void aim(double offset_ticks) { aim_ticks_ = offset_ticks; }
    [[nodiscard]] double advance(Seconds now);
    [[nodiscard]] double offset_ticks() const { return offset_ticks_.value_or(aim_ticks_); }

private:
    double aim_ticks_ = 0;
    std::optional<double> offset_ticks_;
    Seconds advanced_at_{};
};

// Runs just late enough that the next snapshot is nearly always there when it is needed.
class PastClock {
public:
    void note_snapshot(Tick tick, Seconds arrived);
    [[nodiscard]] double advance(Seconds now) { return clock_.advance(now); }

private:
    SlewedClock clock_;
    RecentSamples<64> needed_delays_;
    std::optional<Tick> newest_tick_;
    Seconds newest_arrived_{};
};

// Runs just early enough that inputs nearly always reach the server before their tick. It also times the round trip.
class FutureClock {
public:
    // `tick` is the server's at a moment when something sent at `sent` reached it.
    FutureClock(Tick tick, Seconds sent);

    // Returns the id to send.
    [[nodiscard]] std::int64_t note_ping(Seconds now);
    void note_pong(const protocol::Pong& pong, Seconds arrived);

    [[nodiscard]] double advance(Seconds now) { return clock_.advance(now); }
    [[nodiscard]] std::optional<Seconds> round_trip() const;

private:
    struct SentPing {
        std::int64_t id = 0;
        Seconds sent{};
        double offset_ticks = 0;  // The lowest with which inputs were stamped since the ping before.
    };

    void need_offset(double offset_ticks);

    SlewedClock clock_;
    RecentSamples<16> needed_offsets_;
    RecentSamples<7> round_trips_s_;
    std::deque<SentPing> unanswered_;
    std::int64_t next_ping_id_ = 0;
    double offset_at_last_ping_ticks_ = 0;
};

}  // namespace carom::client
