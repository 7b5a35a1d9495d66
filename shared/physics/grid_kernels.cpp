#include "shared/physics/grid_kernels.hpp"

#include <algorithm>
#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/physics/grid_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shared/physics/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {
namespace {

// The mean of the floats' bits is close to the geometric mean, which one huge circle barely moves.
float enclose(const Path* paths, std::size_t count, float* x, float* y, float* radius) {
    constexpr int dropped_bits = 16;
    auto sum = hn::Zero(words);
    for (std::size_t at = 0; at < count; at += hn::Lanes(floats)) {
        Floats middle_x, middle_y, half_x, half_y;
        hn::LoadInterleaved4(floats, &paths[at].middle_x, middle_x, middle_y, half_x, half_y);
        hn::StoreU(middle_x, floats, x + at);
        hn::StoreU(middle_y, floats, y + at);
        const auto half_length = hn::Sqrt(hn::Add(hn::Mul(half_x, half_x), hn::Mul(half_y, half_y)));
        const auto grown = hn::Add(hn::LoadU(floats, radius + at), half_length);
        const auto kept = hn::IfThenElseZero(first_lanes(count - at), grown);
        hn::StoreU(kept, floats, radius + at);
        sum = hn::Add(sum, hn::ShiftRight<dropped_bits>(hn::BitCast(words, kept)));
    }
    return std::bit_cast<float>(static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(words, sum)) / count)
                                << dropped_bits);
}

// Negative outside.
HWY_INLINE Floats depth_in(const Edges& edges, Floats x, Floats y) {
    return hn::Min(hn::Min(hn::Sub(x, all(edges.left)), hn::Sub(all(edges.right), x)),
                   hn::Min(hn::Sub(y, all(edges.top)), hn::Sub(all(edges.bottom), y)));
}

std::uint32_t* find_near(const CircleArrays& given_circles, Edges walls, Edges solids, std::uint32_t* out) {
    // A copy, which the compiler knows that no store changes.
    const CircleArrays circles = given_circles;
    auto place = hn::Iota(words, 0);
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const auto x = hn::LoadU(floats, circles.x + at);
        const auto y = hn::LoadU(floats, circles.y + at);
        const auto room = hn::Min(depth_in(walls, x, y), hn::Neg(depth_in(solids, x, y)));
        out = append(
            place, hn::And(hn::Le(room, hn::LoadU(floats, circles.radius + at)), first_lanes(circles.count - at)), out);
        place = hn::Add(place, hn::Set(words, static_cast<std::uint32_t>(hn::Lanes(words))));
    }
    return out;
}

std::uint32_t* find_loose(CircleArrays circles, CircleArrays fences, std::uint32_t* out) {
    auto place = hn::Iota(words, 0);
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const Floats dx = hn::LoadU(floats, circles.x + at) - hn::LoadU(floats, fences.x + at);
        const Floats dy = hn::LoadU(floats, circles.y + at) - hn::LoadU(floats, fences.y + at);
        const Floats room = hn::LoadU(floats, fences.radius + at) - hn::LoadU(floats, circles.radius + at);
        out = append(place, hn::And(hn::Gt(dx * dx + dy * dy, room * hn::Abs(room)), first_lanes(circles.count - at)),
                     out);
        place += hn::Set(words, static_cast<std::uint32_t>(hn::Lanes(words)));
    }
    return out;
}

void survey(const CircleArrays& circles, float limit, GridLevel& level) {
    auto largest = hn::Zero(floats);
    std::size_t size = 0;
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const auto radius = hn::IfThenElseZero(first_lanes(circles.count - at), hn::LoadU(floats, circles.radius + at));
        const auto fits = hn::And(hn::Gt(radius, all(level.above_radius)), hn::Le(radius, all(limit)));
        largest = hn::Max(largest, hn::IfThenElseZero(fits, radius));
        size += hn::CountTrue(floats, fits);
    }
    level.max_radius = hn::GetLane(hn::MaxOfLanes(floats, largest));
    level.size = static_cast<std::uint32_t>(size);
}

HWY_INLINE Words cells_at(Floats px, float cells_per_px) {
    const auto cell = hn::Mul(px, all(cells_per_px));
    return hn::BitCast(words, hn::ConvertTo(integers, hn::Clamp(cell, hn::Zero(floats), all(GridLevel::last_cell))));
}

void assign_buckets(const CircleArrays& given_circles, const GridLevel& given_level, std::uint32_t* buckets) {
    const CircleArrays circles = given_circles;
    const GridLevel level = given_level;
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const Words column = cells_at(hn::LoadU(floats, circles.x + at), level.columns_per_px);
        const Words row = cells_at(hn::LoadU(floats, circles.y + at), level.rows_per_px);
        const Words cell = hn::Add(column, hn::Mul(row, hn::Set(words, level.stride)));
        const auto bucket =
            hn::Add(hn::And(cell, hn::Set(words, level.bucket_mask)), hn::Set(words, level.first_bucket));
        const auto large = hn::Gt(hn::LoadU(floats, circles.radius + at), all(level.above_radius));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(words, large), bucket, hn::LoadU(words, buckets + at)), words,
                   buckets + at);
    }
}

