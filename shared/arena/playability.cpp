#include "shared/arena/playability.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/arena/derived.hpp"
#include "shared/arena/limits.hpp"
#include "shared/json/spelling.hpp"
#include "shared/physics/settings.hpp"

namespace carom::arena {
namespace {

// Lets a paddle that is flush with the end of its rail survive the rounding of its own sum.
constexpr double fit_slack_px = 1e-6;

class Checker {
public:
    Checker(const Arena& arena, Faults& faults) : arena_(arena), faults_(faults), read_faults_(faults.size()) {}

    void check_all() {
        if (arena_.name.empty()) report("name", "must not be empty");
        check_each("bonuses", arena_.bonuses);
        check_each("buried_bonuses", arena_.buried_bonuses);
        check_each("balls", arena_.balls);
        check_each("blocks", arena_.blocks);
        check_each("bricks", arena_.bricks);
        check_each("half_planes", arena_.half_planes);
        check_each("goals", arena_.goals);
        check_each("joints", arena_.joints);
        check_each("spawners", arena_.spawners);
        check_paddles();
        check_totals();
        if (!arena_.paddles.empty()) check_game();
    }

private:
    template <class Item>
    void check_each(std::string_view list, const std::vector<Item>& items) {
        list_ = list;
        for (index_ = 0; index_ < items.size(); ++index_) check(items[index_]);
        list_ = {};
    }

    // A mode may have copied the first paddle to the other seats, and its faults with it.
    void check_paddles() {
        if (arena_.paddles.empty()) return;
        check_each("paddles", std::vector{arena_.paddles.front()});
        const auto blames_first = [](const Fault& fault) { return fault.path.starts_with("paddles[0]"); };
        if (std::ranges::none_of(faults_, blames_first)) check_each("paddles", arena_.paddles);
    }

    void check(const Ball& ball) {
        check_radius(ball.radius);
        check_point(ball.x, ball.y);
        if (const double speed = physics::length({ball.vx, ball.vy}); speed > arena_.physics.max_speed) {
            report(std::abs(ball.vx) > std::abs(ball.vy) ? "vx" : "vy",
                   fmt::format("a speed of {:g} px/s is over physics.max_speed, {}", speed, arena_.physics.max_speed));
        }
    }

    void check(const Block& block) { check_reaches_field({block.x, block.y, block.width, block.height}); }

    void check(const Brick& brick) {
        check_reaches_field({brick.x, brick.y, brick.width, brick.height});
        if (brick.bonus) check_bonus_name("bonus", *brick.bonus);
    }

    void check(const HalfPlane& half_plane) {
        if (half_plane.normal == Vec2{}) report("normal", "must not be [0, 0]: it points to the open side");
    }

    void check(const Goal& goal) {
        if (goal.from == goal.to) report("to", "is the same point as `from`, so no ball can cross the goal");
    }

    void check(const Joint& joint) {
        const auto check_ball = [&](std::string_view key, int ball) {
            if (ball < std::ssize(arena_.balls)) return;
            report(key, fmt::format("is {}, but `balls` has {}, numbered from 0", ball, arena_.balls.size()));
        };
        check_ball("ball", joint.ball);
        if (joint.to_ball) check_ball("to_ball", *joint.to_ball);
        if (joint.to_ball == joint.ball) report("to_ball", "is the same ball as `ball`");
        if (joint.to_ball.has_value() == joint.to.has_value()) report("to", "a joint needs either `to` or `to_ball`");
    }

    void check(const BuriedBonus& buried) {
        check_point(buried.x, buried.y);
        check_bonus_name("bonus", buried.bonus);
    }

    void check(const Spawner& spawner) {
        check_radius(spawner.radius.max);
        if (spawner.x) check_span("x", *spawner.x, arena_.width);
        if (spawner.y) check_span("y", *spawner.y, arena_.height);
    }

    void check(const Paddle& paddle) {
        const bool horizontal = slides_horizontally(paddle.side);
        const Range rail = *paddle.rail;
        const double half_px = length_of(paddle) / 2;
        check_span("rail", rail, side_length(arena_, paddle.side));
        if (2 * half_px > rail.max - rail.min) {
            report(horizontal ? "width" : "height",
                   fmt::format("a {} px paddle is longer than its {} px rail", 2 * half_px, rail.max - rail.min));
        } else if (std::abs(centre_of(paddle) - (rail.min + rail.max) / 2) >
                   (rail.max - rail.min) / 2 - half_px + fit_slack_px) {
            report(horizontal ? "x" : "y", fmt::format("puts the paddle off its rail, {} to {}", rail.min, rail.max));
        }
        if (horizontal) check_span("y", {paddle.y, paddle.y + paddle.height}, arena_.height);
        if (!horizontal) check_span("x", {paddle.x, paddle.x + paddle.width}, arena_.width);
    }

