#include "bench/hostile_arenas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "shared/arena/limits.hpp"
#include "shared/game/arenas.hpp"
#include "shared/game/random.hpp"
#include "shared/physics/settings.hpp"

namespace carom::bench {
namespace {

using arena::Arena;
using game::Random;
using physics::Rect;

// Costs peak at the ends of the ranges, so values are picked from short lists.
double pick(Random& random, std::initializer_list<double> values) {
    return values.begin()[random.below(values.size())];
}
bool one_in(Random& random, std::size_t count) { return random.below(count) == 0; }

Arena empty_field(Random& random) {
    const double width = pick(random, {20, 800, 800, 20'000, 1e6});
    const double height = pick(random, {20, 450, 450, 20'000});
    const bool played = one_in(random, 3);
    // The brick brings in the standard bonuses.
    Arena arena = game::read_arena(fmt::format(R"({{"format": 1, "mode": "{}", "width": {}, "height": {},
        "physics": {{"max_speed": 100000}}, "bricks": [{{"x": 0, "y": 0, "width": 1, "height": 1, "bonus": "joker"}}]}})",
                                               played ? "breakout" : "arena", width, height))
                      .value();
    arena.lives.reset();
    arena.physics.gravity.y = pick(random, {0, 0, 500, 1e5});
    arena.physics.wall_restitution = pick(random, {1, 1, 0.5, 0});
    arena.physics.ball_restitution = pick(random, {1, 1, 0.5, 0});
    arena.physics.ball_collisions = !one_in(random, 4);
    arena.steady_energy = one_in(random, 4);
    return arena;
}

// The place of one of `count` rectangles: in a grid, in one heap, in thin strips that cross, or anywhere.
Rect place(Random& random, const Arena& arena, std::size_t pattern, int number, int count) {
    const double width = arena.width, height = arena.height * 0.8;
    const int column = number % 100, row = number / 100, rows = (count + 99) / 100;
    const double along = static_cast<double>(number) / count;
    switch (pattern) {
        case 0:
            return {width * column / 100, height * row / rows, width / 100, height / rows};
        case 1:
            return {width * 0.4, height * 0.5, width * 0.2, height * 0.1};
        case 2:
            return number % 2 == 0 ? Rect{width * along, 0, 0.01, height} : Rect{0, height * along, width, 0.01};
        default:
            return {width * random.share(), height * random.share(), width / 1000, height / 1000};
    }
}

void add_solids(Random& random, Arena& arena) {
    const auto blocks = static_cast<int>(pick(random, {0, 50, arena::max_blocks}));
    const std::size_t block_pattern = random.below(4);
    for (int number = 0; number < blocks; ++number) {
        const Rect rect = place(random, arena, block_pattern, number, blocks);
        arena.blocks.push_back({rect.x, rect.y, rect.width, rect.height});
    }
    const auto bricks = static_cast<int>(pick(random, {0, arena::max_bricks - 1, arena::max_bricks - 1}));
    const std::size_t brick_pattern = random.below(4);
    const double armored_share = pick(random, {0, 0.5, 1});
    const bool explosive = one_in(random, 2), grows = one_in(random, 3), drops = one_in(random, 2);
    for (int number = 0; number < bricks; ++number) {
        const Rect rect = place(random, arena, brick_pattern, number, bricks);
        arena::Brick& brick = arena.bricks.emplace_back(arena::Brick{rect.x, rect.y, rect.width, rect.height});
        brick.armored = random.share() < armored_share;
        brick.explosive = explosive;
        brick.grows = grows;
        if (drops) brick.bonus = arena.bonuses[random.below(arena.bonuses.size())].name;
    }
}

void add_spawners(Random& random, Arena& arena) {
    const auto count = static_cast<int>(pick(random, {1, 1, 2, arena::max_spawners}));
    const double balls = pick(random, {16, 500, physics::max_balls - 1, physics::max_balls - 1});
    const double largest = std::min(arena.width, arena.height) / 2;
    for (int number = 0; number < count; ++number) {
        arena::Spawner& spawner = arena.spawners.emplace_back();
        spawner.count = static_cast<int>(balls / count);
        spawner.every = pick(random, {0, 0.001});
        spawner.keep = static_cast<int>(pick(random, {1, physics::max_balls}));
        const double radius = std::max(largest * pick(random, {1e-5, 0.004, 0.03, 0.9, 1}), physics::min_radius_px);
        spawner.radius = {one_in(random, 3) ? physics::min_radius_px : radius, radius};
        spawner.speed.min = spawner.speed.max = pick(random, {0, 400, 6000, physics::max_speed_px_per_s});
        if (one_in(random, 2)) spawner.x = {arena.width / 2, arena.width / 2};
        if (one_in(random, 2)) spawner.y = {arena.height * 0.39, arena.height * 0.39};
    }
}

void add_shapes(Random& random, Arena& arena) {
    const std::size_t pattern = random.below(4);
    const double curve = pick(random, {0, 90, -350});
    const double restitution = pick(random, {0, 1, physics::max_restitution});
    for (int number = 0; number < arena::max_walls; ++number) {
        const Rect rect = place(random, arena, pattern, number, arena::max_walls);
        arena.walls.push_back({{restitution}, {rect.x, rect.y}, {rect.right(), rect.bottom()}, curve});
        if (number < arena::max_bumpers) arena.bumpers.push_back({{restitution}, rect.x, rect.y, rect.width});
        if (number < arena::max_goals) arena.goals.push_back({{rect.x, 0}, {rect.right(), arena.height}});
        if (number < arena::max_half_planes)
            arena.half_planes.push_back({{restitution}, rect.x, arena.height * 0.9, {random.between(-0.1, 0.1), -1}});
    }
}

// They take the place of some of the spawners' balls.
void add_jointed_balls(Random& random, Arena& arena) {
    constexpr int balls = 1000;
    const double stiffness = pick(random, {0, 1e6});
    for (arena::Spawner& spawner : arena.spawners) spawner.count = spawner.count * 9 / 10;
    for (int number = 0; number < balls; ++number) {
        const physics::Vec2 gravity{0, random.between(-1e5, 1e5)};
        arena.balls.push_back({.x = arena.width * random.share(),
                               .y = arena.height * random.share(),
                               .radius = 5,
                               .mass = 1,
                               .restitution = 2,
                               .gravity = gravity});
        arena.joints.push_back(
            {.ball = number, .to_ball = (number + 1) % balls, .length = arena::Range{0, 1}, .stiffness = stiffness});
    }
}

}  // namespace

Arena hostile_arena(std::uint64_t seed) {
    Random random{seed};
    Arena arena = empty_field(random);
    add_solids(random, arena);
    add_spawners(random, arena);
    if (one_in(random, 3)) add_shapes(random, arena);
    if (one_in(random, 4)) add_jointed_balls(random, arena);
    return arena;
}

}  // namespace carom::bench
