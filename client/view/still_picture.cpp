#include "client/view/still_picture.hpp"

#include <cmath>
#include <random>
#include <span>

#include "client/view/field_drawing.hpp"
#include "shared/game/arenas.hpp"

namespace carom::view {
namespace {

constexpr int max_sample_balls = 200;
constexpr std::size_t max_sample_discs = 4;
constexpr auto any_colors = std::to_array<arena::Color>({0x56b4e9, 0xe69f00, 0x2fc79b, 0xcc79a7, 0xf0e442, 0xff6b6b});

// Balls that suggest what a spawner will make. The real ones depend on a room's seed.
void add_sample_balls(const arena::Arena& arena, const arena::Spawner& spawner, std::vector<game::BallState>& balls) {
    std::minstd_rand random{static_cast<std::uint32_t>(7 + balls.size())};
    const auto draw = [&](arena::Range range) {
        return std::lerp(range.min, range.max, static_cast<double>(random() % 1000) / 1000);
    };
    const auto spread = [&](std::optional<arena::Range> given, double size, double radius) {
        const arena::Range range = given.value_or(arena::Range{0, size});
        // Balls from a single point would hide each other.
        const double reach = range.min == range.max ? draw({0, 0.45 * size}) : 0;
        return std::min(std::max(draw({range.min - reach, range.max + reach}), radius), size - radius);
    };
    const std::span<const arena::Color> palette =
        spawner.colors.empty() ? std::span<const arena::Color>{any_colors} : spawner.colors;
    for (int left = std::min(spawner.every > 0 ? spawner.keep : spawner.count, max_sample_balls); left > 0; --left) {
        const double radius = draw(spawner.radius);
        const double x = spread(spawner.x, arena.width, radius);
        const double y = spread(spawner.y, arena.height, radius);
        balls.push_back({.id = std::ssize(balls),
                         .x = x,
                         .y = y,
                         .radius = radius,
                         .color = palette[balls.size() % palette.size()]});
    }
}

game::Snapshot opening_state(const arena::Arena& arena, game::GameKind kind) {
    game::Snapshot state{.phase = game::Phase::waiting};
    for (std::int64_t id = 0; const arena::Ball& ball : arena.balls) {
        state.balls.push_back({.id = id++, .x = ball.x, .y = ball.y, .radius = ball.radius, .color = ball.color});
    }
    for (const arena::Spawner& spawner : arena.spawners) add_sample_balls(arena, spawner, state.balls);
    for (int id = 0; const arena::Brick& brick : arena.bricks) {
        state.bricks.push_back(
            {id++, brick.x, brick.y, brick.width, brick.height, brick.hits, brick.color, brick.invisible});
    }
    for (int seat = 0; const arena::Paddle& paddle : arena.paddles) {
        // Of team-mates who start in one place, the first stands for all.
        const bool first = &*std::ranges::find(arena.paddles, paddle.side, &arena::Paddle::side) == &paddle;
        if (first || kind.contest) state.paddles.push_back({seat, paddle.x, paddle.y, paddle.width, paddle.height});
        ++seat;
    }
    for (int team = 0; arena.players && team < std::ssize(arena.teams); ++team) {
        const std::span spawns{arena.teams[team].spawns};
        for (const physics::Vec2 spawn : spawns.first(std::min(spawns.size(), max_sample_discs))) {
            state.discs.push_back({.seat = team, .x = spawn.x, .y = spawn.y, .radius = arena.players->radius});
        }
    }
    return state;
}

}  // namespace

void draw_still_picture(DrawList& list, const arena::Arena& arena, double width_px) {
    const game::GameKind kind = game::kind_of(arena);
    const game::Snapshot state = opening_state(arena, kind);
    const protocol::Roster nobody;
    const Situation situation{arena, kind, state, nobody};
    const Canvas canvas{list, arena.width / width_px};
    list.begin({0, 0, arena.width, arena.height});
    draw_ground(canvas, situation);
    draw_bodies(canvas, situation);
}

}  // namespace carom::view
