#include "shared/physics/crowd.hpp"

namespace carom::physics {
namespace {

// An overlap of less than this share of the smaller radius is left alone.
constexpr double ignored_overlap_radii = 1e-4;

// Where most balls pass many others in a step, the circles around whole paths would nearly all overlap. The step is
// then cut into slices in which a ball moves about the distance between neighbours.
int slices_for(const Settings& settings, std::size_t balls, double mean_speed) {
    constexpr double slices_per_spacing = 1.5;
    constexpr double max_slices = 16;
    const double spacing = std::sqrt(settings.width * settings.height / static_cast<double>(balls));
    return static_cast<int>(std::min(1 + slices_per_spacing * mean_speed * tick_s / spacing, max_slices));
}

}  // namespace

void Crowd::make_room(const Stage& stage, std::size_t balls) {
    if (balls <= room_) return;
    room_ = balls;
    grid_.make_room(stage.settings, balls);
    impacts_.make_room(balls);
    overlaps_.make_room(balls);
    if (stage.settings.gravity != Vec2{}) pile_.make_room(balls);
}

void Crowd::forget_ball(std::size_t ball) {
    pile_.forget_ball(ball);
    overlaps_.forget_ball(ball);
}

void Crowd::step(Stage& stage, std::span<Body> bodies, ImpactListener* listener) {
    const Scene scene{stage, bodies, grid_};
    const auto [piling, mean_speed] = begin_step(scene);
    const int slices = piling ? 1 : slices_for(stage.settings, bodies.size(), mean_speed);
    impacts_.begin_step(bodies.size(), slices);
    if (piling) pile_.begin_step(stage, bodies);

    for (int slice = 0; slice < slices; ++slice) {
        const double end_s = slice + 1 == slices ? tick_s : tick_s * (slice + 1) / slices;
        if (slices > 1) place_for_slice(scene, tick_s * slice / slices, end_s);
        grid_.build(bodies.size());
        impacts_.begin_slice(end_s);
        sort_out_pairs(scene, piling, slice == 0);
        if (piling) pile_.solve(stage, bodies, overlaps_);
        predict_surfaces(scene, piling);
        impacts_.run(scene, listener);
    }

    end_step(scene, piling);
    overlaps_.ease_apart(stage, bodies);
}

Crowd::Outlook Crowd::begin_step(const Scene& scene) {
    const Flight flight = scene.stage.flight;
    bool any_supported = false;
    double speeds = 0;
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        Body& body = scene.bodies[ball];
        flight.begin_step(body);
        grid_.place(ball, body, tick_s);
        speeds += std::abs(body.velocity.x) + std::abs(body.velocity.y);
        // A supported ball keeps its acceleration until the pile has seen what presses on it.
        if (body.support == Support::none) body.acceleration = flight.gravity();
        any_supported |= body.support != Support::none;
    }
    return {any_supported, speeds / static_cast<double>(scene.bodies.size())};
}

void Crowd::place_for_slice(const Scene& scene, double start_s, double end_s) {
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        Body& body = scene.bodies[ball];
        body.advance_to(greater(start_s, body.time_s));
        grid_.place(ball, body, end_s - body.time_s);
    }
}

void Crowd::end_step(const Scene& scene, bool piling) {
    const Flight flight = scene.stage.flight;
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        if (piling) pile_.end_step(ball, scene.bodies[ball]);
        flight.end_step(scene.bodies[ball]);
    }
}

// Each pair that may touch is a soft contact, or else a possible impact.
void Crowd::sort_out_pairs(const Scene& scene, bool piling, bool easing) {
    for (std::span<BallPair> pairs; !(pairs = grid_.next_pairs()).empty();) {
        if (piling) pairs = pairs.first(pile_.take_contacts(scene.bodies, pairs));
        for (const BallPair pair : pairs) {
            const Body& a = scene.bodies[first_of(pair)];
            const Body& b = scene.bodies[second_of(pair)];
            const Vec2 offset = a.position - b.position;
            const double reach = a.radius + b.radius;
            const double overlapping = reach - ignored_overlap_radii * std::min(a.radius, b.radius);
            if (dot(offset, offset) < overlapping * overlapping && easing) {
                overlaps_.add(scene.bodies, first_of(pair), second_of(pair), reach - length(offset));
            }
            impacts_.predict_pair(scene.bodies, first_of(pair), second_of(pair));
        }
    }
}

void Crowd::predict_surfaces(const Scene& scene, bool piling) {
    const Stage& stage = scene.stage;
    const bool only_walls = stage.solids.size() == 0 && stage.movers.empty();
    if (only_walls && !piling) {
        for (const std::size_t ball : grid_.balls_near_walls(stage.settings)) impacts_.predict_surface(scene, ball);
        return;
    }
    // A pile may have sent a ball out of its circle.
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        if (may_meet_surface(stage, scene.bodies[ball])) impacts_.predict_surface(scene, ball);
    }
}

}  // namespace carom::physics
