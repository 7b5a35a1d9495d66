#include "shared/game/parts/balls.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "shared/game/bounds.hpp"
#include "shared/game/parts/effects.hpp"
#include "shared/game/parts/paddle_mode.hpp"
#include "shared/game/parts/rails.hpp"

namespace carom::game {
namespace {

constexpr int sticky_hold_ticks = ticks_per_s;
// Corners and other balls can take nearly all of a ball's speed. It keeps this share of the serve's.
constexpr double slowest_share = 0.5;
// How far from a paddle a ball must get before it can be returned again, as a share of the field.
constexpr double clear_share = 0.04;

void remove_ball(PaddleCourt& court, std::size_t index) {
    court.world.remove_ball(index);
    if (!court.seats.empty()) court.ball_notes.erase(court.ball_notes.begin() + static_cast<std::ptrdiff_t>(index));
}

void add_copy_of_first_ball(PaddleCourt& court, Vec2 position, Vec2 velocity) {
    arena::Ball copy = court.arena->balls.front();
    std::tie(copy.x, copy.y, copy.vx, copy.vy) = std::tuple{position.x, position.y, velocity.x, velocity.y};
    add_ball(court, copy);
}

Vec2 with_speed(Vec2 velocity, double speed) {
    const double present = length(velocity);
    return present > 0 ? velocity * (speed / present) : velocity;
}

Vec2 serve_spot(const PaddleCourt& court) { return {*court.arena->serve.x, *court.arena->serve.y}; }

void serve(PaddleCourt& court, int seat) {
    const arena::Serve& rule = court.arena->serve;
    if (rule.center_paddle && player_count(court) == 1) centre_paddle(court, seat);
    add_copy_of_first_ball(court, serve_spot(court), {});
    court.ball_notes.back() = {.held_ticks = std::max(to_ticks(rule.delay), 1),
                               .release = court.mode->serve_velocity(seat)};
}

// Returns the ball's velocity: zero until its time is up.
Vec2 hold(PaddleCourt& court, std::size_t index, double radius) {
    BallNote& note = court.ball_notes[index];
    court.world.set_position(index, note.held_offset_px
                                        ? spot_on_paddle(court, note.last_seat, *note.held_offset_px, radius)
                                        : serve_spot(court));
    return --note.held_ticks == 0 ? note.release : Vec2{};
}

Vec2 nudged(PaddleCourt& court, Vec2 velocity) {
    if (velocity == Vec2{}) return turned({court.serve_speed, 0}, court.random.between(0, 360));
    const double side = court.random.sign();
    const Vec2 veered = turned(velocity, side * court.random.between(15, 45));
    return with_speed(veered, std::max(length(velocity), court.serve_speed));
}

Vec2 kept_in_play(PaddleCourt& court, BallNote& note, Vec2 velocity) {
    if (++note.idle_ticks >= nudge_after_ticks) {
        note.idle_ticks = 0;
        velocity = nudged(court, velocity);
    }
    const arena::Physics& physics = court.arena->physics;
    const double slowest = slowest_share * court.serve_speed;
    if (const std::optional<double> forced = forced_ball_speed(court)) {
        velocity = with_speed(velocity, *forced);
    } else if (dot(velocity, velocity) < slowest * slowest && physics.gravity == Vec2{}) {
        velocity = with_speed(velocity, slowest);
    }
    return keep_in_play(physics, court.rails, velocity);
}

// The seat whose side the point is beyond, or `nobody`.
int guard_beaten(const PaddleCourt& court, Vec2 point) {
    const std::array beyond{point.x<0, point.x> court.arena->width, point.y<0, point.y> court.arena->height};
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        if (beyond[static_cast<std::size_t>(court.arena->paddles[seat].side)] && court.seats[seat].occupied)
            return seat;
    }
    return nobody;
}

bool guard_same_side(const PaddleCourt& court, int seat_or_nobody, int seat) {
    return seat_or_nobody != nobody && court.arena->paddles[seat_or_nobody].side == court.arena->paddles[seat].side;
}

// A ball that lies, rolls or trembles on a paddle, or rattles between it and a block, is not being returned.
bool has_left_paddle(const PaddleCourt& court, const physics::Ball& ball, int seat) {
    const arena::Side side = court.arena->paddles[seat].side;
    const double depth_px = arena::slides_horizontally(side) ? court.arena->height : court.arena->width;
    const Vec2 from_paddle = ball.position - nearest_point(paddle_rect(court, seat), ball.position);
    return dot(from_paddle, inward_normal(side)) - ball.radius > clear_share * depth_px;
}

void miss(PaddleCourt& court, std::size_t index, int seat) {
    const BallNote note = court.ball_notes[index];
    const physics::Ball ball = court.world.ball(index);
    remove_ball(court, index);
    if (court.outcome != Outcome::none) return;
    const Vec2 place = nearest_point({0, 0, court.arena->width, court.arena->height}, ball.position);
    report(court, place, {.kind = EventKind::miss, .seat = seat, .id = ball.id});
    court.mode->on_miss(
        {.seat = seat,
         .last_other = guard_same_side(court, note.last_seat, seat) ? note.earlier_seat : note.last_seat,
         .place = place,
         .was_last_ball = court.ball_notes.empty()});
}

}  // namespace

