#include "shared/arena/derived.hpp"

#include <algorithm>

#include "shared/arena/limits.hpp"
#include "shared/arena/world.hpp"
#include "shared/json/spelling.hpp"
#include "shared/physics/settings.hpp"

namespace carom::arena {
namespace {

constexpr double paddle_crossing_s = 0.75;
constexpr double ball_crossing_s = 2.2;
constexpr double cap_over_serve = 3;

double within_limits(double speed) { return std::clamp(speed, 1.0, physics::max_speed_px_per_s); }
double speed_of(const Ball& ball) { return physics::length({ball.vx, ball.vy}); }

double fitting_speed(const Arena& arena) {
    const bool up_and_down = arena.paddles.empty() || slides_horizontally(arena.paddles.front().side);
    return within_limits((up_and_down ? arena.height : arena.width) / ball_crossing_s);
}

void fill_game(Arena& arena) {
    for (Paddle& paddle : arena.paddles) {
        if (!paddle.rail) paddle.rail = Range{0, side_length(arena, paddle.side)};
        if (paddle.speed == 0) paddle.speed = within_limits((paddle.rail->max - paddle.rail->min) / paddle_crossing_s);
    }
    if (!arena.returns) {
        arena.returns = Returns{.keep = 0.25, .steer = 0.75 * serve_speed(arena), .carry = 0.25, .speedup = 1.05};
    }
    if (arena.balls.empty()) return;
    if (!arena.serve.x) arena.serve.x = arena.balls.front().x;
    if (!arena.serve.y) arena.serve.y = arena.balls.front().y;
}

void fill_bonuses(Arena& arena) {
    const std::span<const Bonus> standard = standard_bonuses();
    const auto include = [&](const std::optional<std::string>& name) {
        if (!name || find_bonus(arena.bonuses, *name)) return;
        if (arena.bonuses.empty()) {
            arena.bonuses.assign(standard.begin(), standard.end());
        } else if (const std::optional<int> index = find_bonus(standard, *name)) {
            arena.bonuses.push_back(standard[*index]);
        }
    };
    for (const Brick& brick : arena.bricks) include(brick.bonus);
    for (const BuriedBonus& buried : arena.buried_bonuses) include(buried.bonus);
    // By index, since the list grows meanwhile.
    for (std::size_t i = 0; i < arena.bonuses.size(); ++i) include(arena.bonuses[i].drops);
    for (Bonus& bonus : arena.bonuses) {
        if (bonus.label.empty()) bonus.label = json::printable(bonus.name);
    }
}

void fill_joint(const Arena& arena, Joint& joint) {
    const auto centre_of_ball = [&](std::size_t index) {
        return index < arena.balls.size() ? Vec2{arena.balls[index].x, arena.balls[index].y} : Vec2{};
    };
    const Vec2 from = centre_of_ball(joint.ball);
    const Vec2 to = joint.to_ball ? centre_of_ball(*joint.to_ball) : joint.to.value_or(from);
    const double distance = length(from - to);
    if (!joint.length) joint.length = Range{distance, distance};
}

// It stops one past the limit, which is a fault.
void fill_own_groups(Arena& arena) {
    Groups& own = arena.own_groups;
    own.clear();
    const auto collect = [&](const auto& thing) {
        for (const std::string& group : thing.meets.value_or(Groups{})) {
            const bool known = std::ranges::count(fixed_groups, group) + std::ranges::count(own, group) > 0;
            if (!known && own.size() <= max_own_groups) own.push_back(group);
        }
    };
    std::ranges::for_each(arena.balls, collect);
    for_each_surface(arena, collect);
}

}  // namespace

void fill_derived(Arena& arena) {
    for (Ball& ball : arena.balls) {
        if (ball.mass == 0) ball.mass = ball.radius;
    }
    if (arena.physics.max_speed == 0) {
        arena.physics.max_speed =
            arena.paddles.empty() ? physics::max_speed_px_per_s : speed_cap(arena, cap_over_serve);
    }
    if (arena.points_to_win == 0) arena.points_to_win = 7;
    if (!arena.seconds) arena.seconds = 0;
    if (arena.visitors && arena.spawners.empty()) arena.spawners.emplace_back();
    if (arena.seats == 0) arena.seats = static_cast<int>(arena.paddles.size());
    if (!arena.paddles.empty()) fill_game(arena);
    fill_bonuses(arena);
    for (Joint& joint : arena.joints) fill_joint(arena, joint);
    fill_own_groups(arena);
}

double serve_speed(const Arena& arena) {
    const double first = arena.balls.empty() ? 0 : speed_of(arena.balls.front());
    const double speed = first > 0 ? first : fitting_speed(arena);
    return arena.physics.max_speed > 0 ? std::min(speed, arena.physics.max_speed) : speed;
}

double speed_cap(const Arena& arena, double multiple) {
    double fastest = std::max(fitting_speed(arena), arena.physics.min_axis_speed);
    for (const Ball& ball : arena.balls) fastest = std::max(fastest, speed_of(ball));
    return within_limits(multiple * fastest);
}

bool has_something_to_break(const Arena& arena) { return !std::ranges::all_of(arena.bricks, &Brick::armored); }

}  // namespace carom::arena
