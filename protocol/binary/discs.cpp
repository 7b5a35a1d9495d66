#include "protocol/binary/discs.hpp"

#include <algorithm>
#include <cmath>

namespace carom::protocol {
namespace {

constexpr int velocity_units = 2;  // In a pixel a second.
// In a pixel. A snapshot then moves a disc by the sum of its velocities before and after.
constexpr int position_units = 2 * velocity_units * snapshots_per_s;
constexpr int units_per_step = 8;
constexpr int position_tolerance = position_units / 8;
constexpr int move_units = 63;

// A move opens with 4 × its code + its flags. The codes below `large` hold two errors of velocity from -2 to 2.
constexpr int small_errors = 5;
constexpr int large = small_errors * small_errors;
constexpr int has_position = 1;
constexpr int has_controls = 2;

using Pair = std::array<std::int64_t, 2>;

PredictedDisc disc_as_sent(const game::DiscState& disc) {
    const auto along = [](double px, double px_per_s) {
        return PredictedDisc::Axis{quantise(px, position_units), quantise(px_per_s, velocity_units)};
    };
    const auto move = [](double share) { return static_cast<int>(quantise(std::clamp(share, -1.0, 1.0), move_units)); };
    return {disc.seat,
            disc.radius,
            {along(disc.x, disc.vx), along(disc.y, disc.vy)},
            {move(disc.move_x), move(disc.move_y), disc.kicking}};
}

void advance(PredictedDisc::Axis& axis, std::int64_t velocity_error) {
    axis.gain += velocity_error;
    axis.position += 2 * axis.velocity + axis.gain;
    axis.velocity += axis.gain;
}

void write_move(RecordWriter& out, PredictedDisc& sent, const PredictedDisc& now) {
    Pair errors{}, steps{};
    bool strays = false;
    for (std::size_t index = 0; index < 2; ++index) {
        PredictedDisc::Axis& axis = sent.axes[index];
        errors[index] = now.axes[index].velocity - axis.velocity - axis.gain;
        advance(axis, errors[index]);
        const std::int64_t gap = now.axes[index].position - axis.position;
        steps[index] = std::llround(static_cast<double>(gap) / units_per_step);
        strays = strays || std::abs(gap) >= position_tolerance;
    }
    const bool small = std::max(zigzag(errors[0]), zigzag(errors[1])) < small_errors;
    const bool steered = sent.controls != now.controls;
    const std::int64_t code = small ? zigzag(errors[0]) + small_errors * zigzag(errors[1]) : large;
    out.varint(4 * code + (strays ? has_position : 0) + (steered ? has_controls : 0));
    for (std::size_t index = 0; !small && index < 2; ++index) out.number(errors[index]);
    for (std::size_t index = 0; strays && index < 2; ++index) {
        out.number(steps[index]);
        sent.axes[index].position += steps[index] * units_per_step;
    }
    if (steered) lay_out(out, sent.controls = now.controls);
}

}  // namespace

void write_discs(RecordWriter& out, std::vector<PredictedDisc>& sent, const std::vector<game::DiscState>& discs) {
    const auto same_disc = [](const auto& a, const auto& b) { return a.seat == b.seat && a.radius == b.radius; };
    if (!std::ranges::equal(sent, discs, same_disc)) {
        sent.resize(discs.size());
        std::ranges::transform(discs, sent.begin(), disc_as_sent);
        return out.section(Section::discs, [&](RecordWriter& body) { body.list(sent, max_seats); });
    }
    if (discs.empty()) return;
    out.section(Section::disc_moves, [&](RecordWriter& body) {
        for (std::size_t index = 0; index < discs.size(); ++index)
            write_move(body, sent[index], disc_as_sent(discs[index]));
    });
}

void read_disc_moves(RecordReader& in, std::vector<PredictedDisc>& discs) {
    for (PredictedDisc& disc : discs) {
        const std::int64_t head = in.varint();
        const std::int64_t code = head / 4;
        const Pair errors = code < large ? Pair{unzigzag(code % small_errors), unzigzag(code / small_errors)}
                                         : Pair{in.signed_varint(), in.signed_varint()};
        for (std::size_t index = 0; index < 2; ++index) {
            PredictedDisc::Axis& axis = disc.axes[index];
            advance(axis, errors[index]);
            if ((head & has_position) != 0) axis.position += in.signed_varint() * units_per_step;
            if (std::max(std::abs(axis.position), std::abs(axis.velocity)) > max_units) {
                return in.fail("a disc is impossibly far or fast");
            }
        }
        if ((head & has_controls) != 0) lay_out(in, disc.controls);
    }
}

game::DiscState in_pixels(const PredictedDisc& disc) {
    const auto share = [](std::int64_t units, int whole) { return static_cast<double>(units) / whole; };
    const auto& [across, down] = disc.axes;
    return {.seat = disc.seat,
            .x = share(across.position, position_units),
            .y = share(down.position, position_units),
            .vx = share(across.velocity, velocity_units),
            .vy = share(down.velocity, velocity_units),
            .radius = disc.radius,
            .move_x = share(disc.controls.move_x, move_units),
            .move_y = share(disc.controls.move_y, move_units),
            .kicking = disc.controls.kicking};
}

}  // namespace carom::protocol