// Whether each of these circles overlaps the one in its lane from `slot` on.
HWY_INLINE Mask overlap(Floats x, Floats y, Floats radius, const CircleArrays& circles, std::size_t slot) {
    const auto dx = hn::Sub(x, hn::LoadU(floats, circles.x + slot));
    const auto dy = hn::Sub(y, hn::LoadU(floats, circles.y + slot));
    const auto reach = hn::Add(radius, hn::LoadU(floats, circles.radius + slot));
    return hn::Lt(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), hn::Mul(reach, reach));
}

// Pairs the first of `balls` with each ball whose circle overlaps `circle`, but those two if it `skips_balls`.
template <bool skips_balls>
struct Probe {
    const SortedCircles& sorted;
    Circle circle;
    BallPair balls;
    std::uint32_t max_run;
    std::size_t& scanned;

    HWY_INLINE BallPair* test(std::size_t slot, Mask wanted, BallPair* out) const {
        const Words others = hn::LoadU(words, sorted.ball + slot);
        const Mask near =
            hn::And(wanted, overlap(all(circle.x), all(circle.y), all(circle.radius), sorted.circles, slot));
        return append(hn::Or(others, hn::Set(words, pair_of(first_of(balls), 0))),
                      skips_balls ? without(balls, others, near) : near, out);
    }

    // Most runs fit one vector, and then no branch here depends on the data.
    HWY_INLINE BallPair* scan(std::size_t begin, std::size_t end, BallPair* out) const {
        const std::size_t lanes = hn::Lanes(floats);
        std::size_t count = end - begin;
        if (HWY_UNLIKELY(count > lanes)) {
            for (count = std::min<std::size_t>(count, max_run); count > lanes; count -= lanes, begin += lanes) {
                out = test(begin, hn::FirstN(floats, lanes), out);
                scanned += lanes;
            }
        }
        scanned += count;
        return test(begin, hn::FirstN(floats, count), out);
    }

    // Scans from the slot `begin` to the start of `end_bucket`, which may wrap around the level's `buckets`.
    HWY_INLINE BallPair* scan_row(const std::uint16_t* start, std::size_t buckets, std::size_t begin,
                                  std::size_t end_bucket, BallPair* out) const {
        if (HWY_UNLIKELY(end_bucket > buckets)) {
            out = scan(begin, start[buckets], out);
            begin = start[0];
            end_bucket -= buckets;
        }
        return scan(begin, start[end_bucket], out);
    }
};

// Two circles that overlap are at most this many columns apart.
constexpr std::uint32_t columns_in_reach = 2;

// Pairs the circles of some slots with the next along their rows, then with the next but one, and so on. Each lane has
// a circle of its own here, where a Probe would leave most lanes empty.
HWY_INLINE BallPair* pair_along_rows(const SortedCircles& sorted, std::size_t first, std::uint32_t last_bucket,
                                     std::uint32_t max_run, BallPair* out) {
    constexpr std::size_t lanes = hn::MaxLanes(floats), vectors = Pairing::slots_at_once / lanes;
    const auto bucket_at = [&](std::size_t slot)
                               HWY_ATTR { return hn::BitCast(integers, hn::LoadU(words, sorted.bucket + slot)); };
    Floats x[vectors], y[vectors], radius[vectors];
    Words balls[vectors];
    hn::Vec<decltype(integers)> out_of_reach[vectors];
    for (std::size_t at = 0, slot = first; at < vectors; ++at, slot += lanes) {
        x[at] = hn::LoadU(floats, sorted.circles.x + slot);
        y[at] = hn::LoadU(floats, sorted.circles.y + slot);
        radius[at] = hn::LoadU(floats, sorted.circles.radius + slot);
        balls[at] = hn::ShiftLeft<16>(hn::LoadU(words, sorted.ball + slot));
        out_of_reach[at] = hn::Min(hn::Add(bucket_at(slot), hn::Set(integers, columns_in_reach + 1)),
                                   hn::Set(integers, static_cast<std::int32_t>(last_bucket + 1)));
    }
    std::size_t other = first;
    for (bool any_in_reach = true; any_in_reach && other++ < first + max_run;) {
        any_in_reach = false;
        for (std::size_t at = 0, slot = other; at < vectors; ++at, slot += lanes) {
            const Mask in_reach = hn::RebindMask(floats, hn::Lt(bucket_at(slot), out_of_reach[at]));
            if (hn::AllFalse(floats, in_reach)) continue;
            any_in_reach = true;
            out = append(hn::Or(balls[at], hn::LoadU(words, sorted.ball + slot)),
                         hn::And(overlap(x[at], y[at], radius[at], sorted.circles, slot), in_reach), out);
        }
    }
    *sorted.scanned += (other - first) * Pairing::slots_at_once;
    return out;
}

