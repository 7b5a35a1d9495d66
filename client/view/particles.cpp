#include "client/view/particles.hpp"

#include <cmath>
#include <numbers>

#include "client/core/snapshot_queries.hpp"
#include "client/view/fanfare.hpp"

namespace carom::view {
namespace {

using game::EventKind;

constexpr double jolt_s = 0.3;
constexpr double slowing_per_s = 4;
constexpr double fall_per_s2 = 0.9;  // Of a flake, as a share of the field's extent.
constexpr double struck_s = 0.2;
constexpr double wake_s = 0.16;
constexpr std::size_t max_wakes = 12;

// Speeds and sizes are shares of the field's extent.
struct Burst {
    int count = 0;
    double speed = 0, radius = 0, life_s = 0;
    double wave_radius = 0;
};

Burst burst_of(EventKind kind) {
    switch (kind) {
        case EventKind::returned:
            return {14, 1.1, 0.006, 0.4, 0.08};
        case EventKind::kick:
            return {10, 0.8, 0.005, 0.3, 0.09};
        case EventKind::bounce:
            return {4, 0.4, 0.004, 0.25};
        case EventKind::brick_hit:
            return {6, 0.4, 0.006, 0.3};
        case EventKind::brick:
            return {12, 0.7, 0.018, 0.8};
        case EventKind::bonus:
            return {18, 0.7, 0.011, 0.6, 0.12};
        case EventKind::goal:
            return {80, 2.6, 0.011, 0.9, 0.7};
        case EventKind::life_lost:
            return {50, 1.4, 0.012, 0.9, 0.3};
        default:
            return {};
    }
}

Rgba spark_color(const Situation& situation, const game::Event& event) {
    if (event.kind == EventKind::life_lost) return colors::danger;
    if (event.color) return {*event.color};
    if (event.kind == EventKind::bonus) {
        if (const arena::Bonus* bonus = client::item_at(situation.arena.bonuses, event.id.value_or(-1)))
            return {bonus->color};
    }
    if (event.team) return situation.team_color(*event.team);
    return event.seat ? situation.seat_color(*event.seat) : Rgba{situation.arena.look.text};
}

}  // namespace

void Particles::advance(const Situation& situation, double elapsed_s) {
    now_s_ += elapsed_s;
    jolt_left_s_ = std::max(0.0, jolt_left_s_ - elapsed_s);
    const double slowing = std::exp(-slowing_per_s * elapsed_s);
    for (Spark& spark : sparks_) {
        spark.position += spark.velocity * ((1 - slowing) / slowing_per_s);
        spark.velocity = spark.velocity * slowing;
        if (spark.form == Form::flake) spark.velocity.y += fall_per_s2 * situation.extent() * elapsed_s;
        spark.age_s += elapsed_s;
    }
    std::erase_if(sparks_, [](const Spark& spark) { return spark.age_s >= spark.life_s; });
    std::erase_if(struck_at_s_, [&](const auto& struck) { return now_s_ - struck.second >= struck_s; });
    for (const game::Event& event : situation.state.events) react(situation, event);
    follow_balls(situation);
}

void Particles::react(const Situation& situation, const game::Event& event) {
    const double extent = situation.extent();
    if (const auto color = event.kind == EventKind::finish ? winners_color(situation) : std::nullopt) {
        for (const Rgba each : {*color, colors::accent, *color, colors::light, *color, colors::danger, colors::good}) {
            const Vec2 origin{between(0.1, 0.9) * situation.arena.width, between(0, 0.5) * situation.arena.height};
            scatter({Form::flake, origin, {}, 0.018 * extent, 4, each}, 40, 1.8 * extent);
        }
    }
    if (event.kind == EventKind::goal || event.kind == EventKind::life_lost) jolt_left_s_ = jolt_s;
    const bool is_hit = event.kind == EventKind::returned || event.kind == EventKind::kick;
    if (is_hit && event.seat) struck_at_s_[*event.seat] = now_s_;
    // A disc that dribbles touches the ball all the time.
    if (event.kind == EventKind::returned && situation.kind.control == game::Control::disc) return;

    const Burst burst = burst_of(event.kind);
    const Vec2 origin = client::position_of(event);
    const Rgba color = spark_color(situation, event);
    if (burst.wave_radius > 0) add({Form::wave, origin, {}, burst.wave_radius * extent, burst.life_s / 2, color});
    if (is_hit) add({Form::flash, origin, {}, 2 * burst.wave_radius * extent, burst.life_s / 2, color});
    const Form form = event.kind == EventKind::brick ? Form::flake : Form::streak;
    scatter({form, origin, {}, burst.radius * extent, burst.life_s, color}, burst.count, burst.speed * extent);
}

void Particles::scatter(Spark most, int count, double speed) {
    for (int made = 0; made < count; ++made) {
        const double angle = between(0, 2 * std::numbers::pi);
        Spark spark = most;
        spark.velocity = Vec2{std::cos(angle), std::sin(angle)} * (speed * between(0.2, 1));
        spark.radius *= between(0.4, 1);
        spark.life_s *= between(0.4, 1);
        add(spark);
    }
}

void Particles::add(Spark spark) {
    if (sparks_.size() < max_sparks) sparks_.push_back(spark);
}

// A faint wake behind each ball of a game makes a fast one easier to follow.
void Particles::follow_balls(const Situation& situation) {
    const game::Snapshot& state = situation.state;
    std::vector<Wake> before = std::exchange(wakes_, {});
    if (situation.kind.control == game::Control::none || state.phase != game::Phase::playing) return;
    if (state.balls.size() > max_wakes) return;
    for (const game::BallState& ball : state.balls) {
        if (!is_visible(situation.arena, ball)) continue;
        const auto known = std::ranges::find(before, ball.id, [](const Wake& wake) { return wake.ball.id; });
        Wake& wake = wakes_.emplace_back(known != before.end() ? std::move(*known) : Wake{});
        wake.ball = ball;
        // A point that the ball cannot have come from is from before a serve or a seek.
        const Vec2 position = client::position_of(ball);
        const double reach = 2 * length(client::velocity_of(ball)) * wake_s;
        std::erase_if(wake.path, [&](const Wake::Mark& mark) {
            return now_s_ - mark.at_s >= wake_s || mark.position == position ||
                   length(mark.position - position) > reach;
        });
        wake.path.push_back({position, now_s_});
    }
}

void Particles::draw_wakes(DrawList& list) const {
    for (const auto& [ball, path] : wakes_) {
        const auto strength = [&](const Wake::Mark& mark) { return 1 - (now_s_ - mark.at_s) / wake_s; };
        for (std::size_t index = 1; index < path.size(); ++index) {
            const Wake::Mark &from = path[index - 1], &to = path[index];
            const Vec2 step = to.position - from.position;
            const Vec2 side = left_of(step) * (ball.radius / length(step));
            const Vec2 tail = side * strength(from), head = side * strength(to);
            list.quad({from.position - tail, to.position - head, to.position + head, from.position + tail},
                      faded({ball.color}, 0.35 * strength(to)));
        }
    }
}

void Particles::draw_struck(DrawList& list, const Situation& situation) const {
    for (const auto& [seat, at_s] : struck_at_s_) {
        const double strength = 1 - (now_s_ - at_s) / struck_s;
        const Rgba light = faded(colors::white, 0.8 * strength);
        if (const game::DiscState* disc = client::find_disc(situation.state, seat)) {
            list.ring(client::position_of(*disc), disc->radius, disc->radius * strength / 4, light);
        }
        const game::PaddleState* paddle = client::find_paddle(situation.state, seat);
        if (paddle == nullptr || paddle->hidden) continue;
        const double thickness = std::min(paddle->width, paddle->height);
        list.box(grown(client::rect_of(*paddle), thickness * strength / 3), light, thickness / 2);
    }
}

void Particles::draw_sparks(DrawList& list) const {
    for (const auto& [form, place, velocity, radius, life_s, color, age_s] : sparks_) {
        const double strength = 1 - age_s / life_s;
        if (form == Form::wave) {
            list.ring(place, radius * (1 - strength * strength), radius * strength / 8, faded(color, 0.7 * strength));
        } else if (form == Form::flash) {
            list.glow(physics::box_around(place, radius), faded(lightened(color, 0.4F), strength));
        } else if (form == Form::flake) {
            // Its life, which is random, sets the angle that it starts at.
            const double angle = 100 * life_s + 5 * age_s;
            const Vec2 along = Vec2{std::cos(angle), std::sin(angle)} * radius;
            const Vec2 across = left_of(along) * (0.7 * std::sin(1.7 * angle));
            list.quad({place + along, place + across, place - along, place - across}, faded(color, 4 * strength));
        } else {
            list.line(place, place - velocity * std::min(age_s + 0.005, 0.05), radius * (0.4 + strength),
                      faded(color, 2 * strength));
        }
    }
}

Vec2 Particles::jolt() const {
    return Vec2{std::sin(jolt_left_s_ * 70), std::sin(jolt_left_s_ * 53)} * (jolt_left_s_ / jolt_s);
}

// The standard library's distributions differ between its makers.
double Particles::between(double least, double most) {
    return std::lerp(least, most, static_cast<double>(random_()) / std::minstd_rand::max());
}

}  // namespace carom::view
