#include "shared/physics/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace carom::physics {
namespace {

// The first level takes circles up to this many times the typical radius, and each further one this many times more.
constexpr float first_level_spread = 2.5F;
constexpr float level_spread = 4;
// A circle may reach this share of its level's largest radius further than any did when the level was sorted.
constexpr float slack_share = 0.25F;

constexpr std::uint32_t min_buckets = 32;
// One more start marks the end of the last bucket, and starts are summed four at a time.
constexpr std::uint32_t starts_past_end = 4;
// Bounds on the work of one step, for when thousands of balls start on one point.
constexpr std::uint32_t max_circles_scanned = 1 << 20;
constexpr std::uint32_t min_run = 64;
constexpr std::size_t longest_run = 1 << 10;  // The root of max_circles_scanned, since no run is longer than all.
constexpr std::size_t max_scanned_across_levels = 1 << 22;
static_assert((4 * min_run + 1) * max_balls <= Grid::most_work_at_once * work_of::circles_scanned_per_unit);

std::uint32_t widest_search(std::uint32_t stride, std::uint32_t buckets) {
    std::uint32_t closest_rows = buckets;
    for (std::uint32_t rows = 1;; ++rows) {
        const std::uint32_t offset = rows * stride & (buckets - 1);
        closest_rows = std::min({closest_rows, offset, buckets - offset});
        if (closest_rows < GridLevel::columns_per_row * (rows + 1)) return rows;
    }
}

void lay_out(GridLevel& level, std::uint32_t first_bucket) {
    const std::uint32_t buckets = std::max(std::bit_ceil(level.size + level.size / 4), min_buckets);
    level.columns_per_px = 1 / level.max_radius;
    level.rows_per_px = level.columns_per_px / GridLevel::columns_per_row;
    // A stride at the golden section spreads the rows evenly, whatever shape the balls gather in.
    level.stride = static_cast<std::uint32_t>(buckets * 0.381966) | 1;
    level.bucket_mask = buckets - 1;
    level.first_bucket = first_bucket;
    level.widest_search = widest_search(level.stride, buckets);
}

// Replaces each count with the sum of those before it. One multiplication sums four, since no sum passes 16 bits.
void counts_to_starts(std::span<std::uint16_t> counts) {
    static_assert(std::endian::native == std::endian::little && max_balls < 1 << 16);
    constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
    std::uint64_t total = 0;
    for (std::size_t at = 0; at < counts.size(); at += 4) {
        std::uint64_t four = 0;
        std::memcpy(&four, &counts[at], sizeof four);
        const std::uint64_t sums = four * ones;
        four = sums - four + total * ones;
        std::memcpy(&counts[at], &four, sizeof four);
        total += sums >> 48;
    }
}

}  // namespace

void Grid::CircleColumns::resize(std::size_t size) {
    for (auto* column : {&x, &y, &radius}) column->resize(size);
}

void Grid::allow_for(const Settings& settings, Vec2 gravity) {
    // The margin covers the bend that gravity gives a path, and the rounding of a position to a float.
    margin_px_ = length(gravity) * tick_s * tick_s / 2 + std::max(settings.width, settings.height) * 0x1p-21;
}

void Grid::make_room(const Settings& settings, std::size_t balls) {
    allow_for(settings, settings.gravity);
    const std::size_t slots = balls + std::min<std::size_t>(balls, max_strays) + max_lanes;
    placed_.resize(balls + max_lanes);
    fenced_count_ = 0;
    if (settings.gravity != Vec2{}) {
        fences_.resize(balls + max_lanes);
        moved_slots_.resize(balls);
    }
    paths_.resize(balls + max_lanes);
    bucket_of_ball_.resize(balls + max_lanes);
    slot_of_ball_.resize(balls);
    sorted_.resize(slots);
    ball_in_slot_.resize(slots);
    bucket_of_slot_.resize(balls + max_lanes);
    waiting_slots_.resize(balls + max_lanes);
    bucket_start_.resize(2 * (balls + balls / 4) + max_levels * min_buckets + starts_past_end);
    const std::size_t most_from_rows = Pairing::slots_at_once * std::min(balls, longest_run) + max_lanes;
    found_.resize(std::min(pairs_at_a_time, balls * balls) + std::max(most_from_rows, 2 * slots));
}

