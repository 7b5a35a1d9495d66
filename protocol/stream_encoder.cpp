#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "protocol/binary/discs.hpp"
#include "protocol/binary/records.hpp"
#include "protocol/stream.hpp"
#include "shared/prefetch.hpp"

namespace carom::protocol {
namespace {

// On each axis, which keeps a ball within 0.18 px in any direction.
constexpr double position_tolerance_px = 0.125;

struct VelocityRule {
    double tolerance_px_per_s;
    int units;
};
// Players predict bounces from the velocity. For watchers it only has to keep the position right for a snapshot.
constexpr VelocityRule for_players{1.0 / velocity_units_per_px_per_s, 1};
constexpr VelocityRule for_watchers{4, coarse_velocity_units};

Pull pull_of(Gravity gravity) {
    const auto along = [](double px_per_s2) {
        const double gain_px_per_s = px_per_s2 / snapshots_per_s;
        return AxisPull{quantise(gain_px_per_s / 2, velocity_units_per_px_per_s),
                        quantise(gain_px_per_s, velocity_units_per_px_per_s)};
    };
    return {along(gravity.x), along(gravity.y)};
}

PredictedBall as_sent(const game::BallState& ball) {
    const auto along = [](double px, double px_per_s) {
        return AxisMotion{quantise(px, position_units_per_px), quantise(px_per_s, velocity_units_per_px_per_s)};
    };
    return {ball.id,
            {along(ball.x, ball.vx), along(ball.y, ball.vy)},
            quantise(ball.radius, position_units_per_px),
            ball.color};
}

game::BrickState as_sent(const game::BrickState& brick) { return brick; }

// Whether the reader's copy can stay in its list. One that cannot is taken out and added anew.
bool still_fits(const PredictedBall& sent, const game::BallState& ball) {
    return sent.id == ball.id && sent.color == ball.color &&
           sent.radius == quantise(ball.radius, position_units_per_px);
}

bool still_fits(const game::BrickState& sent, const game::BrickState& brick) { return sent == brick; }

// The first item from `index` on whose id is not below `id`, or null.
template <class Item>
const Item* skip_to(const std::vector<Item>& items, std::size_t& index, std::int64_t id) {
    while (index < items.size() && items[index].id < id) ++index;
    return index < items.size() ? &items[index] : nullptr;
}

// Writes an increasing series as its gaps, which are never 0, so that 0 can end it.
class Gaps {
public:
    std::int64_t to(std::int64_t value) { return value - std::exchange(last_, value); }

private:
    std::int64_t last_ = -1;
};

template <class Sent, class Actual>
bool write_edits(RecordWriter& out, std::vector<Sent>& sent, const std::vector<Actual>& actual) {
    if (std::ranges::equal(sent, actual, [](const Sent& a, const Actual& b) { return still_fits(a, b); })) return false;

    Gaps places;
    for (std::size_t place = 0, index = 0; place < sent.size(); ++place) {
        const Actual* now = skip_to(actual, index, sent[place].id);
        if (now == nullptr || !still_fits(sent[place], *now)) out.varint(places.to(static_cast<std::int64_t>(place)));
    }
    out.varint(0);

    std::vector<Sent> edited;
    edited.reserve(actual.size());
    Gaps ids;
    for (std::size_t index = 0; const Actual& now : actual) {
        if (const Sent* before = skip_to(sent, index, now.id); before != nullptr && still_fits(*before, now)) {
            edited.push_back(*before);
        } else {
            out.varint(ids.to(now.id));
            lay_out(out, edited.emplace_back(as_sent(now)));
        }
    }
    out.varint(0);
    sent = std::move(edited);
    return true;
}

// The edits that make this list from an empty one.
void write_whole(RecordWriter& out, const auto& items) {
    out.varint(0);
    Gaps ids;
    for (const auto& item : items) {
        out.varint(ids.to(item.id));
        lay_out(out, item);
    }
    out.varint(0);
}

bool strays(const AxisMotion& motion, double px, double px_per_s, VelocityRule rule) {
    const double position_error = static_cast<double>(motion.position) - px * position_units_per_px;
    const double velocity_error = static_cast<double>(motion.velocity) - px_per_s * velocity_units_per_px_per_s;
    // Negated, so that a value that is not a number is corrected too, and the prediction stays bounded.
    return !(std::abs(position_error) <= position_tolerance_px * position_units_per_px &&
             std::abs(velocity_error) <= rule.tolerance_px_per_s * velocity_units_per_px_per_s) ||
           (px_per_s == 0 && motion.velocity != 0);
}

void correct(RecordWriter& out, AxisMotion& motion, double px, double px_per_s, VelocityRule rule, AxisPull pull) {
    const auto error = static_cast<double>(quantise(px, position_units_per_px) - motion.position);
    const std::int64_t steps = std::llrint(error / position_units_per_step);
    // A ball that creeps in a pile is better predicted as resting than as falling.
    const bool rests = pull.to_velocity != 0 && std::abs(px_per_s) < rule.tolerance_px_per_s;
    const std::int64_t speed =
        rests ? 0 : quantise(px_per_s, static_cast<double>(velocity_units_per_px_per_s) / rule.units);
    out.signed_varint(steps);
    out.signed_varint(speed);
    motion = {motion.position + steps * position_units_per_step, speed * rule.units};
}

std::int64_t steps_between(double from_px, double to_px) {
    return quantise(to_px, steps_per_px) - quantise(from_px, steps_per_px);
}

bool only_slid(const game::PaddleState& before, const game::PaddleState& now) {
    return before.seat == now.seat && before.width == now.width && before.height == now.height &&
           before.hidden == now.hidden && (before.x == now.x || before.y == now.y);
}

auto scoreboard_of(auto& snapshot) {
    return std::tie(snapshot.team_scores, snapshot.seconds_left, snapshot.winning_team, snapshot.kickoff);
}

void write_changed_sections(RecordWriter& out, const game::Snapshot& before, const game::Snapshot& now) {
    if (scoreboard_of(before) != scoreboard_of(now)) {
        out.section(Section::scoreboard, [&](RecordWriter& body) { lay_out_scoreboard(body, now); });
    }
    if (before.zones != now.zones) {
        out.section(Section::zones, [&](RecordWriter& body) { body.list(now.zones, max_list_items); });
    }
}

}  // namespace

struct StreamEncoder::Workings {
    Pull pull;
    std::vector<PredictedBall> balls;
    std::vector<PredictedDisc> discs;
    game::Snapshot sent;   // Without balls, discs and what `sections` holds.
    std::string sections;  // The passing ones, as last written.
    bool started = false;

