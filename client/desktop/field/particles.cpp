#include "client/desktop/field/particles.hpp"

#include <numbers>

#include "client/desktop/field/field_painter.hpp"

namespace carom::desktop {
namespace {

using client::EventKind;

constexpr float jolt_s = 0.3F;
constexpr float slowing_per_s = 4;

// Speeds and sizes are shares of the field's shorter side, so that sparks look the same in any arena.
struct Burst {
    int count = 0;
    float speed = 0, radius = 0, life_s = 0;
};

Burst burst_of(EventKind kind) {
    switch (kind) {
        case EventKind::paddle_hit:
            return {12, 0.6F, 0.007F, 0.4F};
        case EventKind::brick_hit:
            return {6, 0.4F, 0.006F, 0.3F};
        case EventKind::brick_broken:
        case EventKind::bonus_caught:
            return {20, 0.7F, 0.011F, 0.6F};
        case EventKind::goal:
        case EventKind::life_lost:
            return {70, 1.8F, 0.012F, 0.9F};
        default:
            return {};
    }
}

Rgba color_of(const client::Event& event, const arena::Arena& arena) {
    if (event.kind == EventKind::life_lost) return palette::danger;
    return event.seat && event.kind != EventKind::brick_broken && event.kind != EventKind::brick_hit
               ? seat_color(arena, *event.seat)
               : Rgba{event.color};
}

}  // namespace

void Particles::add(const client::Event& event, const arena::Arena& arena) {
    if (event.kind == EventKind::goal || event.kind == EventKind::life_lost) jolt_left_s_ = jolt_s;

    const Burst burst = burst_of(event.kind);
    const auto extent = static_cast<float>(std::min(arena.width, arena.height));
    const Point origin{static_cast<float>(event.x), static_cast<float>(event.y)};
    std::uniform_real_distribution<float> share{0.3F, 1};
    std::uniform_real_distribution<float> turn{0, 2 * std::numbers::pi_v<float>};
    for (int made = 0; made < burst.count && sparks_.size() < max_sparks; ++made) {
        const float angle = turn(random_);
        const Point velocity = Point{std::cos(angle), std::sin(angle)} * (burst.speed * extent * share(random_));
        const float life_s = burst.life_s * share(random_);
        sparks_.push_back(
            {origin, velocity, burst.radius * extent * share(random_), life_s, life_s, color_of(event, arena)});
    }
}

void Particles::advance(float elapsed_s) {
    jolt_left_s_ = std::max(0.0F, jolt_left_s_ - elapsed_s);
    const float slowing = std::exp(-slowing_per_s * elapsed_s);
    for (Spark& spark : sparks_) {
        spark.position += spark.velocity * ((1 - slowing) / slowing_per_s);
        spark.velocity *= slowing;
        spark.left_s -= elapsed_s;
    }
    std::erase_if(sparks_, [](const Spark& spark) { return spark.left_s <= 0; });
}

void Particles::paint(ShapeBatch& shapes, const Viewport& viewport) const {
    for (const Spark& spark : sparks_) {
        const float strength = spark.left_s / spark.life_s;
        shapes.disc(viewport.point(spark.position.x, spark.position.y),
                    viewport.length(spark.radius * (0.4F + 0.6F * strength)), faded(spark.color, 2 * strength));
    }
}

Point Particles::jolt() const {
    return Point{std::sin(jolt_left_s_ * 70), std::sin(jolt_left_s_ * 53)} * (jolt_left_s_ / jolt_s);
}

}  // namespace carom::desktop
