#include "shared/game/parts/pitch.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "shared/arena/world.hpp"

namespace carom::game {
namespace {

// A disc that is sent to a target steers by where it would be this much later, and eases off this near to it.
constexpr double disc_foresight_s = 0.3;
constexpr double disc_easing_px = 12;

// Dribbling is a run of touches, of which only the first is worth an event.
constexpr Tick ticks_between_returns = ticks_per_s / 5;
constexpr Tick longest_shot_ticks = 3 * ticks_per_s / 2;
constexpr double softest_return_px_per_s = 15;

physics::Filter filter_of_team(const arena::Arena& arena, int team, int kickoff) {
    std::vector<std::string> groups = arena.players->groups;
    groups.push_back("team" + std::to_string(team));
    std::vector<std::string> meets{"ball", "wall", "team0", "team1"};
    if (kickoff < 2) meets.push_back("kickoff" + std::to_string(kickoff));
    return arena::filter_of(arena, groups, meets);
}

// How hard, and which way, a command pushes: at most 1 long.
Vec2 push_of(const arena::Players& players, const physics::Ball& body, Command command) {
    if (command.kind == Command::Kind::move) return capped({command.x, command.y}, 1);
    const Vec2 gap = capped({command.x, command.y}, 2 * physics::max_field_px) - body.position;
    if (players.control == arena::Piece::mallet) return capped(gap / (players.speed * tick_s), 1);
    return capped((gap - body.velocity * disc_foresight_s) / disc_easing_px, 1);
}

}  // namespace

Pitch::Pitch(const Setup& setup) : Court{setup}, touches(setup.arena.balls.size()) {
    for (const arena::Ball& ball : arena->balls) add_ball(ball);
    for (int team = 0; team < 2; ++team) {
        for (int kicker = 0; kicker < 3; ++kicker) filters_[team][kicker] = filter_of_team(*arena, team, kicker);
    }
}

void Pitch::add_disc(int seat, Vec2 position, Vec2 velocity) {
    world.add_ball({next_ball_id++, position, velocity, arena->players->radius, arena->players->mass});
    discs.push_back({seat});
}

void Pitch::remove_disc(std::size_t disc) {
    for (Touches& each : touches) {
        if (each.last_seat == discs[disc].seat) each.last_seat = nobody;
        if (each.earlier_seat == discs[disc].seat) each.earlier_seat = nobody;
    }
    world.remove_ball(index_of(disc));
    discs.erase(discs.begin() + static_cast<std::ptrdiff_t>(disc));
}

std::optional<GoalCrossing> Pitch::step() {
    if (arena->players->control == arena::Piece::disc) {
        for (std::size_t disc = 0; disc < discs.size(); ++disc) kick(disc);
    }
    for (std::size_t disc = 0; disc < discs.size(); ++disc) steer(disc);
    hits.clear();
    world.step(this);
    if (world.ball(0).velocity != Vec2{}) kickoff.reset();
    return std::exchange(crossing_, std::nullopt);
}

void Pitch::kick(std::size_t disc) {
    const arena::Players& players = *arena->players;
    Disc& kicker = discs[disc];
    const bool held = (seats[kicker.seat].command.buttons & Command::kick) != 0;
    kicker.has_kicked = kicker.has_kicked && held;
    kicker.armed = held && !kicker.has_kicked;
    if (!kicker.armed) return;

    for (std::size_t index = 0; index < touches.size(); ++index) {
        const physics::Ball body = world.ball(index_of(disc));
        const physics::Ball ball = world.ball(index);
        const double distance_px = length(ball.position - body.position);
        const bool in_reach = distance_px > 0 && distance_px - ball.radius - body.radius < players.kick_reach;
        if (!in_reach || !arena->balls[index].kickable) continue;
        const Vec2 away = (ball.position - body.position) / distance_px;
        world.set_velocity(index, ball.velocity + away * (players.kick_strength / ball.mass));
        world.set_velocity(index_of(disc), body.velocity - away * (players.kickback / body.mass));
        kicker.has_kicked = true;
        kicker.armed = false;
        touch(index, kicker.seat, true);
        report(
            *this, ball.position,
            {.kind = EventKind::kick, .seat = kicker.seat, .id = ball.id, .speed = length(world.ball(index).velocity)});
    }
}

void Pitch::steer(std::size_t disc) {
    const arena::Players& players = *arena->players;
    Disc& steered = discs[disc];
    const physics::Ball body = world.ball(index_of(disc));
    steered.push = push_of(players, body, seats[steered.seat].command);

    physics::Traits traits{.restitution = players.restitution,
                           .gravity = Vec2{},
                           .drag = Vec2{},
                           .filter = filters_[steered.seat % 2][kickoff.value_or(2)]};
    Vec2 velocity = steered.push * players.speed;
    if (players.control == arena::Piece::mallet) {
        traits.speed_cap_px_per_s = players.speed;
    } else {
        const double drag = steered.armed ? players.kicking_drag : players.drag;
        traits.drag = Vec2{drag, drag};
        traits.gravity = players.gravity;
        velocity = body.velocity +
                   steered.push * ((steered.armed ? players.kicking_acceleration : players.acceleration) * tick_s);
    }
    world.set_traits(index_of(disc), traits);
    world.set_velocity(index_of(disc), velocity);
}

void Pitch::touch(std::size_t ball, int seat, bool kicks) {
    Touches& each = touches[ball];
    const Tick since = played_ticks - each.tick;
    const bool meets_shot = each.last_seat != nobody && each.last_seat % 2 != seat % 2 && since < longest_shot_ticks;
    const bool still_in_the_way = each.last_seat == seat && each.deflected && since < ticks_between_returns;
    each.deflected = !kicks && (meets_shot || still_in_the_way);
    if (each.last_seat != seat) each.earlier_seat = std::exchange(each.last_seat, seat);
    each.tick = played_ticks;
}

std::optional<Vec2> Pitch::on_impact(const physics::Impact& impact) {
    if (impact.ball >= touches.size()) {
        // A hand holds a mallet against a wall: it slides along, and never rebounds.
        const bool slides = arena->players->control == arena::Piece::mallet;
        return slides ? impact.incoming - impact.normal * dot(impact.incoming, impact.normal) : impact.outgoing;
    }
    if (impact.surface != physics::Surface::sensor) {
        report_bounce(*this, impact);
        const ScoringHit hit{touches[impact.ball].last_seat, points_for(*this, impact), impact.position};
        if (hit.points > 0 && hit.seat != nobody) hits.push_back(hit);
    } else if (!crossing_ && arena->balls[impact.ball].scores) {
        crossing_ = {impact.ball, impact.index, impact.position, touches[impact.ball]};
    }
    return impact.outgoing;
}

void Pitch::on_collision(const physics::Collision& collision) {
    const auto [ball, other] = std::minmax(collision.a, collision.b);
    if (ball >= touches.size() || other < touches.size()) return;
    const int seat = discs[other - touches.size()].seat;
    const bool dribbles = touches[ball].last_seat == seat && played_ticks - touches[ball].tick < ticks_between_returns;
    touch(ball, seat, false);
    if (dribbles || collision.approach_px_per_s < softest_return_px_per_s) return;
    report(
        *this, collision.position,
        {.kind = EventKind::returned, .seat = seat, .id = world.ball(ball).id, .speed = collision.approach_px_per_s});
}

void Pitch::show(Snapshot& snapshot) const {
    for (std::size_t disc = 0; disc < discs.size(); ++disc) {
        const BallState& body = snapshot.balls[index_of(disc)];
        const auto& [seat, push, armed, has_kicked] = discs[disc];
        snapshot.discs.push_back({seat, body.x, body.y, body.vx, body.vy, body.radius, push.x, push.y, armed});
    }
    std::ranges::sort(snapshot.discs, {}, &DiscState::seat);
    snapshot.balls.resize(touches.size());
    snapshot.kickoff = kickoff;
}

}  // namespace carom::game