void add_ball(PaddleCourt& court, const arena::Ball& ball) {
    court.add_ball(ball);
    if (!court.seats.empty()) court.ball_notes.emplace_back();
}

void remove_ball_by_id(PaddleCourt& court, std::int64_t id) {
    const auto indices = std::views::iota(0, static_cast<int>(court.world.ball_count()));
    const auto id_of = [&](int index) { return court.world.ball(index).id; };
    const auto found = std::ranges::lower_bound(indices, id, {}, id_of);
    if (found != indices.end() && id_of(*found) == id) remove_ball(court, *found);
}

void launch_from_paddle(PaddleCourt& court, int seat) {
    const Vec2 heading = turned(inward_normal(court.arena->paddles[seat].side), court.random.between(-45, 45));
    add_copy_of_first_ball(court, spot_on_paddle(court, seat, 0, court.arena->balls.front().radius),
                           heading * court.serve_speed);
    court.ball_notes.back().last_seat = seat;
}

void set_ball_speeds(PaddleCourt& court, double speed_px_per_s) {
    for (std::size_t index = 0; index < court.ball_notes.size(); ++index) {
        court.world.set_velocity(index, with_speed(court.world.ball(index).velocity, speed_px_per_s));
        court.ball_notes[index].release = with_speed(court.ball_notes[index].release, speed_px_per_s);
    }
}

std::optional<Vec2> meet_paddle(PaddleCourt& court, const physics::Impact& impact) {
    const int seat = static_cast<int>(impact.index);
    BallNote& note = court.ball_notes[impact.ball];
    if (note.held_ticks > 0) return std::nullopt;
    const PaddleContact contact = meet_paddle(*court.arena, court.arena->paddles[seat].side, impact);
    if (!contact.outgoing) return std::nullopt;
    note.idle_ticks = 0;
    if (!contact.on_face) {
        report_bounce(court, impact);
        return contact.outgoing;
    }

    const bool same_side = guard_same_side(court, note.last_seat, seat);
    if (!same_side) note.earlier_seat = note.last_seat;
    note.last_seat = seat;
    const bool rests = std::exchange(note.on_paddle, true) && same_side;
    if (!rests) {
        report(court, impact.position, return_event(impact, court.world.ball(impact.ball).id, seat, *contact.outgoing));
        court.mode->on_return(seat);
    }
    if (!running(court, arena::Effect::sticky_paddle, seat)) return contact.outgoing;

    note.held_ticks = sticky_hold_ticks;
    note.held_offset_px = contact.offset_px;
    note.release = *contact.outgoing;
    return Vec2{};
}

void step_balls(PaddleCourt& court) {
    int last_to_miss = nobody;
    int misses = 0;
    for (std::size_t index = court.ball_notes.size(); index-- > 0;) {
        const physics::Ball ball = court.world.ball(index);
        if (const int seat = guard_beaten(court, ball.position); seat != nobody) {
            if (++misses <= max_misses_per_tick) miss(court, index, seat);
            last_to_miss = seat;
            continue;
        }
        BallNote& note = court.ball_notes[index];
        if (note.on_paddle && has_left_paddle(court, ball, note.last_seat)) note.on_paddle = false;
        Vec2 velocity = note.held_ticks > 0 ? hold(court, index, ball.radius) : ball.velocity;
        if (note.held_ticks == 0) velocity = kept_in_play(court, note, velocity);
        if (velocity != ball.velocity) court.world.set_velocity(index, velocity);
    }
    if (court.ball_notes.empty() && court.outcome == Outcome::none) {
        serve(court, last_to_miss == nobody ? first_player(court) : last_to_miss);
    }
}

}  // namespace carom::game
