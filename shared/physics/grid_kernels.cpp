#include "shared/physics/grid_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/physics/grid_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
// A row of cells rarely holds more circles than this, and a wider load would only straddle more cache lines.
constexpr hn::CappedTag<float, 8> floats;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr hn::RebindToSigned<decltype(floats)> integers;

using Words = hn::Vec<decltype(words)>;
using Mask = hn::Mask<decltype(floats)>;

HWY_INLINE Mask first_lanes(std::size_t count) { return hn::FirstN(floats, std::min(count, max_lanes)); }

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4

// For each mask, the lanes that it chooses. Highway 1.0's Compress copies its own such table on every call.
alignas(32) constexpr auto chosen_lanes = [] {
    constexpr std::size_t lanes = hn::MaxLanes(words);
    std::array<std::array<std::int32_t, lanes>, 1 << lanes> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        for (std::size_t lane = 0, count = 0; lane < lanes; ++lane) {
            if (mask >> lane & 1) table[mask][count++] = static_cast<std::int32_t>(lane);
        }
    }
    return table;
}();

HWY_INLINE Words compress(Words values, Mask chosen) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, chosen, bits.data());
    return hn::TableLookupLanes(values, hn::SetTableIndices(words, chosen_lanes[bits[0]].data()));
}

#else

HWY_INLINE Words compress(Words values, Mask chosen) { return hn::Compress(values, hn::RebindMask(words, chosen)); }

#endif

HWY_INLINE std::uint32_t* append(Words values, Mask chosen, std::uint32_t* out) {
    hn::StoreU(compress(values, chosen), words, out);
    return out + hn::CountTrue(floats, chosen);
}

// The mean of the floats' bits is close to the geometric mean, which one huge circle barely moves.
float grow_radii(float* radius, const float* growth_squared, std::size_t count) {
    constexpr int dropped_bits = 16;
    auto sum = hn::Zero(words);
    for (std::size_t at = 0; at < count; at += hn::Lanes(floats)) {
        const auto grown = hn::Add(hn::LoadU(floats, radius + at), hn::Sqrt(hn::LoadU(floats, growth_squared + at)));
        const auto kept = hn::IfThenElseZero(first_lanes(count - at), grown);
        hn::StoreU(kept, floats, radius + at);
        sum = hn::Add(sum, hn::ShiftRight<dropped_bits>(hn::BitCast(words, kept)));
    }
    return std::bit_cast<float>(static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(words, sum)) / count)
                                << dropped_bits);
}

std::uint32_t* find_near_edges(const CircleArrays& given_circles, float width, float height, std::uint32_t* out) {
    // A copy, which the compiler knows that no store changes.
    const CircleArrays circles = given_circles;
    auto place = hn::Iota(words, 0);
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const auto x = hn::LoadU(floats, circles.x + at);
        const auto y = hn::LoadU(floats, circles.y + at);
        const auto room =
            hn::Min(hn::Min(x, hn::Sub(hn::Set(floats, width), x)), hn::Min(y, hn::Sub(hn::Set(floats, height), y)));
        out = append(
            place, hn::And(hn::Le(room, hn::LoadU(floats, circles.radius + at)), first_lanes(circles.count - at)), out);
        place = hn::Add(place, hn::Set(words, static_cast<std::uint32_t>(hn::Lanes(words))));
    }
    return out;
}

void survey(const CircleArrays& circles, float limit, GridLevel& level) {
    auto largest = hn::Zero(floats);
    std::size_t size = 0;
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const auto radius = hn::IfThenElseZero(first_lanes(circles.count - at), hn::LoadU(floats, circles.radius + at));
        const auto fits =
            hn::And(hn::Gt(radius, hn::Set(floats, level.above_radius)), hn::Le(radius, hn::Set(floats, limit)));
        largest = hn::Max(largest, hn::IfThenElseZero(fits, radius));
        size += hn::CountTrue(floats, fits);
    }
    level.max_radius = hn::GetLane(hn::MaxOfLanes(floats, largest));
    level.size = static_cast<std::uint32_t>(size);
}

HWY_INLINE auto cells_at(const float* px, const GridLevel& level) {
    const auto cell = hn::Mul(hn::LoadU(floats, px), hn::Set(floats, level.cells_per_px));
    return hn::BitCast(
        words, hn::ConvertTo(integers, hn::Clamp(cell, hn::Zero(floats), hn::Set(floats, GridLevel::last_cell))));
}

void assign_buckets(const CircleArrays& given_circles, const GridLevel& given_level, std::uint32_t* buckets) {
    const CircleArrays circles = given_circles;
    const GridLevel level = given_level;
    for (std::size_t at = 0; at < circles.count; at += hn::Lanes(floats)) {
        const auto cell = hn::Add(cells_at(circles.x + at, level),
                                  hn::Mul(cells_at(circles.y + at, level), hn::Set(words, level.stride)));
        const auto bucket =
            hn::Add(hn::And(cell, hn::Set(words, level.bucket_mask)), hn::Set(words, level.first_bucket));
        const auto large = hn::Gt(hn::LoadU(floats, circles.radius + at), hn::Set(floats, level.above_radius));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(words, large), bucket, hn::LoadU(words, buckets + at)), words,
                   buckets + at);
    }
}

