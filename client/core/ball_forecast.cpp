#include "client/core/ball_forecast.hpp"

#include <cmath>
#include <utility>

#include "client/core/interpolation.hpp"
#include "client/core/snapshot_queries.hpp"
#include "shared/arena/world.hpp"
#include "shared/physics/world.hpp"

namespace carom::client {
namespace {

using physics::Vec2;

constexpr double touching_px = 1;

// The newest snapshot as a world that can be stepped.
class ForecastWorld final : physics::ImpactListener {
public:
    ForecastWorld(const arena::Arena& arena, const game::Snapshot& newest, const OwnPaddle& own)
        : arena_{arena}, own_{own}, world_{arena::make_world(arena)} {
        const bool has_floor = effect_runs(arena, newest, arena::Effect::floor);
        for (const game::PaddleState& paddle : newest.paddles) add_paddle(paddle, has_floor);
        sticky_ = effect_runs(arena, newest, arena::Effect::sticky_paddle, own.seat());
        if (effect_runs(arena, newest, arena::Effect::energy_ball)) return;
        for (const game::BrickState& brick : newest.bricks) world_.add_solid(rect_of(brick));
    }

    void add_ball(const game::BallState& ball) {
        const double radius = std::max(ball.radius, physics::min_radius_px);
        world_.add_ball({ball.id, {ball.x, ball.y}, {ball.vx, ball.vy}, radius, radius, ball.color});
        // A ball that the arena does not list was served, as a copy of its first.
        const arena::Ball* design = item_at(arena_.balls, ball.id < std::ssize(arena_.balls) ? ball.id : 0);
        const auto traits = design != nullptr ? arena::traits_of(arena_, *design) : std::nullopt;
        if (traits) world_.set_traits(world_.ball_count() - 1, *traits);
    }

    [[nodiscard]] game::BallState ball(std::size_t index) const {
        const auto [id, position, velocity, radius, mass, color] = world_.ball(index);
        return {id, position.x, position.y, velocity.x, velocity.y, radius, color};
    }

    // Takes the step that ends `ticks` after the snapshot, and returns its hits.
    [[nodiscard]] std::vector<game::Event> step(std::size_t ticks) {
        // A ghost paddle is there again once it moves.
        if (own_.after(ticks) != own_.after(ticks - 1)) world_.set_mover_present(own_mover_, true);
        world_.slide_mover(own_mover_, rect_of(own_.after(ticks)));
        world_.step(this);
        for (std::size_t index = 0; index < world_.ball_count(); ++index) {
            const Vec2 velocity = world_.ball(index).velocity;
            if (velocity == Vec2{}) continue;
            const Vec2 kept = game::keep_in_play(arena_.physics, rails_, velocity);
            if (kept != velocity) world_.set_velocity(index, kept);
        }
        return std::exchange(hits_, {});
    }

private:
    void add_paddle(const game::PaddleState& paddle, bool has_floor) {
        const arena::Paddle* rules = find_paddle(arena_, paddle.seat);
        if (rules == nullptr) return;
        const arena::Side side = rules->side;
        const std::size_t mover = world_.add_mover(rect_of(paddle));
        if (paddle.seat == own_.seat()) own_mover_ = mover;
        mover_seats_.push_back(paddle.seat);
        (arena::slides_horizontally(side) ? rails_.horizontal : rails_.vertical) = true;
        world_.set_mover_present(mover, !paddle.hidden);
        world_.set_wall(side, {.restitution = world_.settings().wall(side).restitution, .open = !has_floor});
    }

    std::optional<Vec2> on_impact(const physics::Impact& impact) override {
        if (impact.surface == physics::Surface::sensor) return impact.outgoing;
        const std::int64_t ball = world_.ball(impact.ball).id;
        std::optional<game::Event> hit = game::bounce_event(impact, ball);
        std::optional<Vec2> outgoing = impact.outgoing;
        if (impact.surface == physics::Surface::mover) {
            const int seat = mover_seats_[impact.index];
            const game::PaddleContact contact = game::meet_paddle(arena_, find_paddle(arena_, seat)->side, impact);
            // A ball that only rests on a paddle makes no hit of either kind.
            if (hit && contact.on_face) hit = game::return_event(impact, ball, seat, *contact.outgoing);
            outgoing = contact.on_face && sticky_ && seat == own_.seat() ? Vec2{} : contact.outgoing;
        }
        const bool on_brick = impact.surface == physics::Surface::solid && impact.index >= arena_.blocks.size();
        if (hit && outgoing && !on_brick) hits_.push_back(*hit);
        return outgoing;
    }

    const arena::Arena& arena_;
    const OwnPaddle& own_;
    physics::World world_;
    std::vector<int> mover_seats_;
    std::vector<game::Event> hits_;
    std::size_t own_mover_ = 0;
    game::Rails rails_;
    bool sticky_ = false;
};

game::BallState waiting_after(game::BallState ball, const OwnPaddle& paddle, std::size_t ticks) {
    if (!rides(ball, paddle.after(0))) return ball;
    ball.x += paddle.after(ticks).x - paddle.after(0).x;
    ball.y += paddle.after(ticks).y - paddle.after(0).y;
    return ball;
}

}  // namespace

BallForecast::BallForecast(const arena::Arena& arena, const game::Snapshot& newest, const OwnPaddle& paddle,
                           std::span<const std::int64_t> ball_ids)
    : first_tick_{newest.tick} {
    ForecastWorld world{arena, newest, paddle};
    for (const std::int64_t id : ball_ids) {
        const game::BallState* ball = find_by_id(newest.balls, id);
        if (ball == nullptr) continue;
        paths_.push_back({*ball});
        if (!is_still(*ball)) world.add_ball(*ball);
    }
    if (newest.phase != game::Phase::playing) return;
    for (std::size_t ticks = 1; ticks <= paddle.ticks_known(); ++ticks) {
        for (const game::Event& hit : world.step(ticks)) hits_.push_back({first_tick_ + static_cast<Tick>(ticks), hit});
        std::size_t flying = 0;
        for (auto& path : paths_) {
            path.push_back(is_still(path[0]) ? waiting_after(path[0], paddle, ticks) : world.ball(flying++));
        }
    }
}

std::optional<game::BallState> BallForecast::ball(std::int64_t id, double tick) const {
    const auto path = std::ranges::find(paths_, id, [](const auto& each) { return each[0].id; });
    if (path == paths_.end()) return std::nullopt;
    const double ticks = std::max(tick - static_cast<double>(first_tick_), 0.0);
    const auto whole = static_cast<std::size_t>(ticks);
    if (whole + 1 >= path->size()) return path->back();
    return ball_between((*path)[whole], (*path)[whole + 1], tick_s, ticks - std::floor(ticks));
}

bool rides(const game::BallState& ball, const game::PaddleState& paddle) {
    return is_still(ball) && overlaps(rect_of(paddle), {ball.x, ball.y}, ball.radius + touching_px);
}

}  // namespace carom::client