void Grid::enclose(std::size_t balls) {
    kernels_ = &grid_kernels();
    count_ = static_cast<std::uint32_t>(balls);
    typical_radius_ =
        kernels_->enclose(paths_.data(), count_, placed_.x.data(), placed_.y.data(), placed_.radius.data());
}

void Grid::sort(float fence_radii) {
    end_of_strays_ = count_;
    fenced_count_ = fence_radii > 0 ? count_ : 0;
    moved_count_ = 0;
    for (std::uint32_t ball = 0; ball < fenced_count_; ++ball)
        fences_.set(ball, {placed_.x[ball], placed_.y[ball], placed_.radius[ball] + fence_radii * typical_radius_});
    choose_levels();
    sort_into_buckets();
    begin_pairing(0);
    crossing_slot_ = levels_[0].size;
}

bool Grid::go_back_to_fences() {
    if (fenced_count_ != count_ || moved_count_ > moved_slots_.size()) return false;
    for (const std::uint32_t slot : std::span{moved_slots_.data(), std::exchange(moved_count_, 0)}) {
        slot_of_ball_[ball_in_slot_[slot]] = slot;
        sorted_.set(slot, fences_.get(ball_in_slot_[slot]));
    }
    end_of_strays_ = count_;
    return true;
}

std::uint32_t* Grid::find_loose(std::uint32_t* out) const {
    return kernels_->find_loose(placed_.first(count_), fences_.first(count_), out);
}

std::span<BallPair> Grid::keep_overlapping(std::span<BallPair> pairs) const {
    if (fenced_count_ == 0) return pairs;
    std::size_t kept = 0;
    for (const BallPair pair : pairs) {
        pairs[kept] = pair;
        kept += placed_.overlap(pair) ? 1 : 0;
    }
    return pairs.first(kept);
}

void Grid::begin_pairing(std::size_t level) {
    pairing_level_ = level;
    pairing_ = {level == 0 ? 0 : end_slot(levels_[level - 1]), waiting_slots_.data(), waiting_slots_.data()};
}

void Grid::choose_levels() {
    const CircleArrays circles = homes().first(count_);
    float limit = first_level_spread * typical_radius_;
    GridLevel level;
    std::uint32_t buckets = 0;
    level_count_ = 0;
    for (std::uint32_t taken = 0; taken < count_; limit *= level_spread) {
        kernels_->survey(circles, level_count_ + 1 < max_levels ? limit : std::numeric_limits<float>::max(), level);
        if (level.size == 0) continue;
        lay_out(level, buckets);
        kernels_->assign_buckets(circles, level, bucket_of_ball_.data());
        levels_[level_count_++] = level;
        taken += level.size;
        buckets += level.bucket_mask + 1;
        level.above_radius = level.max_radius;
    }
}

void Grid::sort_into_buckets() {
    const GridLevel& last = levels_[level_count_ - 1];
    const std::span starts{bucket_start_.data(), last.first_bucket + last.bucket_mask + 1 + starts_past_end};
    const std::uint32_t count = count_;
    std::ranges::fill(starts, 0);
#pragma GCC unroll 4
    for (std::uint32_t ball = 0; ball < count; ++ball) slot_of_ball_[ball] = starts[bucket_of_ball_[ball]]++;
    counts_to_starts(starts);
#pragma GCC unroll 4
    for (std::uint32_t ball = 0; ball < count; ++ball) {
        ball_in_slot_[slot_of_ball_[ball] += starts[bucket_of_ball_[ball]]] = ball;
    }
    // Loads from all over the columns are cheaper than stores would be.
    const CircleColumns& circles = homes();
#pragma GCC unroll 4
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        const std::uint32_t ball = ball_in_slot_[slot];
        sorted_.set(slot, circles.get(ball));
        bucket_of_slot_[slot] = bucket_of_ball_[ball];
    }
    // A bucket past the last stops the pairing along a row.
    std::fill_n(&bucket_of_slot_[count], max_lanes, starts.size());
}