    std::uint8_t write_status(RecordWriter& out, const game::Snapshot& now) {
        const auto status = [](auto& of) {
            return std::tie(of.phase, of.outcome, of.countdown, of.winner, of.lives, of.scores);
        };
        if (status(sent) == status(now)) return 0;
        status(sent) = status(now);
        lay_out_status(out, sent);
        return part::status;
    }

    std::uint8_t write_paddles(RecordWriter& out, const std::vector<game::PaddleState>& paddles) {
        if (sent.paddles == paddles) return 0;
        if (!std::ranges::equal(sent.paddles, paddles, only_slid)) {
            sent.paddles = paddles;
            out.list(paddles, max_seats);
            return part::paddles;
        }
        for (std::size_t index = 0; index < paddles.size(); ++index) {
            game::PaddleState& before = sent.paddles[index];
            const game::PaddleState& now = paddles[index];
            const bool upright = before.y != now.y;
            const std::int64_t steps = upright ? steps_between(before.y, now.y) : steps_between(before.x, now.x);
            out.varint(2 * zigzag(steps) + (upright ? 1 : 0));
            before = now;
        }
        return part::paddle_moves;
    }

    std::uint8_t write_corrections(RecordWriter& out, const game::Snapshot& now) {
        const bool coarse = now.paddles.empty() && now.discs.empty();
        const VelocityRule rule = coarse ? for_watchers : for_players;
        std::size_t next_place = 0;
        for (std::size_t place = 0; place < balls.size(); ++place) {
            const game::BallState& ball = now.balls[place];
            auto& [across, down] = balls[place].axes;
            const bool in_x = strays(across, ball.x, ball.vx, rule);
            const bool in_y = strays(down, ball.y, ball.vy, rule);
            if (!in_x && !in_y) continue;
            out.varint(4 * static_cast<std::int64_t>(place - next_place) + (in_x ? 1 : 0) + (in_y ? 2 : 0));
            if (in_x) correct(out, across, ball.x, ball.vx, rule, pull[0]);
            if (in_y) correct(out, down, ball.y, ball.vy, rule, pull[1]);
            next_place = place + 1;
        }
        if (next_place == 0) return 0;
        out.varint(0);
        return part::ball_corrections | (coarse ? part::coarse_velocities : 0);
    }

