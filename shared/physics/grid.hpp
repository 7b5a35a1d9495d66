#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "shared/physics/bounce.hpp"
#include "shared/physics/grid_kernels.hpp"

namespace carom::physics {

// Finds which of the circles around the balls' paths overlap. Circles far larger than most go in coarser levels, so
// that one huge or fast ball does not enlarge everyone's cells.
class Grid {
public:
    static constexpr std::size_t pairs_at_a_time = 512;  // Roughly, from one call of next_pairs.
    // What one call of next_pairs can add to take_work.
    static constexpr std::int64_t most_work_at_once = 2'000'000;

    // Circles that have moved too far from their cells. Past this many, two of them may miss each other.
    static constexpr std::uint32_t max_strays = 256;

    void make_room(const Settings& settings, std::size_t balls);
    // Widens the circles for balls whose paths a gravity of their own bends.
    void allow_for(const Settings& settings, Vec2 gravity);

    // How far a ball may be from its straight path, by gravity and by rounding.
    [[nodiscard]] double margin_px() const { return margin_px_; }

    // Gives a ball the circle around its path for the next `span_s`.
    void place(std::size_t ball, const Body& body, double span_s) {
        paths_[ball] = path_of(body, span_s);
        placed_.radius[ball] = radius_of(body);
    }
    // Makes the circles of the first `balls`.
    void enclose(std::size_t balls);
    // Sorts them into their cells. With `fence_radii` above 0, a fence stands in for each in the pairs and searches:
    // the circle, widened by that share of the typical radius.
    void sort(float fence_radii = 0);
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] float typical_radius() const { return typical_radius_; }

    // In place of `sort`: undoes the moves since the last one. False if it made no fences for these balls, or too many
    // have moved.
    [[nodiscard]] bool go_back_to_fences();
    // Appends the balls whose circles are not inside their fences.
    [[nodiscard]] std::uint32_t* find_loose(std::uint32_t* out) const;
    [[nodiscard]] bool fences_overlap(BallPair pair) const { return fences_.overlap(pair); }
    // Leaves the pairs whose circles overlap, of those whose fences do.
    [[nodiscard]] std::span<BallPair> keep_overlapping(std::span<BallPair> pairs) const;

    [[nodiscard]] std::span<const std::uint32_t> balls_by_cell() const { return {ball_in_slot_.data(), count_}; }
    // Those whose circles, as placed and then widened by `margin_px`, leave the open space.
    [[nodiscard]] std::span<const std::uint32_t> balls_near_surfaces(const OpenSpace& open_space, double margin_px);

    // The overlapping pairs, each once, some at a time; empty when there are no more. Some are left out where
    // thousands of circles lie on each other.
    [[nodiscard]] std::span<BallPair> next_pairs();

    // Gives two balls, or one that is paired with itself, new circles up to `end_s`. Pairs each with the other balls
    // whose circles overlap its own.
    [[nodiscard]] std::span<BallPair> move_and_search(std::span<const Body> bodies, BallPair moved, double end_s);

    // The work of the searches since the last call.
    [[nodiscard]] std::int64_t take_work() {
        return static_cast<std::int64_t>(std::exchange(scanned_, 0) / work_of::circles_scanned_per_unit);
    }

private:
    struct CircleColumns {
        std::vector<float> x, y, radius;

        void resize(std::size_t size);
        [[nodiscard]] Circle get(std::size_t at) const { return {x[at], y[at], radius[at]}; }
        void set(std::size_t at, const Circle& circle) {
            x[at] = circle.x;
            y[at] = circle.y;
            radius[at] = circle.radius;
        }
        [[nodiscard]] bool overlap(BallPair pair) const {
            const Circle a = get(first_of(pair)), b = get(second_of(pair));
            const float dx = a.x - b.x, dy = a.y - b.y, reach = a.radius + b.radius;
            return dx * dx + dy * dy < reach * reach;
        }
        [[nodiscard]] CircleArrays first(std::size_t count) const { return {x.data(), y.data(), radius.data(), count}; }
    };

    static constexpr std::size_t max_levels = 4;

    [[nodiscard]] static Path path_of(const Body& body, double span_s) {
        const Packed half = packed(body.velocity) * (span_s / 2);
        return to_floats<Path>(packed(body.position) + half, half);
    }
    [[nodiscard]] float radius_of(const Body& body) const { return static_cast<float>(body.radius + margin_px_); }

    [[nodiscard]] const CircleColumns& homes() const { return fenced_count_ > 0 ? fences_ : placed_; }
    void choose_levels();
    void begin_pairing(std::size_t level);
    void sort_into_buckets();
    void move(std::size_t ball, const Circle& circle);
    [[nodiscard]] BallPair* find_pairs_across_levels(BallPair* out, const BallPair* enough);
    [[nodiscard]] SortedCircles sorted();
    [[nodiscard]] std::uint32_t end_slot(const GridLevel& level) const;

    const GridKernels* kernels_ = nullptr;
    double margin_px_ = 0;
    float typical_radius_ = 0;
    std::uint32_t count_ = 0, fenced_count_ = 0;
    std::array<GridLevel, max_levels> levels_{};
    std::size_t level_count_ = 0;

    // By ball.
    std::vector<Path> paths_;
    CircleColumns placed_, fences_;
    std::vector<std::uint32_t> bucket_of_ball_;
    std::vector<std::uint32_t> slot_of_ball_;
    // By slot. After the sorted circles come the strays: those that have moved too far from their cells.
    CircleColumns sorted_;
    std::vector<std::uint32_t> ball_in_slot_;
    std::vector<std::uint32_t> bucket_of_slot_;
    std::uint32_t end_of_strays_ = 0;
    std::vector<std::uint16_t> bucket_start_;

    // The slots whose fences have been moved.
    std::vector<std::uint32_t> moved_slots_;
    std::size_t moved_count_ = 0;

    std::vector<BallPair> found_;
    // How far next_pairs has come.
    std::size_t pairing_level_ = 0;
    Pairing pairing_;
    std::vector<std::uint32_t> waiting_slots_;
    std::uint32_t crossing_slot_ = 0;
    std::size_t scanned_ = 0;
};

}  // namespace carom::physics