SortedCircles Grid::sorted() {
    return {sorted_.first(count_), ball_in_slot_.data(), bucket_of_slot_.data(), bucket_start_.data(), &scanned_};
}

std::uint32_t Grid::end_slot(const GridLevel& level) const {
    return bucket_start_[level.first_bucket + level.bucket_mask + 1];
}

std::span<BallPair> Grid::next_pairs() {
    BallPair* out = found_.data();
    const BallPair* enough = out + std::min<std::size_t>(pairs_at_a_time, std::size_t{count_} * count_);
    const std::uint32_t max_run = std::max(max_circles_scanned / count_, min_run);
    while (pairing_level_ < level_count_ && out < enough) {
        out = kernels_->find_pairs(sorted(), levels_[pairing_level_], max_run, pairing_, out, enough);
        if (out < enough) begin_pairing(pairing_level_ + 1);
    }
    return {found_.data(), find_pairs_across_levels(out, enough)};
}

// Each circle of a coarser level searches the finer ones.
BallPair* Grid::find_pairs_across_levels(BallPair* out, const BallPair* enough) {
    for (; crossing_slot_ < count_ && out < enough && scanned_ < max_scanned_across_levels; ++crossing_slot_) {
        const std::size_t ball = ball_in_slot_[crossing_slot_];
        for (const GridLevel* finer = levels_.data(); end_slot(*finer) <= crossing_slot_; ++finer) {
            out = kernels_->search_level(sorted(), *finer, sorted_.get(crossing_slot_), 0, pair_of(ball, ball), out);
        }
    }
    return out;
}

void Grid::move(std::size_t ball, const Circle& circle) {
    std::uint32_t& slot = slot_of_ball_[ball];
    if (slot < count_) {
        const GridLevel* level = levels_.data();
        while (end_slot(*level) <= slot) ++level;
        const Circle home = homes().get(ball);
        if (fenced_count_ > 0 && moved_count_++ < moved_slots_.size()) moved_slots_[moved_count_ - 1] = slot;
        const float reach = std::max(std::abs(circle.x - home.x), std::abs(circle.y - home.y)) + circle.radius;
        // With the strays' list full, the ball may be missed by another that has also changed course in this step.
        if (reach > level->max_radius * (1 + slack_share) && end_of_strays_ - count_ < max_strays) {
            sorted_.x[slot] = std::numeric_limits<float>::infinity();
            slot = end_of_strays_++;
            ball_in_slot_[slot] = static_cast<std::uint32_t>(ball);
        }
    }
    sorted_.set(slot, circle);
}

std::span<const std::uint32_t> Grid::balls_near_surfaces(const OpenSpace& open_space, double margin_px) {
    return {found_.data(), kernels_->find_near(placed_.first(count_), to_edges(widened(open_space.walls, -margin_px)),
                                               to_edges(widened(open_space.solids, margin_px)), found_.data())};
}

std::span<BallPair> Grid::move_and_search(std::span<const Body> bodies, BallPair moved, double end_s) {
    const SortedCircles circles = sorted();
    BallPair* out = found_.data();
    const auto circle_of = [&](const Body& body) {
        const auto [x, y, half_x, half_y] = path_of(body, end_s - body.time_s);
        return Circle{x, y, radius_of(body) + std::sqrt(half_x * half_x + half_y * half_y)};
    };
    const auto search = [&](const Circle& circle, BallPair balls) {
        for (const GridLevel& level : std::span{levels_.data(), level_count_})
            out = kernels_->search_level(circles, level, circle, level.max_radius * slack_share, balls, out);
        if (end_of_strays_ > count_) out = kernels_->search_slots(circles, count_, end_of_strays_, circle, balls, out);
    };
    const std::size_t a = first_of(moved), b = second_of(moved);
    const Circle circle_a = circle_of(bodies[a]), circle_b = circle_of(bodies[b]);
    search(circle_a, moved);
    if (a != b) {
        search(circle_b, pair_of(b, a));
        move(b, circle_b);
    }
    // Last, because a vector load has to wait for a narrower store to the same place.
    move(a, circle_a);
    return {found_.data(), out};
}

}  // namespace carom::physics
