#include "client/core/disc_prediction.hpp"

#include <utility>

#include "client/core/interpolation.hpp"
#include "client/core/snapshot_queries.hpp"

namespace carom::client {
namespace {

// A hand that moves a mallet stops or turns far sooner than a round trip, so its last input is trusted only this long.
constexpr double mallet_stroke_s = 2 * tick_s;

void fade_into(auto& body, Correction& correction, Seconds elapsed) {
    const physics::Vec2 offset = correction.fade(elapsed);
    body.x += offset.x;
    body.y += offset.y;
}

}  // namespace

std::optional<protocol::Input> DiscPrediction::advance(const game::Snapshot& newest, double future_tick,
                                                       std::optional<game::Command> steering) {
    if (future_tick < drawn_tick_ - 1) *this = {*arena_, seat_};  // The clock has jumped back.
    const Tick running_tick = running_tick_at(future_tick);
    inputs_.forget_before(newest.tick);
    const auto input = steering ? stamp(*steering, running_tick) : std::nullopt;

    if (path_.empty() || path_.front().tick != newest.tick) {
        // At a kick-off everything is put somewhere else, which is no error to hide.
        const bool follows_on = !path_.empty() && drawn_tick_ >= static_cast<double>(newest.tick) &&
                                (!newest.kickoff || newest.kickoff == path_.front().kickoff);
        game::Snapshot shown;
        if (follows_on) read(drawn_tick_, shown);
        start_from(newest);
        run_to(running_tick);
        hide_errors(shown);
    }
    run_to(running_tick);
    drawn_tick_ = future_tick;
    return input;
}

// A tick that has been partly drawn keeps its input, or a drawn kick could become a miss. A tap of the button that
// falls within such a tick waits for the next.
std::optional<protocol::Input> DiscPrediction::stamp(game::Command steering, Tick running_tick) {
    const bool kicks = arena_->players->control == arena::Piece::disc;
    steering.buttons = kicks ? unsent_buttons_ |= steering.buttons : 0;
    // Rounded by way of the wire, so that both ends step with the same numbers.
    // Two casts to float would not do: g++ 12 vectorises the pair and drops the rounding.
    const auto sent = protocol::read_binary_input(protocol::write_binary_input({steering}), 0);
    if (!sent) return std::nullopt;
    const auto input = inputs_.stamp(sent->command, running_tick_at(drawn_tick_) + 1, running_tick);
    if (inputs_.latest().buttons == steering.buttons) unsent_buttons_ = 0;
    return input;
}

void DiscPrediction::start_from(const game::Snapshot& newest) {
    path_.assign(1, newest);
    path_.front().events.clear();
    forecast_.emplace(*arena_, newest);
    if (arena_->players->control == arena::Piece::mallet) {
        for (const game::DiscState& other : newest.discs) {
            const double reach_px = arena_->players->speed * mallet_stroke_s;
            forecast_->steer(other.seat, {game::Command::Kind::target, other.x + other.move_x * reach_px,
                                          other.y + other.move_y * reach_px});
        }
    }
    forecast_->resume(seat_, inputs_.at(newest.tick));
}

void DiscPrediction::run_to(Tick tick) {
    while (path_.back().tick < tick) {
        game::Snapshot next{.phase = path_.back().phase};
        forecast_->steer(seat_, inputs_.at(path_.back().tick + 1));
        forecast_->step();
        forecast_->take_snapshot(next);
        path_.push_back(std::move(next));
    }
}

void DiscPrediction::read(double tick, game::Snapshot& out) const {
    const double ticks = std::max(tick - static_cast<double>(path_.front().tick), 0.0);
    const std::size_t index = std::min(static_cast<std::size_t>(ticks), path_.size() - 2);
    interpolate(path_[index], path_[index + 1], std::min(ticks - static_cast<double>(index), 1.0), out);
}

void DiscPrediction::hide_errors(const game::Snapshot& shown) {
    game::Snapshot right;
    read(drawn_tick_, right);
    for (const game::BallState& ball : right.balls) {
        const game::BallState* was = find_by_id(shown.balls, ball.id);
        was != nullptr ? ball_corrections_[ball.id].add(position_of(*was) - position_of(ball))
                       : void(ball_corrections_.erase(ball.id));
    }
    for (const game::DiscState& disc : right.discs) {
        const game::DiscState* was = find_disc(shown, disc.seat);
        was != nullptr ? disc_corrections_[disc.seat].add(position_of(*was) - position_of(disc))
                       : void(disc_corrections_.erase(disc.seat));
    }
}

std::vector<TimedEvent> DiscPrediction::draw(game::Snapshot& state, Seconds elapsed) {
    game::Snapshot ahead;
    read(drawn_tick_, ahead);
    for (game::BallState& ball : ahead.balls) fade_into(ball, ball_corrections_[ball.id], elapsed);
    for (game::DiscState& disc : ahead.discs) fade_into(disc, disc_corrections_[disc.seat], elapsed);
    state.tick = ahead.tick;
    state.balls = std::move(ahead.balls);
    state.discs = std::move(ahead.discs);

    std::vector<TimedEvent> hits;
    const Tick heard_until = running_tick_at(std::exchange(heard_tick_, drawn_tick_));
    for (const game::Snapshot& step : path_) {
        if (step.tick <= heard_until || step.tick > running_tick_at(drawn_tick_)) continue;
        for (const game::Event& event : step.events) hits.push_back({step.tick, event});
    }
    return hits;
}

}  // namespace carom::client
