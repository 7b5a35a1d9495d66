#include "shared/levels/warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/arena/derived.hpp"
#include "shared/game/arenas.hpp"
#include "shared/levels/open_space.hpp"

namespace carom::levels {
namespace {

using arena::Arena;
using arena::Brick;
using physics::Rect, physics::rect_of;

constexpr std::size_t max_bricks_named = 5;

OpenSpace open_space(const Arena& arena, bool armor_holds) {
    std::vector<Rect> obstacles;
    for (const arena::Block& block : arena.blocks) obstacles.push_back(rect_of(block));
    for (const Brick& brick : arena.bricks) {
        if (brick.armored && armor_holds) obstacles.push_back(rect_of(brick));
    }

    std::vector<Rect> starts;
    double smallest = std::min(arena.width, arena.height) / 2;
    const auto start = [&](arena::Range x, arena::Range y, double radius) {
        starts.push_back({x.min - radius / 2, y.min - radius / 2, x.max - x.min + radius, y.max - y.min + radius});
        smallest = std::min(smallest, radius);
    };
    for (const arena::Ball& ball : arena.balls) start({ball.x, ball.x}, {ball.y, ball.y}, ball.radius);
    for (const arena::Spawner& spawner : arena.spawners) {
        start(spawner.x.value_or(arena::Range{0, arena.width}), spawner.y.value_or(arena::Range{0, arena.height}),
              spawner.radius.min);
    }
    if (arena.serve.x && arena.serve.y)
        start({*arena.serve.x, *arena.serve.x}, {*arena.serve.y, *arena.serve.y}, smallest);
    for (const arena::Paddle& paddle : arena.paddles) starts.push_back(rect_of(paddle));
    return {{0, 0, arena.width, arena.height}, smallest, obstacles, starts};
}

// The eight cells around a brick, less a hair, so that a brick that only borders them is spared.
Rect blast_of(const Brick& brick) {
    constexpr double hair_px = 1e-3;
    return {brick.x - brick.width + hair_px, brick.y - brick.height + hair_px, 3 * brick.width - 2 * hair_px,
            3 * brick.height - 2 * hair_px};
}

// Whether each brick can be broken. Bricks that break are no obstacle, since the ball can dig through them.
std::vector<bool> breakable(const Arena& arena, bool armor_holds) {
    const OpenSpace space = open_space(arena, armor_holds);
    std::vector<bool> broken(arena.bricks.size());
    std::vector<Rect> blasts;
    const auto break_brick = [&](std::size_t index) {
        broken[index] = true;
        if (arena.bricks[index].explosive) blasts.push_back(blast_of(arena.bricks[index]));
    };
    for (std::size_t index = 0; index < broken.size(); ++index) {
        const Brick& brick = arena.bricks[index];
        if (!(brick.armored && armor_holds) && space.can_touch(rect_of(brick))) break_brick(index);
    }
    while (!blasts.empty()) {
        const Rect blast = blasts.back();
        blasts.pop_back();
        for (std::size_t index = 0; index < broken.size(); ++index) {
            const Brick& brick = arena.bricks[index];
            if (!broken[index] && !brick.armored && overlaps(blast, rect_of(brick))) break_brick(index);
        }
    }
    return broken;
}

bool may_drop_energy_ball(const Arena& arena, const Brick& brick) {
    const std::optional<int> bonus = brick.bonus ? arena::find_bonus(arena.bonuses, *brick.bonus) : std::nullopt;
    if (!bonus) return false;
    const auto is_energy = [](const arena::Bonus& other) { return other.effect == arena::Effect::energy_ball; };
    const arena::Bonus& dropped = arena.bonuses[*bonus];
    return is_energy(dropped) ||
           (dropped.effect == arena::Effect::random && std::ranges::any_of(arena.bonuses, is_energy));
}

std::string describe_unreachable(const Arena& arena, const std::vector<std::size_t>& unreachable) {
    std::vector<std::string> named;
    for (std::size_t at = 0; at < std::min(unreachable.size(), max_bricks_named); ++at) {
        const Brick& brick = arena.bricks[unreachable[at]];
        named.push_back(fmt::format("bricks[{}] at ({}, {})", unreachable[at], brick.x, brick.y));
    }
    if (unreachable.size() > named.size())
        named.push_back(fmt::format("and {} more", unreachable.size() - named.size()));
    return fmt::format("no ball or blast can reach {}. Open a way in, wider than the ball.", fmt::join(named, ", "));
}

}  // namespace

std::vector<std::size_t> unreachable_bricks(const Arena& arena) {
    if (!arena::has_something_to_break(arena)) return {};
    std::vector<bool> broken = breakable(arena, true);
    for (std::size_t index = 0; index < broken.size(); ++index) {
        if (!broken[index] || !may_drop_energy_ball(arena, arena.bricks[index])) continue;
        broken = breakable(arena, false);
        break;
    }
    std::vector<std::size_t> unreachable;
    for (std::size_t index = 0; index < broken.size(); ++index) {
        if (!broken[index] && !arena.bricks[index].armored) unreachable.push_back(index);
    }
    return unreachable;
}

std::vector<std::string> warnings(const Arena& arena) {
    const bool played_to_clear = game::kind_of(arena).cooperative() && arena.scoring == arena::Scoring::bricks;
    if (played_to_clear && !arena::has_something_to_break(arena)) {
        return {
            "there is nothing to break, so the level cannot be cleared and a campaign skips it. Add a brick that is "
            "not armored."};
    }
    const std::vector<std::size_t> unreachable = unreachable_bricks(arena);
    if (unreachable.empty()) return {};
    return {describe_unreachable(arena, unreachable)};
}

}  // namespace carom::levels
