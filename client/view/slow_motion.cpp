#include "client/view/slow_motion.hpp"

#include <cmath>

#include "client/core/interpolation.hpp"

namespace carom::view {
namespace {

using client::Seconds;

// A break begins with the celebration, and ends with a moment in which to find one's disc again.
constexpr Seconds celebration_time{0.55}, showing_time{1.75}, regrouping_time{0.15};
constexpr Seconds celebration_of_a_win{1.5};

// The showing slows down steadily, and goes on a little past the goal.
constexpr double first_speed = 0.9, last_speed = 0.3;
constexpr Seconds footage_time = showing_time * (first_speed + last_speed) / 2;
constexpr Seconds follow_through{0.1};

// These bound what is copied in each frame, and kept.
constexpr std::size_t max_filmed_things = 500;
constexpr std::size_t max_footage_frames = 600;

}  // namespace

const SlowMotion::Frame* SlowMotion::advance(const Situation& live, Seconds now) {
    const game::Snapshot& state = live.state;
    if (plan_ && (state.phase != plan_->phase || now >= plan_->starts + showing_time ||
                  (state.kickoff && state.phase == game::Phase::playing))) {
        plan_.reset();
        footage_.clear();
    }
    if (!plan_) plan_for(state, now);
    const bool is_filmed = live.kind.contest && state.balls.size() + state.bricks.size() <= max_filmed_things;
    if (!plan_ && (!is_filmed || state.phase != game::Phase::playing)) {
        footage_.clear();
    } else if (!plan_ || footage_.back().at < plan_->footage_ends) {
        record(state, now);
    }
    if (!plan_ || now < plan_->starts) return nullptr;

    frame_.progress = (now - plan_->starts) / showing_time;
    frame_.speed = std::lerp(first_speed, last_speed, frame_.progress);
    play_to(plan_->footage_ends - footage_time + (now - plan_->starts) * (first_speed + frame_.speed) / 2);
    return &frame_;
}

void SlowMotion::plan_for(const game::Snapshot& state, Seconds now) {
    const auto goal = std::ranges::find(state.events, game::EventKind::goal, &game::Event::kind);
    if (goal == state.events.end() || footage_.empty() || now - footage_.front().at < footage_time / 2) return;
    const bool has_won = state.phase == game::Phase::finished;
    const Seconds break_time = Ticks{goal->id.value_or(0)};
    if (!has_won && break_time < celebration_time + showing_time + regrouping_time) return;
    plan_ = {state.phase, now + follow_through, now + (has_won ? celebration_of_a_win : celebration_time)};
    unplayed_ = 0;
}

void SlowMotion::record(const game::Snapshot& state, Seconds now) {
    footage_.push_back({now, state});
    // Frames are interpolated by their ticks, and several frames may share a snapshot's.
    footage_.back().state.tick = std::llround(now.count() * ticks_per_s);
    footage_.back().state.phase = game::Phase::playing;
    while (footage_.size() > max_footage_frames || now - footage_.front().at > footage_time) footage_.pop_front();
}

void SlowMotion::play_to(Seconds at) {
    std::vector<game::Event> events;
    for (; unplayed_ < footage_.size() && (unplayed_ == 0 || footage_[unplayed_].at <= at); ++unplayed_) {
        const std::vector<game::Event>& due = footage_[unplayed_].state.events;
        events.insert(events.end(), due.begin(), due.end());
    }
    const Footage &from = footage_[unplayed_ - 1], &to = footage_[std::min(unplayed_, footage_.size() - 1)];
    const double share = at > from.at && to.at > from.at ? (at - from.at) / (to.at - from.at) : 0;
    client::interpolate(from.state, to.state, share, frame_.state);
    frame_.state.events = std::move(events);
}

}  // namespace carom::view
