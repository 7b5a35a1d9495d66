#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "shared/arena/derived.hpp"
#include "shared/game/bots/tactics.hpp"
#include "shared/game/paddle.hpp"

namespace carom::game {
namespace {

// Errors and aims are in half-lengths of the paddle: past about 1.2 from its centre, the ball is missed.
struct Skill {
    int reaction_ticks = 0;
    double error = 0;
    double error_per_speed = 0;  // For each multiple of the serve's speed by which the ball is faster than it.
    double boldness = 0;         // How far from its centre it is willing to take the ball.
    bool attacks = false;        // Whether it aims and swings against an opponent.
};

constexpr std::array<Skill, 3> skills{{
    {15, 1.3, 1.0, 0.2},
    {10, 0.6, 0.8, 0.5},
    {6, 0.1, 0.4, 0.7, true},
}};

// In an attack, speed does not spoil its aim. It misjudges a ball that slants across it, and it tires, so that every
// rally ends.
constexpr double attack_boldness = 0.9;
constexpr double error_per_slant = 0.3;  // For a ball that moves along the rail as fast as the paddle can.
constexpr int fresh_returns = 12;
constexpr double error_per_tired_return = 0.3;

// A ball as one paddle sees it.
struct Approach {
    const BallState* ball = nullptr;
    double seconds = 0;
    double arrival_px = 0;      // Along the rail.
    double along_px_per_s = 0;  // On arrival.
    double across_px_per_s = 0;
    double straight_s = 0;  // Of its flight after the last wall.
};

struct Stroke {
    double offset = 0;
    double swing = 0;  // The paddle's speed as it meets the ball, from -1 to 1 of its fastest.
};

// How the bot means to play one approach. It is drawn once, since errors drawn at each look would average out.
struct Intent {
    std::int64_t ball_id = 0;
    double error = 0;
    double flourish = 0;
    double brick_choice = 0;
    Stroke stroke;
};

// Where the ball will reach the paddle's face if it meets nothing but walls; empty if it is not on its way.
std::optional<Approach> approach_of(const arena::Arena& arena, const arena::Paddle& paddle, const BallState& ball) {
    const Vec2 position{ball.x, ball.y};
    const Vec2 velocity{ball.vx, ball.vy};
    const Vec2 facing = to_vec2(inward(paddle.side));
    const double closing_px_per_s = -dot(velocity, facing);
    const double gap_px = dot(position - nearest_point(rect_of(paddle), position), facing) - ball.radius;
    if (closing_px_per_s <= 0 || gap_px < -ball.radius) return std::nullopt;

    const double seconds = std::max(gap_px, 0.0) / closing_px_per_s;
    const double room_px = std::max(arena::side_length(arena, paddle.side) - 2 * ball.radius, 1.0);
    const double unfolded_px = dot(position + velocity * seconds, along(paddle.side)) - ball.radius;
    const double folded_px = std::remainder(unfolded_px, 2 * room_px);
    const double along_px_per_s = dot(velocity, along(paddle.side)) * std::copysign(1.0, folded_px);
    const double from_wall_px = along_px_per_s > 0 ? std::abs(folded_px) : room_px - std::abs(folded_px);
    const double straight_s = std::min(from_wall_px / std::max(std::abs(along_px_per_s), 1.0), seconds);
    return Approach{&ball, seconds, ball.radius + std::abs(folded_px), along_px_per_s, closing_px_per_s, straight_s};
}

// How hard the ball is for the best placed paddle that is not on `side`; 0 if it goes to none. One that foresees the
// ball must cover the gap in time, and one that follows it must not be outrun.
double difficulty(const arena::Arena& arena, const Snapshot& seen, arena::Side side, const BallState& ball) {
    std::optional<double> least;
    for (const PaddleState& other : seen.paddles) {
        const arena::Paddle& paddle = arena.paddles[other.seat];
        const std::optional<Approach> approach = paddle.side == side ? std::nullopt : approach_of(arena, paddle, ball);
        if (!approach) continue;
        const double gap_px = std::abs(approach->arrival_px - dot(rect_of(other).centre(), along(paddle.side)));
        const double outrun_px =
            std::max(std::abs(approach->along_px_per_s) - paddle.speed, 0.0) * approach->straight_s;
        const double hardness =
            gap_px / (paddle.speed * std::max(approach->seconds, tick_s)) + outrun_px / (arena::length_of(paddle) / 2);
        least = std::min(least.value_or(hardness), hardness);
    }
    return least.value_or(0);
}

class PaddleTactics final : public Tactics {
public:
    PaddleTactics(BotLevel level, int seat, Random random)
        : skill_{skills[static_cast<std::size_t>(level)]}, seat_{seat}, random_{random} {}