    void write_lasting_sections(RecordWriter& out, const game::Snapshot& now) {
        write_changed_sections(out, sent, now);
        if (scoreboard_of(sent) != scoreboard_of(now)) scoreboard_of(sent) = scoreboard_of(now);
        if (sent.zones != now.zones) sent.zones = now.zones;
        write_discs(out, discs, now.discs);
    }

    void update_passing_sections(const game::Snapshot& now) {
        sections.clear();
        for_each_passing_section(now, [&](Section section, const auto& items) {
            if (items.empty()) return;
            RecordWriter{sections}.section(section, [&](RecordWriter& body) { body.list(items, max_list_items); });
        });
    }

    void write_delta(const game::Snapshot& now, std::string& message) {
        const std::size_t start = message.size();
        RecordWriter out{message};
        out.byte(0);
        out.byte(static_cast<std::uint8_t>(now.tick));
        sent.tick = now.tick;
        advance(balls, pull);

        std::uint8_t parts = write_status(out, now);
        parts |= write_paddles(out, now.paddles);
        if (write_edits(out, balls, now.balls)) parts |= part::ball_edits;
        parts |= write_corrections(out, now);
        if (write_edits(out, sent.bricks, now.bricks)) parts |= part::brick_edits;
        message[start] = static_cast<char>(parts);

        write_lasting_sections(out, now);
        update_passing_sections(now);
        if (!sections.empty()) message += sections;
    }
};

StreamEncoder::StreamEncoder(Gravity gravity) : workings_{std::make_unique<Workings>()} { restart(gravity); }
StreamEncoder::StreamEncoder(StreamEncoder&&) noexcept = default;
StreamEncoder& StreamEncoder::operator=(StreamEncoder&&) noexcept = default;
StreamEncoder::~StreamEncoder() = default;

void StreamEncoder::restart(Gravity gravity) { *workings_ = Workings{.pull = pull_of(gravity)}; }

void StreamEncoder::prefetch() const {
    prefetch_object(*workings_);
    prefetch_items(workings_->balls, workings_->discs, workings_->sent.paddles, workings_->sent.scores);
}

void StreamEncoder::encode(const game::Snapshot& snapshot, std::string& out) {
    Workings& state = *workings_;
    if (state.started && snapshot.tick == state.sent.tick + ticks_per_snapshot) return state.write_delta(snapshot, out);

    state.started = true;
    state.balls.clear();
    state.discs.clear();
    std::string unsent;
    state.write_delta(snapshot, unsent);
    keyframe(out);
}

void StreamEncoder::keyframe(std::string& out) const {
    const Workings& state = *workings_;
    RecordWriter writer{out};
    writer.byte(part::keyframe | part::status | part::paddles | part::ball_edits | part::brick_edits);
    writer.little_endian(static_cast<std::uint32_t>(state.sent.tick), 4);
    lay_out(writer, state.pull);
    lay_out_status(writer, state.sent);
    writer.list(state.sent.paddles, max_seats);
    write_whole(writer, state.balls);
    write_whole(writer, state.sent.bricks);
    write_changed_sections(writer, {}, state.sent);
    if (!state.discs.empty()) {
        writer.section(Section::discs, [&](RecordWriter& body) { body.list(state.discs, max_seats); });
    }
    out += state.sections;
}

}  // namespace carom::protocol
