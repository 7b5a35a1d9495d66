#include "shared/game/parts/rails.hpp"

#include <algorithm>
#include <array>

#include "shared/arena/derived.hpp"
#include "shared/game/parts/effects.hpp"

namespace carom::game {
namespace {

constexpr Tick ghost_after_ticks = ticks_per_s / 5;

void show_ghost(PaddleCourt& court, int seat) {
    Paddle& paddle = court.paddles[seat];
    const bool hidden = paddle.still_ticks >= ghost_after_ticks && running(court, arena::Effect::ghost_paddle, seat);
    if (hidden == paddle.hidden) return;
    paddle.hidden = hidden;
    court.world.set_mover_present(seat, !hidden);
}

}  // namespace

void lay_out_paddles(PaddleCourt& court) {
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        const arena::Paddle& paddle = court.arena->paddles[seat];
        court.paddles.push_back({arena::centre_of(paddle), arena::length_of(paddle)});
        court.world.add_mover(rect_of(paddle));
    }
    apply_seating(court);
}

void apply_seating(PaddleCourt& court) {
    std::array<bool, physics::all_sides.size()> guarded{};
    court.rails = {};
    for (int index = 0; index < court.seat_count(); ++index) {
        const Seat& seat = court.seats[index];
        court.world.place_mover(index, paddle_rect(court, index));
        court.world.set_mover_present(index, seat.occupied && !court.paddles[index].hidden);
        if (!seat.occupied) continue;
        const arena::Side side = court.arena->paddles[index].side;
        guarded[static_cast<std::size_t>(side)] = true;
        (arena::slides_horizontally(side) ? court.rails.horizontal : court.rails.vertical) = true;
    }
    for (const physics::Side side : physics::all_sides) {
        const bool open = guarded[static_cast<std::size_t>(side)] && !running(court, arena::Effect::floor);
        court.world.set_wall(side, {court.world.settings().wall(side).restitution, open});
    }
}

void move_paddles(PaddleCourt& court, bool balls_in_flight) {
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        if (!court.seats[seat].occupied) continue;
        Paddle& paddle = court.paddles[seat];
        const Command command =
            running(court, arena::Effect::frozen_paddle, seat) ? Command{} : court.seats[seat].command;
        const double centre_px = step_paddle(court.arena->paddles[seat], paddle.centre_px, paddle.length_px, command);
        const bool moved = centre_px != paddle.centre_px;
        paddle.centre_px = centre_px;
        paddle.still_ticks = moved ? 0 : paddle.still_ticks + 1;
        show_ghost(court, seat);
        if (moved && balls_in_flight) court.world.slide_mover(seat, paddle_rect(court, seat));
        if (moved && !balls_in_flight) court.world.place_mover(seat, paddle_rect(court, seat));
    }
}

void resize_paddle(PaddleCourt& court, int seat, double length_px) {
    const arena::Paddle& paddle = court.arena->paddles[seat];
    const double usual_px = arena::length_of(paddle);
    Paddle& state = court.paddles[seat];
    state.length_px = std::min({std::max(length_px, usual_px / 2), usual_px * 3, paddle.rail->max - paddle.rail->min});
    state.centre_px = step_paddle(paddle, state.centre_px, state.length_px, {});
    court.world.place_mover(seat, paddle_rect(court, seat));
}

void centre_paddle(PaddleCourt& court, int seat) {
    const arena::Range rail = *court.arena->paddles[seat].rail;
    court.paddles[seat].centre_px = (rail.min + rail.max) / 2;
    court.world.place_mover(seat, paddle_rect(court, seat));
}

physics::Rect paddle_rect(const PaddleCourt& court, int seat) {
    const arena::Paddle& paddle = court.arena->paddles[seat];
    const double length_px = court.paddles[seat].length_px;
    const double start_px = court.paddles[seat].centre_px - length_px / 2;
    if (arena::slides_horizontally(paddle.side)) return {start_px, paddle.y, length_px, paddle.height};
    return {paddle.x, start_px, paddle.width, length_px};
}

Vec2 spot_on_paddle(const PaddleCourt& court, int seat, double offset_px, double radius) {
    const arena::Side side = court.arena->paddles[seat].side;
    const physics::Rect rect = paddle_rect(court, seat);
    const double thickness_px = arena::slides_horizontally(side) ? rect.height : rect.width;
    const Vec2 spot = rect.centre() + along(side) * offset_px + inward_normal(side) * (thickness_px / 2 + radius);
    return court.inside_walls(spot, radius);
}

void show_paddles(const PaddleCourt& court, Snapshot& snapshot) {
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        if (!court.seats[seat].occupied) continue;
        const physics::Rect rect = paddle_rect(court, seat);
        snapshot.paddles.push_back({seat, rect.x, rect.y, rect.width, rect.height, court.paddles[seat].hidden});
    }
}

}  // namespace carom::game
