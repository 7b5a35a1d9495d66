#include "bench/scenes.hpp"

#include <numbers>
#include <pcg_random.hpp>

#include "shared/ticks.hpp"

namespace carom::physics::scenes {
namespace {

constexpr Range usual_radius{4, 12};

double draw(pcg32& random, Range range) { return range.low + (range.high - range.low) * random() * 0x1p-32; }

// A field of the given shape for 1,000 balls, scaled to keep their density.
Plan field_for(std::size_t balls, double width, double height) {
    const double scale = std::sqrt(static_cast<double>(balls) / 1000);
    return {.settings = {.width = std::round(width * scale), .height = std::round(height * scale)}};
}

Rect whole_field(const Plan& plan) { return {0, 0, plan.settings.width, plan.settings.height}; }

bool is_clear(const Plan& plan, Vec2 centre, double radius) {
    const auto touches_ball = [&](const Ball& ball) {
        const Vec2 offset = ball.position - centre;
        return dot(offset, offset) < (ball.radius + radius) * (ball.radius + radius);
    };
    const auto touches_block = [&](const Rect& block) { return overlaps(block, centre, radius); };
    return std::ranges::none_of(plan.balls, touches_ball) && std::ranges::none_of(plan.blocks, touches_block);
}

}  // namespace

void Plan::scatter(std::size_t count, const Rect& area, Range radius, Range speed, std::uint64_t seed) {
    constexpr int max_tries = 1000;
    pcg32 random(seed);
    for (std::size_t added = 0; added < count; ++added) {
        const double size = draw(random, radius);
        const double heading = draw(random, {0, 2 * std::numbers::pi});
        const Vec2 velocity = Vec2{std::cos(heading), std::sin(heading)} * draw(random, speed);
        for (int tries = 0; tries < max_tries; ++tries) {
            const Vec2 centre{draw(random, {area.x + size, area.right() - size}),
                              draw(random, {area.y + size, area.bottom() - size})};
            if (!is_clear(*this, centre, size)) continue;
            balls.push_back({std::ssize(balls), centre, velocity, size, size});
            break;
        }
    }
}

void Plan::set_restitution(double restitution) {
    settings.ball_restitution = restitution;
    settings.walls.fill({.restitution = restitution});
}

World Plan::build() const {
    World world(settings);
    for (const Ball& ball : balls) world.add_ball(ball);
    for (const Rect& block : blocks) world.add_solid(block, settings.wall(Side::bottom).restitution);
    return world;
}

Plan gas(std::size_t balls, std::uint64_t seed) {
    Plan plan = field_for(balls, 1600, 900);
    plan.scatter(balls, whole_field(plan), usual_radius, {0, 300}, seed);
    return plan;
}

Plan gas_with_giant(std::size_t balls, std::uint64_t seed) {
    Plan plan = field_for(balls, 1600, 900);
    const double radius = plan.settings.height / 6;
    plan.balls.push_back({.position = whole_field(plan).centre(), .radius = radius, .mass = radius});
    plan.scatter(balls, whole_field(plan), usual_radius, {0, 300}, seed);
    return plan;
}

Plan pile(std::size_t balls, std::uint64_t seed) {
    Plan plan = field_for(balls, 800, 900);
    plan.settings.gravity = {0, 500};
    plan.set_restitution(0.5);
    plan.scatter(balls, whole_field(plan), usual_radius, {0, 50}, seed);
    return plan;
}

Plan bullets(std::size_t balls, double speed_px_per_s, std::uint64_t seed) {
    Plan plan{.settings = {.width = 1600, .height = 900}, .blocks = {{799, 0, 2, 900}}};
    plan.scatter(balls, {0, 0, 799, 900}, {4, 4}, {speed_px_per_s, speed_px_per_s}, seed);
    return plan;
}

void run(World& world, double seconds) {
    for (long step = std::lround(seconds * ticks_per_s); step > 0; --step) world.step();
}

double energy(const World& world) {
    const Settings& settings = world.settings();
    const Vec2 lowest{settings.gravity.x > 0 ? settings.width : 0, settings.gravity.y > 0 ? settings.height : 0};
    double sum = 0;
    for (std::size_t index = 0; index < world.ball_count(); ++index) {
        const Ball ball = world.ball(index);
        sum += ball.mass * (dot(ball.velocity, ball.velocity) / 2 + dot(settings.gravity, lowest - ball.position));
    }
    return sum;
}

double mean_speed(const World& world) {
    double sum = 0;
    for (std::size_t index = 0; index < world.ball_count(); ++index) sum += length(world.ball(index).velocity);
    return sum / static_cast<double>(world.ball_count());
}

Overlap overlap(const World& world) {
    std::vector<Ball> balls;
    for (std::size_t index = 0; index < world.ball_count(); ++index) balls.push_back(world.ball(index));
    const auto left_edge = [](const Ball& ball) { return ball.position.x - ball.radius; };
    std::ranges::sort(balls, {}, left_edge);

    Overlap found;
    int pairs = 0;
    for (auto a = balls.begin(); a != balls.end(); ++a) {
        for (auto b = a + 1; b != balls.end() && left_edge(*b) < a->position.x + a->radius; ++b) {
            const double share =
                (a->radius + b->radius - length(a->position - b->position)) / std::min(a->radius, b->radius);
            if (share <= 0) continue;
            found.mean += (share - found.mean) / ++pairs;
            found.deepest = std::max(found.deepest, share);
        }
    }
    return found;
}

}  // namespace carom::physics::scenes
