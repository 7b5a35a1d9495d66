#include "shared/game/court.hpp"

#include <algorithm>

#include "shared/arena/world.hpp"
#include "shared/game/bounds.hpp"
#include "shared/game/paddle.hpp"

namespace carom::game {

Court::Court(const Setup& setup)
    : arena{&setup.arena},
      kind{setup.kind},
      world{arena::make_world(setup.arena)},
      random{setup.random},
      seats(setup.seat_count),
      team_scores(setup.kind.teams) {
    if (arena->seconds > 0 && !seats.empty()) ticks_left = std::max(to_ticks(*arena->seconds), 1);
}

void Court::add_ball(const arena::Ball& ball) {
    world.add_ball({next_ball_id++, {ball.x, ball.y}, {ball.vx, ball.vy}, ball.radius, ball.mass, ball.color});
    if (const auto traits = arena::traits_of(*arena, ball)) world.set_traits(world.ball_count() - 1, *traits);
}

int player_count(const Court& court) { return static_cast<int>(std::ranges::count_if(court.seats, &Seat::occupied)); }

int first_player(const Court& court) {
    const auto found = std::ranges::find_if(court.seats, &Seat::occupied);
    return found == court.seats.end() ? nobody : static_cast<int>(found - court.seats.begin());
}

void show_balls(const physics::World& world, std::vector<BallState>& balls) {
    balls.resize(world.ball_count());
    for (std::size_t index = 0; index < balls.size(); ++index) {
        const auto [id, position, velocity, radius, mass, color] = world.ball(index);
        balls[index] = {id, position.x, position.y, velocity.x, velocity.y, radius, color};
    }
}

void show_court(const Court& court, Snapshot& snapshot) {
    show_balls(court.world, snapshot.balls);

    // Where players come and go, seats past the last that has been used are left out.
    int scores_shown = court.kind.join_under_way ? court.kind.min_players : court.seat_count();
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        if (court.seats[seat].occupied || court.seats[seat].has_played) scores_shown = std::max(scores_shown, seat + 1);
    }
    snapshot.scores.clear();
    for (int seat = 0; seat < scores_shown; ++seat) snapshot.scores.push_back(court.seats[seat].score);
    snapshot.team_scores = court.team_scores;
    snapshot.lives = court.lives;
    snapshot.seconds_left = court.ticks_left ? std::optional{whole_seconds(*court.ticks_left)} : std::nullopt;
    snapshot.outcome = court.outcome;
    snapshot.winner = court.kind.teams == 0 ? court.winner : std::nullopt;
    snapshot.winning_team = court.kind.teams > 0 ? court.winner : std::nullopt;

    snapshot.kickoff.reset();
    [](auto&... lists) { (lists.clear(), ...); }(snapshot.paddles, snapshot.bricks, snapshot.drops, snapshot.shots,
                                                 snapshot.effects, snapshot.discs, snapshot.zones, snapshot.events);
}

void report(Court& court, Vec2 place, Event event) {
    if (court.seats.empty() || court.events.size() >= max_waiting_events) return;
    const bool is_contact = event.kind == EventKind::bounce || event.kind == EventKind::brick_hit;
    if (is_contact && ++court.contacts_this_tick > max_contact_events_per_tick) return;
    event.x = place.x;
    event.y = place.y;
    court.events.push_back(event);
}

void report_bounce(Court& court, const physics::Impact& impact) {
    if (const auto bounce = bounce_event(impact, court.world.ball(impact.ball).id))
        report(court, impact.position, *bounce);
}

int points_for(const Court& court, const physics::Impact& impact) {
    constexpr double softest_px_per_s = 30;
    return -dot(impact.incoming, impact.normal) < softest_px_per_s ? 0 : arena::points_of(*court.arena, impact);
}

Vec2 capped(Vec2 vector, double cap) {
    const double largest = std::max(std::abs(vector.x), std::abs(vector.y));
    if (largest > cap) vector = vector * (cap / largest);  // First, or its length could overflow.
    return length(vector) > cap ? vector * (cap / length(vector)) : vector;
}

}  // namespace carom::game
