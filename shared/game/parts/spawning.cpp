#include "shared/game/parts/spawning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/game/bounds.hpp"
#include "shared/game/parts/balls.hpp"

namespace carom::game {
namespace {

constexpr int max_tries = 100;  // To find a clear spot for one ball.

constexpr double still_px_per_s = 1;

// Changing every velocity costs the watchers' stream a correction for every ball, so it is done seldom.
constexpr int ticks_between_easings = ticks_per_s / 2;
constexpr double easing_share = 0.15;       // Of the gap, each time.
constexpr double energy_tolerance = 0.001;  // Of the starting energy.

bool is_clear(PaddleCourt& court, Vec2 centre, double radius, std::int64_t& tests_left) {
    court.found_solids.clear();
    const std::int64_t work_before = court.work();
    court.world.find_solids(physics::box_around(centre, radius), court.found_solids);
    bool clear = court.found_solids.empty();
    for (std::size_t index = 0; clear && index < court.world.ball_count(); ++index) {
        const physics::Ball other = court.world.ball(index);
        clear = length(other.position - centre) >= other.radius + radius;
        court.rule_work += work_of_overlap_test;
    }
    court.rule_work += work_of_overlap_test;
    tests_left -= (court.work() - work_before + work_of_overlap_test - 1) / work_of_overlap_test;
    return clear;
}

Vec2 draw_position(PaddleCourt& court, const arena::Spawner& spawner, double radius, std::int64_t& tests_left) {
    const arena::Range x = spawner.x.value_or(arena::Range{radius, court.arena->width - radius});
    const arena::Range y = spawner.y.value_or(arena::Range{radius, court.arena->height - radius});
    for (int tries = 1;; ++tries) {
        const Vec2 centre = court.inside_walls({court.random.within(x), court.random.within(y)}, radius);
        const bool must_do = (spawner.x && spawner.y) || tries == max_tries || tests_left <= 0;
        if (must_do || is_clear(court, centre, radius, tests_left)) return centre;
    }
}

Vec2 draw_velocity(PaddleCourt& court, const arena::Spawner& spawner) {
    const Vec2 drift{court.random.within(spawner.vx), court.random.within(spawner.vy)};
    const double speed = court.random.within(spawner.speed);
    const double seconds = static_cast<double>(court.played_ticks) * tick_s;
    const double turns = spawner.turn_time > 0 ? std::fmod(seconds, spawner.turn_time) / spawner.turn_time : 0;
    return drift + turned({speed, 0}, court.random.within(spawner.angle) + 360 * turns);
}

arena::Color draw_color(PaddleCourt& court, const arena::Spawner& spawner, std::int64_t made) {
    const std::vector<arena::Color>& colors = spawner.colors;
    if (colors.empty()) return court.random.bright_color();
    return colors[spawner.colors_in_turn ? made % colors.size() : court.random.below(colors.size())];
}

// Returns the new ball's id.
std::int64_t spawn(PaddleCourt& court, std::size_t source, std::int64_t& tests_left, std::optional<Fling> fling = {}) {
    const arena::Spawner& spawner = court.arena->spawners[source];
    const double radius = court.random.within(spawner.radius);
    const Vec2 centre =
        fling ? court.inside_walls({fling->x, fling->y}, radius) : draw_position(court, spawner, radius, tests_left);
    const Vec2 wanted =
        fling ? capped({fling->vx, fling->vy}, court.arena->visitors->max_speed) : draw_velocity(court, spawner);
    const Vec2 velocity = capped(wanted, court.arena->physics.max_speed);
    const arena::Color color = draw_color(court, spawner, court.spawning.spawners[source].made++);
    add_ball(court, {centre.x, centre.y, velocity.x, velocity.y, radius, radius, color});
    return court.next_ball_id - 1;
}

bool is_due(Tick tick, double every_s) {
    constexpr double rounding = 1e-6;
    const double period_ticks = std::max(every_s * ticks_per_s, 1.0);
    const auto periods = [&](Tick ticks) { return std::floor(static_cast<double>(ticks) / period_ticks + rounding); };
    return every_s > 0 && periods(tick) > periods(tick - 1);
}

void run_spawner(PaddleCourt& court, std::size_t source) {
    const arena::Spawner& spawner = court.arena->spawners[source];
    if (!is_due(court.played_ticks, spawner.every)) return;
    std::vector<std::int64_t>& kept = court.spawning.spawners[source].kept_ids;
    if (!kept.empty() && (std::ssize(kept) >= spawner.keep || court.world.ball_count() >= physics::max_balls)) {
        remove_ball_by_id(court, kept.front());
        kept.erase(kept.begin());
    }
    std::int64_t tests_left = spawn_tests_for_one_ball;
    if (court.world.ball_count() < physics::max_balls) kept.push_back(spawn(court, source, tests_left));
}

void remove_oldest_visitor_ball(PaddleCourt& court) {
    std::vector<VisitorBall>& balls = court.spawning.visitor_balls;
    remove_ball_by_id(court, balls.front().id);
    balls.erase(balls.begin());
}

void expire_visitor_balls(PaddleCourt& court) {
    const std::vector<VisitorBall>& balls = court.spawning.visitor_balls;
    const double lifetime_s = court.arena->visitors->lifetime;
    while (lifetime_s > 0 && !balls.empty() && court.played_ticks - balls.front().added >= to_ticks(lifetime_s)) {
        remove_oldest_visitor_ball(court);
    }
}

double kinetic_energy(const physics::World& world) {
    double energy = 0;
    for (std::size_t index = 0; index < world.ball_count(); ++index) {
        const physics::Ball ball = world.ball(index);
        energy += ball.mass * dot(ball.velocity, ball.velocity) / 2;
    }
    return energy;
}

void ease_energy(PaddleCourt& court) {
    if (court.played_ticks % ticks_between_easings != 0 || !court.spawning.visitor_balls.empty()) return;
    const double energy = kinetic_energy(court.world);
    const double gap = court.spawning.starting_energy - energy;
    if (!std::isnormal(energy) || std::abs(gap) <= energy_tolerance * court.spawning.starting_energy) return;
    const double scale = std::sqrt(energy + easing_share * gap) / std::sqrt(energy);
    for (std::size_t index = 0; index < court.world.ball_count(); ++index) {
        const Vec2 velocity = court.world.ball(index).velocity * scale;
        court.world.set_velocity(index, capped(velocity, court.arena->physics.max_speed));
    }
}

bool is_still(const physics::World& world) {
    for (std::size_t index = 0; index < world.ball_count(); ++index) {
        if (length(world.ball(index).velocity) >= still_px_per_s) return false;
    }
    return true;
}

}  // namespace

void start_spawners(PaddleCourt& court) {
    court.spawning.spawners.resize(court.arena->spawners.size());
    std::int64_t tests_left = spawn_tests_at_the_start;
    for (std::size_t source = 0; source < court.arena->spawners.size(); ++source) {
        for (int made = 0; made < court.arena->spawners[source].count; ++made) spawn(court, source, tests_left);
    }
    court.spawning.starting_energy = kinetic_energy(court.world);
}

tl::expected<void, std::string> add_visitor_ball(PaddleCourt& court, std::optional<Fling> fling) {
    const std::optional<arena::Visitors>& visitors = court.arena->visitors;
    if (fling && !visitors->fling)
        return tl::unexpected<std::string>("this arena takes balls only from its spawner, not flung");
    if (fling && !std::ranges::all_of(std::array{fling->x, fling->y, fling->vx, fling->vy},
                                      [](double value) { return std::isfinite(value); })) {
        return tl::unexpected<std::string>("a flung ball's position and velocity must be finite");
    }
    const auto is_full = [&] { return court.world.ball_count() >= static_cast<std::size_t>(visitors->max_balls); };
    std::vector<VisitorBall>& balls = court.spawning.visitor_balls;
    // In a game, missed balls stay on the list; this keeps it bounded.
    while (!balls.empty() && (is_full() || std::ssize(balls) >= visitors->max_balls)) remove_oldest_visitor_ball(court);
    if (is_full()) return tl::unexpected(fmt::format("this arena is full, at {} balls", visitors->max_balls));

    std::int64_t tests_left = spawn_tests_for_one_ball;
    balls.push_back({spawn(court, 0, tests_left, fling), court.played_ticks});
    return {};
}

void step_spawning(PaddleCourt& court) {
    const arena::Arena& arena = *court.arena;
    for (std::size_t source = 0; source < arena.spawners.size(); ++source) run_spawner(court, source);
    if (arena.visitors) expire_visitor_balls(court);
    if (arena.steady_energy) ease_energy(court);
    if (arena.restart_after > 0)
        court.spawning.still_ticks = is_still(court.world) ? court.spawning.still_ticks + 1 : 0;
}

}  // namespace carom::game
