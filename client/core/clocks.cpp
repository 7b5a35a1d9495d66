#include "client/core/clocks.hpp"

#include <algorithm>
#include <cmath>

namespace carom::client {
namespace {

using namespace std::chrono_literals;

constexpr double slew_time_ticks = 30;  // The time constant with which an error is worked off.
constexpr double max_slew = 0.15;       // As a share of normal speed. More is seen as a change of pace.
constexpr double jump_error_ticks = 30;

// Both clocks cover the link's ordinary jitter but not its rare stalls, which would add their length to every frame.
constexpr double covered_snapshots = 0.9;
constexpr double covered_pongs = 0.75;
constexpr double past_margin_ticks = 0.75;
constexpr double wanted_lead_ticks = 2;

constexpr Seconds burst_gap = 2ms;
constexpr std::size_t max_unanswered_pings = 64;

// The offset at which something sent at `sent`, which reached the server at `tick`, would have had the wanted lead.
double offset_to_reach(Tick tick, Seconds sent) {
    return static_cast<double>(tick) - in_ticks(sent) + wanted_lead_ticks;
}

}  // namespace

double SlewedClock::advance(Seconds now) {
    const double error_ticks = aim_ticks_ - offset_ticks();
    const double elapsed_ticks = std::max(in_ticks(now - advanced_at_), 0.0);
    const double reach_ticks = std::min(std::abs(error_ticks) / slew_time_ticks, max_slew) * elapsed_ticks;
    const bool jumps = std::abs(error_ticks) > jump_error_ticks;
    offset_ticks_ = jumps ? aim_ticks_ : offset_ticks() + std::clamp(error_ticks, -reach_ticks, reach_ticks);
    advanced_at_ = now;
    return in_ticks(now) + *offset_ticks_;
}

void PastClock::note_snapshot(Tick tick, Seconds arrived) {
    // Snapshots that were held up together come in a burst, which is one piece of news about the link.
    if (!newest_tick_ || arrived - newest_arrived_ >= burst_gap) {
        const Tick drawable_until = newest_tick_.value_or(tick - ticks_per_snapshot);
        needed_delays_.add(in_ticks(arrived) - static_cast<double>(drawable_until));
        clock_.aim(-needed_delays_.quantile(covered_snapshots) - past_margin_ticks);
    }
    newest_tick_ = tick;
    newest_arrived_ = arrived;
}

FutureClock::FutureClock(Tick tick, Seconds sent) : offset_at_last_ping_ticks_{offset_to_reach(tick, sent)} {
    need_offset(offset_at_last_ping_ticks_);
}

std::int64_t FutureClock::note_ping(Seconds now) {
    if (unanswered_.size() == max_unanswered_pings) unanswered_.pop_front();
    unanswered_.push_back({next_ping_id_, now, std::min(offset_at_last_ping_ticks_, clock_.offset_ticks())});
    offset_at_last_ping_ticks_ = clock_.offset_ticks();
    return next_ping_id_++;
}

// A pong's lead covers exactly the inputs sent between its ping and the one before. Taking it from the offset of that
// time, not the present one, gives a measurement that the clock's own corrections cannot make oscillate.
void FutureClock::note_pong(const protocol::Pong& pong, Seconds arrived) {
    const auto ping = std::ranges::find(unanswered_, pong.id, &SentPing::id);
    if (ping == unanswered_.end()) return;
    round_trips_s_.add((arrived - ping->sent).count());
    double offset_ticks = offset_to_reach(pong.tick, ping->sent);
    if (pong.lead) {
        offset_ticks = std::max(offset_ticks, ping->offset_ticks + wanted_lead_ticks - static_cast<double>(*pong.lead));
    }
    need_offset(offset_ticks);
    unanswered_.erase(unanswered_.begin(), ping + 1);
}

std::optional<Seconds> FutureClock::round_trip() const {
    if (round_trips_s_.empty()) return std::nullopt;
    return Seconds{round_trips_s_.quantile(0.5)};
}

void FutureClock::need_offset(double offset_ticks) {
    needed_offsets_.add(offset_ticks);
    clock_.aim(needed_offsets_.quantile(covered_pongs));
}

}  // namespace carom::client