    void check(const Bonus& bonus) {
        if (find_bonus(arena_.bonuses, bonus.name) != static_cast<int>(index_)) {
            report("name", fmt::format(R"(an earlier bonus is also called "{}")", json::printable(bonus.name)));
        }
        if (is_timed(bonus.effect) && bonus.seconds == 0) report("seconds", "must be above 0 for a timed effect");
        if (bonus.effect == Effect::gold_rush && !bonus.drops) report("drops", "is required for gold_rush");
        if (bonus.drops) check_bonus_name("drops", *bonus.drops);

        constexpr std::array sized{Effect::points,     Effect::resize_paddle,  Effect::extra_life,
                                   Effect::extra_ball, Effect::extend_effects, Effect::weak_ball};
        const bool may_be_negative = bonus.effect == Effect::points || bonus.effect == Effect::resize_paddle;
        if (bonus.amount == 0 && std::ranges::count(sized, bonus.effect) > 0) {
            report("amount", "is required for this effect");
        }
        if (bonus.amount < 0 && !may_be_negative) report("amount", "must not be negative for this effect");
    }

    void check_totals() {
        std::size_t balls = arena_.balls.size();
        for (const Spawner& spawner : arena_.spawners) balls += spawner.count;
        if (balls > physics::max_balls) {
            report("spawners", fmt::format("bring the balls to {}; the limit is {}", balls, physics::max_balls));
        }
        if (arena_.own_groups.size() > max_own_groups) {
            report("", fmt::format("the `meets` keys name more than {} groups besides the fixed ones", max_own_groups));
        }
        if (arena_.bonuses.size() > max_bonuses) {
            report("bonuses", fmt::format("with the standard ones named, there are more than {}", max_bonuses));
        }
        if (arena_.teams.size() == 1) report("teams", "must be two, or none");
        if (has_field() && (!arena_.players || !arena_.paddles.empty()) &&
            arena_.seats != static_cast<int>(arena_.paddles.size())) {
            report("seats", fmt::format("is {}, but there are {} paddles", arena_.seats, arena_.paddles.size()));
        }
    }

    void check_game() {
        if (arena_.balls.empty()) {
            // Its mode would have supplied one, but for a fault that is already reported.
            if (faults_.empty()) report("balls", "a game needs a ball");
            return;
        }
        const Ball& first = arena_.balls.front();
        if (arena_.serve.x != first.x) check_span("serve.x", {*arena_.serve.x, *arena_.serve.x}, arena_.width);
        if (arena_.serve.y != first.y) check_span("serve.y", {*arena_.serve.y, *arena_.serve.y}, arena_.height);
        const double slowest = physics::length({arena_.physics.min_axis_speed, arena_.physics.min_axis_speed});
        if (slowest > arena_.physics.max_speed) {
            report("physics.min_axis_speed", "on both axes at once is over physics.max_speed");
        }
    }

    void check_radius(double radius) {
        if (!has_field() || 2 * radius <= std::min(arena_.width, arena_.height)) return;
        report("radius", fmt::format("a ball {} px across is wider than the {}×{} field", 2 * radius, arena_.width,
                                     arena_.height));
    }

    void check_point(double x, double y) {
        check_span("x", {x, x}, arena_.width);
        check_span("y", {y, y}, arena_.height);
    }

    void check_span(std::string_view key, Range span, double field_px) {
        if (!has_field() || (span.min >= 0 && span.max <= field_px + fit_slack_px)) return;
        report(key, fmt::format("{} is outside the field, which runs from 0 to {}", span.min < 0 ? span.min : span.max,
                                field_px));
    }

    void check_reaches_field(const physics::Rect& rect) {
        if (!has_field() || overlaps(rect, physics::Rect{0, 0, arena_.width, arena_.height})) return;
        report(rect.x >= arena_.width || rect.right() <= 0 ? "x" : "y",
               fmt::format("puts it wholly outside the {}×{} field", arena_.width, arena_.height));
    }

    void check_bonus_name(std::string_view key, const std::string& name) {
        if (find_bonus(arena_.bonuses, name) || faults_.size() > max_faults) return;
        std::vector<std::string_view> known;
        for (const Bonus& bonus : arena_.bonuses) known.emplace_back(bonus.name);
        for (const Bonus& bonus : standard_bonuses()) {
            if (!find_bonus(arena_.bonuses, bonus.name)) known.emplace_back(bonus.name);
        }
        report(key, json::explain_unknown(name, known));
    }

    [[nodiscard]] bool has_field() const { return arena_.width > 0 && arena_.height > 0; }

    void report(std::string_view key, std::string cause) {
        if (faults_.size() > max_faults) return;
        const std::string entry = list_.empty() ? "" : fmt::format("{}[{}]", list_, index_);
        const std::string path = entry + (entry.empty() ? "" : ".") + std::string{key};
        if (!rests_on_a_faulty_value(entry, path)) faults_.push_back({path, std::move(cause)});
    }

    // A faulty value was left at its default, often 0, and a check that fails because of that would mislead.
    [[nodiscard]] bool rests_on_a_faulty_value(const std::string& entry, const std::string& path) const {
        const bool keys_are_independent = list_ == "balls" || list_ == "buried_bonuses" || path.ends_with("bonus");
        return std::ranges::any_of(std::span{faults_}.first(read_faults_), [&](const Fault& fault) {
            if (fault.path == path) return true;
            return !entry.empty() && (keys_are_independent ? fault.path == entry : fault.path.starts_with(entry));
        });
    }

    const Arena& arena_;
    Faults& faults_;
    std::size_t read_faults_;
    std::string_view list_;
    std::size_t index_ = 0;
};

}  // namespace

void check_playability(const Arena& arena, Faults& faults) { Checker{arena, faults}.check_all(); }

}  // namespace carom::arena