// Most runs fit one vector, and then no branch here depends on the data.
HWY_INLINE BallPair* scan(const SortedCircles& sorted, std::size_t begin, std::size_t end, const Circle& circle,
                          BallPair first, BallPair* out) {
    do {
        const auto dx = hn::Sub(hn::LoadU(floats, sorted.circles.x + begin), hn::Set(floats, circle.x));
        const auto dy = hn::Sub(hn::LoadU(floats, sorted.circles.y + begin), hn::Set(floats, circle.y));
        const auto reach = hn::Add(hn::LoadU(floats, sorted.circles.radius + begin), hn::Set(floats, circle.radius));
        const auto near = hn::Lt(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), hn::Mul(reach, reach));
        out = append(hn::Or(hn::LoadU(words, sorted.ball + begin), hn::Set(words, first)),
                     hn::And(near, first_lanes(end - begin)), out);
        begin += hn::Lanes(floats);
    } while (begin < end);
    return out;
}

// Scans from the slot `begin` to the end of the `count` buckets that start at `bucket`, which may wrap around.
HWY_INLINE BallPair* scan_row(const SortedCircles& sorted, const GridLevel& level, std::uint32_t begin,
                              std::uint32_t bucket, std::uint32_t count, std::uint32_t max_run, const Circle& circle,
                              BallPair first, BallPair* out) {
    const std::uint32_t* start = sorted.bucket_start + level.first_bucket;
    std::uint32_t end_bucket = bucket + count;
    if (HWY_UNLIKELY(end_bucket > level.bucket_mask + 1)) {
        out = scan(sorted, begin, std::min(start[level.bucket_mask + 1], begin + max_run), circle, first, out);
        begin = start[0];
        end_bucket &= level.bucket_mask;
    }
    return scan(sorted, begin, std::min(start[end_bucket], begin + max_run), circle, first, out);
}

// Each circle looks at the rest of its cell, the cell to the right and the three below, so a pair is found once.
BallPair* find_pairs(const SortedCircles& given_sorted, const GridLevel& given_level, std::uint32_t max_run,
                     std::uint32_t& next_slot, BallPair* out, const BallPair* enough) {
    const SortedCircles sorted = given_sorted;
    const GridLevel level = given_level;
    const std::uint32_t* start = sorted.bucket_start + level.first_bucket;
    const std::uint32_t end = start[level.bucket_mask + 1];
    std::uint32_t slot = next_slot;
    for (; slot < end && out < enough; ++slot) {
        const Circle circle{sorted.circles.x[slot], sorted.circles.y[slot], sorted.circles.radius[slot]};
        const BallPair first = pair_with_first(sorted.ball[slot]);
        const std::uint32_t bucket = sorted.bucket[slot] - level.first_bucket;
        const std::uint32_t below = (bucket + level.stride - 1) & level.bucket_mask;
        out = scan_row(sorted, level, slot + 1, bucket, 2, max_run, circle, first, out);
        out = scan_row(sorted, level, start[below], below, 3, max_run, circle, first, out);
    }
    next_slot = slot;
    return out;
}

BallPair* search_slots(const SortedCircles& sorted, std::uint32_t begin, std::uint32_t end, const Circle& circle,
                       BallPair first, BallPair* out) {
    return scan(sorted, begin, end, circle, first, out);
}

BallPair* search_level(const SortedCircles& given_sorted, const GridLevel& given_level, const Circle& given_circle,
                       float slack, BallPair first, BallPair* out) {
    const SortedCircles sorted = given_sorted;
    const GridLevel level = given_level;
    const Circle circle = given_circle;
    const std::uint32_t* start = sorted.bucket_start + level.first_bucket;
    const float reach = circle.radius + level.max_radius + slack;
    // Always as many rows and columns as a square of this size can touch: a count that varies is mispredicted.
    const std::uint32_t cells = level.cell_at(2 * reach) + 2;
    if (cells > level.widest_search || level.size <= cells * max_lanes) {
        return scan(sorted, start[0], start[level.bucket_mask + 1], circle, first, out);
    }
    const std::uint32_t corner = level.cell_at(circle.x - reach) + level.cell_at(circle.y - reach) * level.stride;
    for (std::uint32_t row = 0; row < cells; ++row) {
        const std::uint32_t bucket = (corner + row * level.stride) & level.bucket_mask;
        out = scan_row(sorted, level, start[bucket], bucket, cells, level.size, circle, first, out);
    }
    return out;
}

const GridKernels* kernels_for_target() {
    static constexpr GridKernels kernels{grow_radii, find_near_edges, survey,      assign_buckets,
                                         find_pairs, search_level,    search_slots};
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
