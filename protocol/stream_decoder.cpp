#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "protocol/binary/discs.hpp"
#include "protocol/binary/records.hpp"
#include "protocol/stream.hpp"

namespace carom::protocol {
namespace {

template <class Item>
void read_removals(RecordReader& in, std::vector<Item>& items) {
    constexpr int removed = -1;
    std::int64_t place = -1;
    while (const std::int64_t gap = in.varint()) {
        place += gap;
        if (place >= std::ssize(items)) {
            in.fail("it removes something that is not there");
            break;
        }
        items[static_cast<std::size_t>(place)].id = removed;
    }
    std::erase_if(items, [](const Item& item) { return item.id == removed; });
}

template <class Item>
void read_additions(RecordReader& in, std::vector<Item>& items) {
    using Id = decltype(Item::id);
    const auto kept = std::ssize(items);
    std::int64_t id = -1;
    while (const std::int64_t gap = in.varint()) {
        id += gap;
        if (id > std::min<std::int64_t>(std::numeric_limits<Id>::max(), max_units))
            return in.fail("an id is too large");
        if (items.size() == max_list_items) return in.fail("a list is too long");
        Item& item = items.emplace_back();
        item.id = static_cast<Id>(id);
        lay_out(in, item);
    }
    std::ranges::inplace_merge(items, items.begin() + kept, {}, &Item::id);
    if (std::ranges::adjacent_find(items, {}, &Item::id) != items.end()) in.fail("an id is used twice");
}

void read_edits(RecordReader& in, auto& items) {
    read_removals(in, items);
    read_additions(in, items);
}

void read_paddle_moves(RecordReader& in, std::vector<game::PaddleState>& paddles) {
    for (game::PaddleState& paddle : paddles) {
        const std::int64_t move = in.varint();
        (move % 2 != 0 ? paddle.y : paddle.x) += static_cast<double>(unzigzag(move / 2)) / steps_per_px;
    }
}

void read_corrections(RecordReader& in, std::vector<PredictedBall>& balls, int velocity_units) {
    std::size_t place = 0;
    while (const std::int64_t head = in.varint()) {
        place += static_cast<std::size_t>(head / 4);
        if (place >= balls.size()) return in.fail("it corrects a ball that is not there");
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if ((head >> axis & 1) == 0) continue;
            AxisMotion& motion = balls[place].axes[axis];
            motion.position += in.signed_varint() * position_units_per_step;
            motion.velocity = in.signed_varint() * velocity_units;
        }
        ++place;
    }
}

bool in_range(const PredictedBall& ball) {
    return std::ranges::all_of(ball.axes, [](const AxisMotion& motion) {
        return std::abs(motion.position) <= max_units && std::abs(motion.velocity) <= max_units;
    });
}

game::BallState ball_in_pixels(const PredictedBall& ball) {
    const auto px = [](std::int64_t units) { return static_cast<double>(units) / position_units_per_px; };
    const auto px_per_s = [](std::int64_t units) { return static_cast<double>(units) / velocity_units_per_px_per_s; };
    const auto& [across, down] = ball.axes;
    return {ball.id,         px(across.position), px(down.position), px_per_s(across.velocity), px_per_s(down.velocity),
            px(ball.radius), ball.color};
}

}  // namespace

struct StreamDecoder::Workings {
    Pull pull;
    std::vector<PredictedBall> balls;
    std::vector<PredictedDisc> discs;
    game::Snapshot snapshot;
    Tick near_tick = 0;
    bool in_step = false;

    void start_keyframe(RecordReader& in) {
        balls.clear();
        discs.clear();
        snapshot = {.tick = widen_tick(in.little_endian(4), near_tick)};
        lay_out(in, pull);
    }

    void start_delta(RecordReader& in) {
        const std::uint8_t tick_byte = in.byte();
        if (!in_step) return in.fail("no keyframe came before it");
        snapshot.tick += ticks_per_snapshot;
        if (tick_byte != static_cast<std::uint8_t>(snapshot.tick)) return in.fail("the one before it is missing");
        advance(balls, pull);
    }

    void read_sections(RecordReader& in) {
        for_each_passing_section(snapshot, [](Section, auto& items) { items.clear(); });
        while (in.remaining() > 0) {
            const auto tag = static_cast<Section>(in.byte());
            RecordReader body{in.block()};
            for_each_passing_section(snapshot, [&](Section section, auto& items) {
                if (section == tag) body.list(items, max_list_items);
            });
            if (tag == Section::scoreboard) lay_out_scoreboard(body, snapshot);
            if (tag == Section::zones) body.list(snapshot.zones, max_list_items);
            if (tag == Section::discs) body.list(discs, max_seats);
            if (tag == Section::disc_moves) read_disc_moves(body, discs);
            if (!body.ok()) in.fail(body.fault());
        }
    }

    void read(RecordReader& in) {
        const std::uint8_t parts = in.byte();
        const auto has = [parts](std::uint8_t wanted) { return (parts & wanted) != 0; };
        has(part::keyframe) ? start_keyframe(in) : start_delta(in);
        if (!in.ok()) return;

        if (has(part::status)) lay_out_status(in, snapshot);
        if (has(part::paddles)) in.list(snapshot.paddles, max_seats);
        if (has(part::paddle_moves)) read_paddle_moves(in, snapshot.paddles);
        if (has(part::ball_edits)) read_edits(in, balls);
        if (has(part::ball_corrections)) {
            read_corrections(in, balls, has(part::coarse_velocities) ? coarse_velocity_units : 1);
        }
        if (has(part::brick_edits)) read_edits(in, snapshot.bricks);
        read_sections(in);
        if (!std::ranges::all_of(balls, in_range)) in.fail("a ball is impossibly far or fast");
    }
};

StreamDecoder::StreamDecoder() : workings_{std::make_unique<Workings>()} {}
StreamDecoder::StreamDecoder(StreamDecoder&&) noexcept = default;
StreamDecoder& StreamDecoder::operator=(StreamDecoder&&) noexcept = default;
StreamDecoder::~StreamDecoder() = default;

void StreamDecoder::expect_tick(Tick tick) { workings_->near_tick = tick; }

Result<void> StreamDecoder::decode(std::string_view message) {
    Workings& state = *workings_;
    RecordReader in{message};
    state.read(in);
    state.in_step = in.ok();
    if (!in.ok()) {
        return refuse(ErrorCode::bad_message, fmt::format("a snapshot cannot be read: {}", in.fault()));
    }
    state.near_tick = state.snapshot.tick;
    state.snapshot.balls.resize(state.balls.size());
    std::ranges::transform(state.balls, state.snapshot.balls.begin(), ball_in_pixels);
    state.snapshot.discs.resize(state.discs.size());
    std::ranges::transform(state.discs, state.snapshot.discs.begin(), in_pixels);
    return {};
}

const game::Snapshot& StreamDecoder::snapshot() const { return workings_->snapshot; }

bool is_keyframe(std::string_view message) { return !message.empty() && (message.front() & part::keyframe) != 0; }

}  // namespace carom::protocol
