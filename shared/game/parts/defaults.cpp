#include "shared/game/parts/defaults.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "shared/arena/derived.hpp"
#include "shared/arena/limits.hpp"
#include "shared/game/court.hpp"
#include "shared/game/paddle.hpp"

namespace carom::game {
namespace {

using arena::Side;

// From the Okabe-Ito palette, which colour-blind players can tell apart.
constexpr std::array<arena::Color, arena::max_paddles> seat_colors{0x56b4e9, 0xe69f00, 0x2fc79b, 0xcc79a7,
                                                                   0xf0e442, 0xd55e00, 0x0072b2, 0xbbbbbb};

constexpr double first_ball_degrees = 25;

double shorter_side(const arena::Arena& arena) { return std::min(arena.width, arena.height); }

// Centred on its side, with its back `gap_px` from it.
arena::Paddle paddle_on(const arena::Arena& arena, Side side, double length_px, double gap_px) {
    const double thickness_px = shorter_side(arena) / 37.5;
    const bool horizontal = arena::slides_horizontally(side);
    const double depth_px = horizontal ? arena.height : arena.width;
    const double across = side == Side::left || side == Side::top ? gap_px : depth_px - gap_px - thickness_px;
    const double start = (arena::side_length(arena, side) - length_px) / 2;
    if (horizontal) return {side, start, across, length_px, thickness_px};
    return {side, across, start, thickness_px, length_px};
}

bool is_open(const arena::Arena& arena, Vec2 centre, double radius) {
    const auto covers = [&](const auto& shape) { return overlaps(rect_of(shape), centre, radius); };
    return std::ranges::none_of(arena.blocks, covers) && std::ranges::none_of(arena.bricks, covers);
}

// The clear point nearest to `wanted` on a lattice over the middle of the field, where `wanted` itself is not clear.
Vec2 clear_spot(const arena::Arena& arena, Vec2 wanted, double radius) {
    if (is_open(arena, wanted, radius)) return wanted;
    constexpr int divisions = 32;
    constexpr int margin = 4;
    Vec2 best = wanted;
    double best_distance = std::numeric_limits<double>::infinity();
    for (int row = margin; row <= divisions - margin; ++row) {
        for (int column = margin; column <= divisions - margin; ++column) {
            const Vec2 spot{arena.width * column / divisions, arena.height * row / divisions};
            if (length(spot - wanted) >= best_distance || !is_open(arena, spot, radius)) continue;
            best = spot;
            best_distance = length(spot - wanted);
        }
    }
    return best;
}

double fitting_radius(const arena::Arena& arena) { return shorter_side(arena) / 56.25; }

arena::Ball ball_at(const arena::Arena& arena, Vec2 wanted, Vec2 heading) {
    const double radius = fitting_radius(arena);
    const Vec2 centre =
        clear_spot(arena, nearest_point(physics::Rect{0, 0, arena.width, arena.height}, wanted), radius);
    // A hair under the speed, so that rounding cannot lift it over a cap that equals it.
    const Vec2 velocity = turned(heading, first_ball_degrees) * (arena::serve_speed(arena) * (1 - 1e-12));
    return {.x = centre.x, .y = centre.y, .vx = velocity.x, .vy = velocity.y, .radius = radius};
}

}  // namespace

arena::Paddle floor_paddle(const arena::Arena& arena) {
    return paddle_on(arena, Side::bottom, arena.width / 7, shorter_side(arena) / 18);
}

std::vector<arena::Paddle> facing_paddles(const arena::Arena& arena, int count) {
    const double gap_px = shorter_side(arena) / 18.75;
    std::vector<arena::Paddle> paddles;
    for (int seat = 0; seat < std::min<int>(count, physics::all_sides.size()); ++seat) {
        const auto side = static_cast<Side>(seat);
        const double side_px = arena::side_length(arena, side);
        arena::Paddle& paddle = paddles.emplace_back(paddle_on(arena, side, side_px / 5.625, gap_px));
        paddle.color = seat_colors[seat];
        // Where rails meet, a ball could be wedged between two paddles.
        if (count > 2) paddle.rail = arena::Range{2.25 * gap_px, side_px - 2.25 * gap_px};
    }
    return paddles;
}

std::vector<arena::Paddle> team_paddles(const arena::Arena& arena, int count) {
    std::vector<arena::Paddle> paddles;
    const int ranks = (count + 1) / 2;
    for (int seat = 0; seat < std::min(count, arena::max_paddles); ++seat) {
        const int rank = seat / 2;
        const double gap_px = shorter_side(arena) / 18.75 + 0.4 * arena.width * rank / ranks;
        paddles.push_back(paddle_on(arena, static_cast<Side>(seat % 2), arena.height / 7, gap_px));
        paddles.back().color = arena.teams[seat % arena.teams.size()].color;
    }
    return paddles;
}

void copy_first_paddle_to_all_seats(arena::Arena& arena) {
    constexpr std::array<double, arena::max_paddles> places{0.5, 0.15, 0.85, 0.3, 0.7, 0, 1, 0.4};
    const arena::Paddle first = arena.paddles.front();
    const arena::Range rail = first.rail.value_or(arena::Range{0, arena::side_length(arena, first.side)});
    for (int seat = static_cast<int>(arena.paddles.size()); seat < std::min(arena.seats, arena::max_paddles); ++seat) {
        arena::Paddle& copy = arena.paddles.emplace_back(first);
        (arena::slides_horizontally(first.side) ? copy.x : copy.y) =
            rail.min + places[seat] * (rail.max - rail.min - arena::length_of(first));
        copy.color = seat_colors[seat];
    }
}

arena::Ball ball_leaving(const arena::Arena& arena, const arena::Paddle& paddle) {
    const Vec2 heading = inward_normal(paddle.side);
    const double clearance_px = std::min(paddle.width, paddle.height) / 2 + 2 * fitting_radius(arena);
    return ball_at(arena, rect_of(paddle).centre() + heading * clearance_px, heading);
}

arena::Ball ball_approaching(const arena::Arena& arena, const arena::Paddle& paddle) {
    return ball_at(arena, {arena.width / 2, arena.height / 2}, -inward_normal(paddle.side));
}

}  // namespace carom::game