    [[nodiscard]] int reaction_ticks() const override { return skill_.reaction_ticks; }

    [[nodiscard]] Command decide(const arena::Arena& arena, const Snapshot& seen, const Snapshot& now) override {
        const std::optional<Approach> approach = soonest_approach(arena, seen);
        if (!approach) {
            intent_.reset();
            return rail_command(Command::Kind::target, idle_target(arena, seen));
        }
        if (!intent_ || intent_->ball_id != approach->ball->id) {
            intent_ = {approach->ball->id, random_.between(-1, 1), random_.between(-1, 1), random_.share()};
            returns_ = std::exchange(rally_ball_id_, approach->ball->id) == approach->ball->id ? returns_ + 1 : 0;
        }
        const auto is_opponent = [&](const PaddleState& other) {
            return arena.paddles[other.seat].side != arena.paddles[seat_].side;
        };
        if (skill_.attacks && seen.bricks.empty() && std::ranges::any_of(seen.paddles, is_opponent)) {
            return attack(arena, seen, now, *approach);
        }
        return rail_command(Command::Kind::target, plain_target(arena, seen, *approach));
    }

private:
    [[nodiscard]] double plain_target(const arena::Arena& arena, const Snapshot& seen, const Approach& approach) const {
        const double haste = length(Vec2{approach.ball->vx, approach.ball->vy}) / arena::serve_speed(arena) - 1;
        const double worst_error = skill_.error + skill_.error_per_speed * std::max(haste, 0.0);
        // Bricks can wait, so among them it takes no more risk than its error leaves room for.
        const double boldness =
            seen.bricks.empty() ? skill_.boldness : std::clamp(1 - worst_error, 0.0, skill_.boldness);
        const double offset = std::clamp(wanted_offset(arena, seen, approach), -boldness, boldness);
        return approach.arrival_px - (offset + intent_->error * worst_error) * own_paddle(arena, seen).half_px;
    }

    // Waits a stride short of the ball, and crosses that stride as the ball arrives.
    [[nodiscard]] Command attack(const arena::Arena& arena, const Snapshot& seen, const Snapshot& now,
                                 const Approach& approach) {
        const double speed = arena.paddles[seat_].speed;
        const double look_s = skill_.reaction_ticks * tick_s;
        const double left_s = approach.seconds - static_cast<double>(now.tick - seen.tick) * tick_s;
        if (left_s > 3 * look_s) intent_->stroke = best_stroke(arena, seen, approach);

        const double worst_error = skill_.error + error_per_slant * std::abs(approach.along_px_per_s) / speed +
                                   error_per_tired_return * std::max(returns_ - fresh_returns, 0);
        const auto [centre_px, half_px] = own_paddle(arena, now);
        const auto [offset, swing] = intent_->stroke;
        const double contact_px = approach.arrival_px - (offset + intent_->error * worst_error) * half_px;
        if (left_s > 0 && left_s <= look_s) {
            return rail_command(Command::Kind::move,
                                std::clamp((contact_px - centre_px) / (speed * left_s), -1.0, 1.0));
        }
        return rail_command(Command::Kind::target,
                            contact_px - swing * speed * std::clamp(left_s - look_s, 0.0, look_s));
    }

    [[nodiscard]] std::optional<Approach> soonest_approach(const arena::Arena& arena, const Snapshot& seen) const {
        std::optional<Approach> soonest;
        for (const BallState& ball : seen.balls) {
            const std::optional<Approach> approach = approach_of(arena, arena.paddles[seat_], ball);
            if (approach && (!soonest || approach->seconds < soonest->seconds)) soonest = approach;
        }
        return soonest;
    }

