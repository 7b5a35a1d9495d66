#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/physics/grid_kernels.hpp"
#include "shared/physics/stage.hpp"

namespace carom::physics {

// Finds which of the circles around the balls' paths overlap. Circles far larger than most go in coarser levels, so
// that one huge or fast ball does not enlarge everyone's cells.
class Grid {
public:
    void make_room(const Settings& settings, std::size_t balls);

    // Gives a ball the circle around its path for the next `span_s`.
    void place(std::size_t ball, const Body& body, double span_s) {
        const Path path = path_of(body, span_s);
        placed_.set(ball, path.middle);
        half_length_squared_[ball] = path.half_length_squared;
    }
    // Sorts the first `balls` circles into their cells.
    void build(std::size_t balls);

    // Those whose circles, as placed, are not wholly inside the field.
    [[nodiscard]] std::span<const std::uint32_t> balls_near_walls(const Settings& settings);

    // The overlapping pairs, each once, some at a time; empty when there are no more. The work is bounded, so some are
    // left out where thousands of circles lie on each other.
    [[nodiscard]] std::span<BallPair> next_pairs();

    // Gives a ball a new circle, and pairs it with each ball whose circle overlaps that, perhaps itself too.
    [[nodiscard]] std::span<const BallPair> move_and_search(std::size_t ball, const Body& body, double span_s);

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

    struct Path {
        Circle middle;  // The ball half-way along.
        float half_length_squared;
    };

    static constexpr std::size_t max_levels = 4;

    [[nodiscard]] Path path_of(const Body& body, double span_s) const {
        const Vec2 half = body.velocity * (span_s / 2);
        const Vec2 middle = body.position + half;
        return {
            {static_cast<float>(middle.x), static_cast<float>(middle.y), static_cast<float>(body.radius + margin_px_)},
            static_cast<float>(dot(half, half))};
    }

    void choose_levels();
    void sort_into_buckets();
    void move(std::size_t ball, const Circle& circle);
    [[nodiscard]] BallPair* find_pairs_across_levels(BallPair* out, const BallPair* enough);
    [[nodiscard]] SortedCircles sorted() const;
    [[nodiscard]] std::uint32_t end_slot(const GridLevel& level) const;

    const GridKernels* kernels_ = nullptr;
    double margin_px_ = 0;
    std::uint32_t count_ = 0;
    std::array<GridLevel, max_levels> levels_{};
    std::size_t level_count_ = 0;

    // By ball.
    CircleColumns placed_;
    std::vector<float> half_length_squared_;
    std::vector<std::uint32_t> bucket_of_ball_;
    std::vector<std::uint32_t> slot_of_ball_;
    // By slot. After the sorted circles come the strays: those that have moved too far from their cells.
    CircleColumns sorted_;
    std::vector<std::uint32_t> ball_in_slot_;
    std::vector<std::uint32_t> bucket_of_slot_;
    std::uint32_t end_of_strays_ = 0;
    std::vector<std::uint32_t> bucket_start_;

    std::vector<BallPair> found_;
    // How far next_pairs has come.
    std::size_t pairing_level_ = 0;
    std::uint32_t pairing_slot_ = 0;
    std::uint32_t crossing_slot_ = 0;
    std::size_t pairs_across_levels_ = 0;
};

}  // namespace carom::physics
