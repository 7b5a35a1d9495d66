#include "shared/physics/path_kernels.hpp"

#include <bit>
#include <numeric>

#include "shared/ticks.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/physics/path_kernels.cpp"
#include <hwy/foreach_target.h>

#include "shared/physics/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {
namespace {

// Further than any ball gets, and its square is still a float.
constexpr float far_px = 1e18F;
constexpr std::size_t lanes = hn::MaxLanes(floats);

struct Paths {
    Floats middle_x, middle_y, half_x, half_y, radius;
};

struct Boxes {
    Floats left, top, right, bottom;
};

// These two fill the lanes from a column: each with the next value, or all with the same.
HWY_INLINE Floats each(const float* values) { return hn::Load(floats, values); }
HWY_INLINE Floats same(const float* value) { return all(*value); }

template <auto fill>
HWY_INLINE Paths paths_at(const PathTiles& paths, std::size_t slot) {
    return {fill(&paths.middle_x[slot]), fill(&paths.middle_y[slot]), fill(&paths.half_x[slot]),
            fill(&paths.half_y[slot]), fill(&paths.radius[slot])};
}

template <auto fill>
HWY_INLINE Boxes tiles_at(const PathTiles& paths, std::size_t tile) {
    return {fill(&paths.left[tile]), fill(&paths.top[tile]), fill(&paths.right[tile]), fill(&paths.bottom[tile])};
}

// A place along a path runs from -1 to 1.
HWY_INLINE Boxes boxes_around(const Paths& paths, Floats start) {
    const Floats from_x = paths.middle_x + paths.half_x * start, to_x = paths.middle_x + paths.half_x;
    const Floats from_y = paths.middle_y + paths.half_y * start, to_y = paths.middle_y + paths.half_y;
    return {hn::Min(from_x, to_x) - paths.radius, hn::Min(from_y, to_y) - paths.radius,
            hn::Max(from_x, to_x) + paths.radius, hn::Max(from_y, to_y) + paths.radius};
}

HWY_INLINE Mask overlap(const Boxes& a, const Boxes& b) {
    return hn::And(hn::And(hn::Le(a.left, b.right), hn::Le(b.left, a.right)),
                   hn::And(hn::Le(a.top, b.bottom), hn::Le(b.top, a.bottom)));
}

// To hold the box in the first lane.
HWY_INLINE void grow(PathTiles& paths, std::size_t tile, const Boxes& box) {
    const Boxes old = tiles_at<same>(paths, tile);
    paths.left[tile] = hn::GetLane(hn::Min(box.left, old.left));
    paths.top[tile] = hn::GetLane(hn::Min(box.top, old.top));
    paths.right[tile] = hn::GetLane(hn::Max(box.right, old.right));
    paths.bottom[tile] = hn::GetLane(hn::Max(box.bottom, old.bottom));
}

// The slots wind up and down a few columns, so that each tile's balls lie in a patch.
void sort(PathTiles& paths, std::span<const Body> bodies, double margin_px) {
    std::array<Path, PathTiles::room + max_lanes> lines;
    Box bounds = no_box;
    for (Path* line = lines.data(); const Body& body : bodies) {
        const Packed half = packed(body.velocity) * (tick_s / 2), middle = packed(body.position) + half;
        bounds = {lesser(bounds.low, middle), greater(bounds.high, middle)};
        *line++ = to_floats<Path>(middle, half);
    }
    std::fill_n(&lines[bodies.size()], lanes, lines[0]);

    constexpr int columns = 4, rows = 16;
    const auto [left, top, right, bottom] = to_edges(bounds);
    const auto bin_at = [](Floats px, float low, float high, float bins) HWY_ATTR {
        return hn::ConvertTo(integers, (px - all(low)) * all((bins - 0.5F) / (high - low + 1)));
    };
    alignas(32) std::array<std::int32_t, PathTiles::room> bins;
    for (std::size_t ball = 0; ball < bodies.size(); ball += lanes) {
        Floats x, y, half_x, half_y;
        hn::LoadInterleaved4(floats, &lines[ball].middle_x, x, y, half_x, half_y);
        const auto column = bin_at(x, left, right, columns), row = bin_at(y, top, bottom, rows);
        const auto upwards = hn::IfThenElseZero(hn::TestBit(column, hn::Set(integers, 1)), hn::Set(integers, rows - 1));
        hn::Store(column * hn::Set(integers, rows) + hn::Xor(row, upwards), integers, &bins[ball]);
    }
    std::array<std::uint32_t, columns * rows> starts{};
#pragma GCC unroll 4
    for (const std::int32_t bin : std::span{bins.data(), bodies.size()}) ++starts[bin];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (std::uint32_t ball = 0; ball < bodies.size(); ++ball) {
        const std::uint32_t slot = starts[bins[ball]]++;
        paths.set(slot, lines[ball]);
        paths.radius[slot] = static_cast<float>(bodies[ball].radius + margin_px);
        paths.ball[slot] = ball;
        paths.slot_of_ball[ball] = static_cast<std::uint8_t>(slot);
    }
    paths.count = bodies.size();
    for (std::size_t slot = paths.count; slot % PathTiles::tile != 0; ++slot) paths.set(slot, {far_px, far_px, 0, 0});
}

std::uint32_t* enclose(PathTiles& paths, Edges walls, Edges solids, std::uint32_t* out) {
    for (auto* side : {&paths.left, &paths.top}) side->fill(far_px);
    for (auto* side : {&paths.right, &paths.bottom}) side->fill(-far_px);
    const auto boxes_of = [](const Edges& box)
                              HWY_ATTR { return Boxes{all(box.left), all(box.top), all(box.right), all(box.bottom)}; };
    for (std::size_t slot = 0; slot < paths.count; slot += lanes) {
        const Mask used = first_lanes(paths.count - slot);
        const auto [left, top, right, bottom] = boxes_around(paths_at<each>(paths, slot), all(-1));
        grow(paths, slot / PathTiles::tile,
             {hn::MinOfLanes(floats, left), hn::MinOfLanes(floats, top),
              hn::MaxOfLanes(floats, hn::IfThenElse(used, right, all(-far_px))),
              hn::MaxOfLanes(floats, hn::IfThenElse(used, bottom, all(-far_px)))});
        const Mask inside = overlap({right, bottom, left, top}, boxes_of(walls));
        const Mask near = hn::Or(hn::Not(inside), overlap({left, top, right, bottom}, boxes_of(solids)));
        out = append(hn::LoadU(words, &paths.ball[slot]), hn::And(near, used), out);
    }
    return out;
}

// Pairs a slot's ball with those of a tile that it may touch, from `start` along its path. `wanted(lane, balls, touch)`
// chooses among them.
HWY_INLINE BallPair* test(const PathTiles& paths, std::size_t slot, std::size_t tile, Floats start, BallPair* out,
                          auto&& wanted) {
    const Paths path = paths_at<same>(paths, slot);
    for (std::size_t lane = 0; lane < PathTiles::tile; lane += lanes) {
        // As seen from each other ball, where the path comes closest.
        const Paths others = paths_at<each>(paths, tile * PathTiles::tile + lane);
        const Floats x = path.middle_x - others.middle_x, back_x = others.half_x - path.half_x;
        const Floats y = path.middle_y - others.middle_y, back_y = others.half_y - path.half_y;
        const Floats along = (x * back_x + y * back_y) / (back_x * back_x + back_y * back_y + all(1 / far_px));
        const Floats closest = hn::Min(hn::Max(along, start), all(1));
        const Floats gap_x = x - back_x * closest, gap_y = y - back_y * closest;
        const Floats reach = path.radius + others.radius;
        const Words balls = hn::LoadU(words, &paths.ball[tile * PathTiles::tile + lane]);
        const Mask found = wanted(lane, balls, hn::Lt(gap_x * gap_x + gap_y * gap_y, reach * reach));
        out = append(hn::Or(hn::ShiftLeft<16>(hn::Set(words, paths.ball[slot])), balls), found, out);
    }
    return out;
}

// Both kernels list their tests before they make any, since the end of each short loop would be mispredicted.
BallPair* pair_up(const PathTiles& paths, std::size_t tile, BallPair* out) {
    constexpr std::size_t size = PathTiles::tile;
    std::array<BallPair, PathTiles::room + max_lanes> tests;  // Each is an earlier tile and a slot.
    BallPair* end = tests.data();
    for (std::size_t slot = tile * size; slot < (tile + 1) * size; slot += lanes) {
        const Boxes boxes = boxes_around(paths_at<each>(paths, slot), all(-1));
        Words pairs = hn::Iota(words, 0) + hn::Set(words, pair_of(0, slot));
        for (std::size_t other = 0; other < tile; ++other, pairs += hn::Set(words, pair_of(1, 0)))
            end = append(pairs, overlap(boxes, tiles_at<same>(paths, other)), end);
    }
    for (const BallPair listed : std::span{tests.data(), end}) {
        out = test(paths, second_of(listed), first_of(listed), all(-1), out,
                   [](std::size_t, Words, Mask touch) HWY_ATTR { return touch; });
    }
    for (std::size_t place = 1; place < std::min(size, paths.count - tile * size); ++place) {
        out = test(paths, tile * size + place, tile, all(-1), out, [&](std::size_t lane, Words, Mask touch) HWY_ATTR {
            return hn::And(touch, hn::FirstN(floats, place - std::min(lane, place)));
        });
    }
    return out;
}

// Keeps a ball's new path, and returns a bit for each tile that the rest of it may reach.
HWY_INLINE std::uint64_t move(PathTiles& paths, const Body& body, std::size_t slot, Floats start, Boxes& box) {
    const Packed velocity = packed(body.velocity);
    const Path path =
        to_floats<Path>(packed(body.position) + velocity * (tick_s / 2 - body.time_s), velocity * (tick_s / 2));
    paths.set(slot, path);
    box = boxes_around(
        {all(path.middle_x), all(path.middle_y), all(path.half_x), all(path.half_y), all(paths.radius[slot])}, start);
    std::uint64_t tiles = 0;
#pragma GCC unroll 4
    for (std::size_t tile = 0; tile < PathTiles::tiles; tile += lanes)
        tiles |= std::uint64_t{bits_of(overlap(box, tiles_at<each>(paths, tile)))} << tile;
    return tiles;
}

BallPair* move_and_search(PathTiles& paths, const Body* bodies, BallPair moved, BallPair* out) {
    const Body &a = bodies[first_of(moved)], &b = bodies[second_of(moved)];
    const std::size_t slot_a = paths.slot_of_ball[first_of(moved)], slot_b = paths.slot_of_ball[second_of(moved)];
    const Floats start = all(static_cast<float>(a.time_s * (2 * ticks_per_s) - 1));
    Boxes box_a, box_b;
    std::uint64_t tests = move(paths, a, slot_a, start, box_a);
    if (slot_a != slot_b) {
        tests |= move(paths, b, slot_b, start, box_b) << PathTiles::tiles;
        grow(paths, slot_b / PathTiles::tile, box_b);
    }
    // Last, because a vector load has to wait for a narrower store to the same place.
    grow(paths, slot_a / PathTiles::tile, box_a);
    for (; tests != 0; tests &= tests - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(tests));
        out = test(paths, bit < PathTiles::tiles ? slot_a : slot_b, bit % PathTiles::tiles, start, out,
                   [=](std::size_t, Words balls, Mask touch) HWY_ATTR { return without(moved, balls, touch); });
    }
    return out;
}

const PathKernels* path_kernels_for_target() {
    static constexpr PathKernels kernels{sort, enclose, pair_up, move_and_search};
    return &kernels;
}

}  // namespace
}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(path_kernels_for_target);

const PathKernels& path_kernels() { return *HWY_DYNAMIC_DISPATCH(path_kernels_for_target)(); }

}  // namespace carom::physics
#endif
