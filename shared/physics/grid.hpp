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
    // What one call of next_pairs can add to take_work.
    static constexpr std::int64_t most_work_at_once = 2'000'000;

    void make_room(const Settings& settings, std::size_t balls);
    // Widens the circles for balls whose paths a gravity of their own bends.
    void allow_for(const Settings& settings, Vec2 gravity);

    // Gives a ball the circle around its path for the next `span_s`.
    void place(std::size_t ball, const Body& body, double span_s) {
        paths_[ball] = path_of(body, span_s);
        placed_.radius[ball] = radius_of(body);
    }
    // Sorts the first `balls` circles into their cells.
    void build(std::size_t balls);

    [[nodiscard]] std::span<const std::uint32_t> balls_by_cell() const { return {ball_in_slot_.data(), count_}; }
    // Those whose circles, as placed and then widened by `margin_px`, leave the open space.
    [[nodiscard]] std::span<const std::uint32_t> balls_near_surfaces(const OpenSpace& open_space, double margin_px);

    // The overlapping pairs, each once, some at a time; empty when there are no more. Some are left out where
    // thousands of circles lie on each other.
    [[nodiscard]] std::span<BallPair> next_pairs();

    struct Course {
        Circle circle;
        BallPair balls;  // Whose it is, and a ball to leave out of the search.
    };
    [[nodiscard]] Circle circle_around(const Body& body, double span_s) const {
        const auto [x, y, half_x, half_y] = path_of(body, span_s);
        return {x, y, radius_of(body) + std::sqrt(half_x * half_x + half_y * half_y)};
    }
    // Gives one or two balls new circles, and pairs each with the other balls whose circles overlap its own.
    [[nodiscard]] std::span<BallPair> move_and_search(std::span<const Course> courses);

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
        [[nodiscard]] CircleArrays first(std::size_t count) const { return {x.data(), y.data(), radius.data(), count}; }
    };

    static constexpr std::size_t max_levels = 4;

    [[nodiscard]] static Path path_of(const Body& body, double span_s) {
        const Packed half = packed(body.velocity) * (span_s / 2);
        const Packed middle = packed(body.position) + half;
        return {static_cast<float>(middle[0]), static_cast<float>(middle[1]), static_cast<float>(half[0]),
                static_cast<float>(half[1])};
    }
    [[nodiscard]] float radius_of(const Body& body) const { return static_cast<float>(body.radius + margin_px_); }

    void choose_levels();
    void begin_pairing(std::size_t level);
    void sort_into_buckets();
    void move(std::size_t ball, const Circle& circle);
    [[nodiscard]] BallPair* find_pairs_across_levels(BallPair* out, const BallPair* enough);
    [[nodiscard]] SortedCircles sorted();
    [[nodiscard]] std::uint32_t end_slot(const GridLevel& level) const;

    const GridKernels* kernels_ = nullptr;
    double margin_px_ = 0;
    std::uint32_t count_ = 0;
    std::array<GridLevel, max_levels> levels_{};
    std::size_t level_count_ = 0;

    // By ball.
    std::vector<Path> paths_;
    CircleColumns placed_;
    std::vector<std::uint32_t> bucket_of_ball_;
    std::vector<std::uint32_t> slot_of_ball_;
    // By slot. After the sorted circles come the strays: those that have moved too far from their cells.
    CircleColumns sorted_;
    std::vector<std::uint32_t> ball_in_slot_;
    std::vector<std::uint32_t> bucket_of_slot_;
    std::uint32_t end_of_strays_ = 0;
    std::vector<std::uint16_t> bucket_start_;

    std::vector<BallPair> found_;
    // How far next_pairs has come.
    std::size_t pairing_level_ = 0;
    Pairing pairing_;
    std::vector<std::uint32_t> waiting_slots_;
    std::uint32_t crossing_slot_ = 0;
    std::size_t scanned_ = 0;
};

}  // namespace carom::physics