    // The offset that sends the ball at a brick, give or take a little so that no path repeats; with no brick, any.
    [[nodiscard]] double wanted_offset(const arena::Arena& arena, const Snapshot& seen,
                                       const Approach& approach) const {
        const arena::Paddle& paddle = arena.paddles[seat_];
        const BrickState* brick = chosen_brick(arena, seen);
        if (!brick || arena.returns->steer == 0) return intent_->flourish * skill_.boldness;
        const Vec2 centre = rect_of(*brick).centre();
        const double depth_px = std::max(dot(centre - rect_of(paddle).centre(), to_vec2(inward(paddle.side))), 1.0);
        const double slope = (dot(centre, along(paddle.side)) - approach.arrival_px) / depth_px;
        const double needed_px_per_s = slope * approach.across_px_per_s - arena.returns->keep * approach.along_px_per_s;
        constexpr double variety = 0.08;
        return needed_px_per_s / arena.returns->steer + variety * intent_->flourish;
    }

    // Of a few strokes, the one that is hardest to return.
    [[nodiscard]] Stroke best_stroke(const arena::Arena& arena, const Snapshot& seen, const Approach& approach) const {
        const arena::Paddle& paddle = arena.paddles[seat_];
        const Vec2 facing = to_vec2(inward(paddle.side));
        const Vec2 rail = along(paddle.side);
        const physics::Rect rect = rect_of(paddle);
        const Vec2 spot = rect.centre() + rail * (approach.arrival_px - arena::centre_of(paddle));
        Stroke best{intent_->flourish * skill_.boldness};
        double hardest = 0;
        for (const double share : {-1.0, -0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 1.0}) {
            const Stroke stroke{share * attack_boldness, std::clamp(2 * share, -1.0, 1.0)};
            const physics::Impact impact{
                .position = rect.centre() + rail * (stroke.offset * arena::length_of(paddle) / 2),
                .normal = facing,
                .incoming = rail * approach.along_px_per_s - facing * approach.across_px_per_s,
                .rect = rect,
                .surface_velocity = rail * (stroke.swing * paddle.speed)};
            const Vec2 sent = meet_paddle(arena, paddle.side, impact).outgoing.value_or(facing);
            const double hardness =
                difficulty(arena, seen, paddle.side, {0, spot.x, spot.y, sent.x, sent.y, approach.ball->radius});
            if (hardness <= hardest) continue;
            hardest = hardness;
            best = stroke;
        }
        return best;
    }

    [[nodiscard]] const BrickState* chosen_brick(const arena::Arena& arena, const Snapshot& seen) const {
        const std::size_t count = seen.bricks.size();
        const auto first = static_cast<std::size_t>(intent_->brick_choice * static_cast<double>(count));
        for (std::size_t step = 0; step < count; ++step) {
            const BrickState& brick = seen.bricks[(first + step) % count];
            const bool armored = brick.id < std::ssize(arena.bricks) && arena.bricks[brick.id].armored;
            if (!armored && !brick.hidden) return &brick;
        }
        return nullptr;
    }

    // Under the oldest helpful bonus; failing that, under the ball if it may soon come back off a brick.
    [[nodiscard]] double idle_target(const arena::Arena& arena, const Snapshot& seen) const {
        const arena::Paddle& paddle = arena.paddles[seat_];
        for (const DropState& drop : seen.drops) {
            const bool helps = arena.bonuses[drop.bonus].kind == arena::BonusKind::helpful;
            if (helps) return dot({drop.x, drop.y}, along(paddle.side));
        }
        if (seen.bricks.empty() || seen.balls.empty()) return (paddle.rail->min + paddle.rail->max) / 2;
        return dot({seen.balls.front().x, seen.balls.front().y}, along(paddle.side));
    }

    struct Reach {
        double centre_px, half_px;
    };

    [[nodiscard]] Reach own_paddle(const arena::Arena& arena, const Snapshot& state) const {
        const auto own = std::ranges::find(state.paddles, seat_, &PaddleState::seat);
        const physics::Rect rect = own == state.paddles.end() ? rect_of(arena.paddles[seat_]) : rect_of(*own);
        const Vec2 rail = along(arena.paddles[seat_].side);
        return {dot(rect.centre(), rail), dot({rect.width, rect.height}, rail) / 2};
    }

    Skill skill_;
    int seat_;
    Random random_;
    std::optional<Intent> intent_;
    std::int64_t rally_ball_id_ = -1;  // Each serve is a new ball.
    int returns_ = 0;
};

}  // namespace

std::unique_ptr<Tactics> paddle_tactics(BotLevel level, int seat, Random random) {
    return std::make_unique<PaddleTactics>(level, seat, random);
}

}  // namespace carom::game