// Appends those of the same slots whose circles may meet one in the next row, or one past the level's last bucket.
HWY_INLINE std::uint32_t* find_reaching_out(const SortedCircles& sorted, const GridLevel& level, std::size_t first,
                                            std::size_t end, std::uint32_t* out) {
    const auto last_unwrapped = static_cast<std::int32_t>(level.first_bucket + level.bucket_mask - columns_in_reach);
    for (std::size_t slot = first; slot < std::min(first + Pairing::slots_at_once, end); slot += hn::Lanes(floats)) {
        const Floats y = hn::LoadU(floats, sorted.circles.y + slot);
        const Floats reach = hn::Add(hn::LoadU(floats, sorted.circles.radius + slot), all(level.max_radius));
        const Floats rows_per_px = all(level.rows_per_px);
        const Mask crosses = hn::Lt(hn::Mul(y, rows_per_px), hn::Floor(hn::Mul(hn::Add(y, reach), rows_per_px)));
        const auto wraps =
            hn::Gt(hn::BitCast(integers, hn::LoadU(words, sorted.bucket + slot)), hn::Set(integers, last_unwrapped));
        const Mask reaches_out = hn::Or(crosses, hn::RebindMask(floats, wraps));
        const Words slots = hn::Add(hn::Iota(words, 0), hn::Set(words, static_cast<std::uint32_t>(slot)));
        out = append(slots, hn::And(reaches_out, first_lanes(end - slot)), out);
    }
    return out;
}

// Each circle looks to the right and below, so a pair is found once.
BallPair* find_pairs(const SortedCircles& given_sorted, const GridLevel& given_level, std::uint32_t max_run,
                     Pairing& given_pairing, BallPair* out, const BallPair* enough) {
    std::size_t scanned = 0;
    SortedCircles sorted = given_sorted;
    sorted.scanned = &scanned;
    const GridLevel level = given_level;
    Pairing pairing = given_pairing;
    const std::uint16_t* start = sorted.bucket_start + level.first_bucket;
    const std::size_t buckets = level.bucket_mask + 1, end = start[buckets];
    for (; pairing.slot < end && out < enough; pairing.slot += Pairing::slots_at_once) {
        out = pair_along_rows(sorted, pairing.slot, level.first_bucket + level.bucket_mask, max_run, out);
        pairing.end_of_waiting = find_reaching_out(sorted, level, pairing.slot, end, pairing.end_of_waiting);
    }
    while (pairing.next_waiting < pairing.end_of_waiting && out < enough) {
        const std::size_t slot = *pairing.next_waiting++;
        const Probe<false> probe{sorted,
                                 {sorted.circles.x[slot], sorted.circles.y[slot], sorted.circles.radius[slot]},
                                 pair_of(sorted.ball[slot], 0),
                                 max_run,
                                 scanned};
        const std::size_t bucket = sorted.bucket[slot] - level.first_bucket, past = bucket + columns_in_reach + 1;
        if (HWY_UNLIKELY(past > buckets)) out = probe.scan(start[0], start[past - buckets], out);
        const std::size_t below = (bucket + level.stride - columns_in_reach) & level.bucket_mask;
        out = probe.scan_row(start, buckets, start[below], below + 2 * columns_in_reach + 1, out);
    }
    given_pairing = pairing;
    *given_sorted.scanned += scanned;
    return out;
}

BallPair* search_slots(const SortedCircles& sorted, std::uint32_t begin, std::uint32_t end, const Circle& circle,
                       BallPair balls, BallPair* out) {
    return Probe<true>{sorted, circle, balls, end, *sorted.scanned}.scan(begin, end, out);
}

BallPair* search_level(const SortedCircles& given_sorted, const GridLevel& given_level, const Circle& circle,
                       float slack, BallPair balls, BallPair* out) {
    const SortedCircles sorted = given_sorted;
    const GridLevel level = given_level;
    const Probe<true> probe{sorted, circle, balls, level.size, *sorted.scanned};
    const std::uint16_t* start = sorted.bucket_start + level.first_bucket;
    const std::size_t buckets = level.bucket_mask + 1;
    const float reach = circle.radius + level.max_radius + slack;
    // At least two rows, which is nearly always enough: a count that varies is mispredicted.
    const std::uint32_t top = level.row_at(circle.y - reach), left = level.column_at(circle.x - reach);
    const std::uint32_t rows = std::max(level.row_at(circle.y + reach) - top, 1U) + 1;
    const std::uint32_t columns = level.column_at(circle.x + reach) - left + 1;
    if (rows > level.widest_search || columns > level.widest_search * GridLevel::columns_per_row ||
        level.size <= rows * max_lanes) {
        return probe.scan(start[0], start[buckets], out);
    }
    const std::uint32_t corner = left + top * level.stride;
    for (std::uint32_t row = 0; row < rows; ++row) {
        const std::size_t bucket = (corner + row * level.stride) & level.bucket_mask;
        out = probe.scan_row(start, buckets, start[bucket], bucket + columns, out);
    }
    return out;
}

const GridKernels* kernels_for_target() {
    static constexpr GridKernels kernels{enclose,        find_near,  find_loose,   survey,
                                         assign_buckets, find_pairs, search_level, search_slots};
    return &kernels;
}

}  // namespace
}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(kernels_for_target);

const GridKernels& grid_kernels() { return *HWY_DYNAMIC_DISPATCH(kernels_for_target)(); }

}  // namespace carom::physics
#endif
