#include "shared/physics/crowd.hpp"

namespace carom::physics {
namespace {

// An overlap of less than this share of the smaller radius is left alone.
constexpr double ignored_overlap_radii = 1e-4;

// Fewer balls fit a core's own cache in any order.
constexpr std::size_t min_balls_regrouped = 4096;
constexpr std::uint64_t steps_between_regroupings = 64;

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
    new_places_.resize(balls);
    grid_.make_room(stage.settings, balls);
    impacts_.make_room(stage, balls);
    overlaps_.make_room(balls);
    if (stage.settings.gravity != Vec2{}) pile_.make_room(balls);
}

void Crowd::forget_ball(std::size_t ball) {
    for (std::uint32_t other = 0; other < room_; ++other) new_places_[other] = other - (other > ball);
    new_places_[ball] = no_ball;
    pile_.renumber(new_places_);
    overlaps_.forget_ball(ball);
}

void Crowd::step(Stage& stage, std::span<Body> bodies, ImpactListener* listener) {
    const Scene scene{stage, bodies, grid_};
    const double mean_speed = begin_step(scene);
    const int slices = piling_ ? 1 : slices_for(stage.settings, bodies.size(), mean_speed);
    impacts_.begin_step(bodies.size(), slices);
    if (piling_) pile_.begin_step(stage, bodies);

    for (int slice = 0; slice < slices; ++slice) {
        const double end_s = slice + 1 == slices ? tick_s : tick_s * (slice + 1) / slices;
        if (slices > 1) place_for_slice(scene, tick_s * slice / slices, end_s);
        grid_.build(bodies.size());
        impacts_.begin_slice(end_s);
        sort_out_pairs(scene, slice == 0);
        if (piling_) pile_.solve(stage, bodies, overlaps_);
        predict_surfaces(scene);
        impacts_.run(scene, listener);
    }

    end_step(scene);
    overlaps_.ease_apart(stage, bodies);
}

bool Crowd::regroup(const Stage& stage, std::span<Body> bodies) {
    if (bodies.size() < min_balls_regrouped || stage.step_number % steps_between_regroupings != 1) return false;
    for (std::uint32_t place = 0; const std::uint32_t ball : grid_.balls_by_cell()) new_places_[ball] = place++;
    pile_.renumber(new_places_);
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        for (std::size_t place; (place = new_places_[ball]) != ball;) {
            std::swap(bodies[ball], bodies[place]);
            overlaps_.swap_balls(ball, place);
            std::swap(new_places_[ball], new_places_[place]);
        }
    }
    return true;
}

double Crowd::begin_step(const Scene& scene) {
    const Flight flight = scene.stage.flight;
    const std::span<Body> bodies = scene.bodies;
    const bool has_forces = flight.has_forces();
    Packed speeds{};
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        body.record = {};
        if (has_forces) flight.begin_step(body);
        const Packed velocity = packed(body.velocity);
        speeds += velocity > -velocity ? velocity : -velocity;
        grid_.place(ball, body, tick_s);
    }
    return (speeds[0] + speeds[1]) / static_cast<double>(bodies.size());
}

void Crowd::place_for_slice(const Scene& scene, double start_s, double end_s) {
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        Body& body = scene.bodies[ball];
        body.advance_to(greater(start_s, body.time_s));
        grid_.place(ball, body, end_s - body.time_s);
    }
}

void Crowd::end_step(const Scene& scene) {
    const Flight flight = scene.stage.flight;
    const std::span<Body> bodies = scene.bodies;
    bool any_supported = false;
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        if (body.support != Support::none) {
            any_supported = true;
            pile_.end_step(ball, body);
        }
        flight.end_step(body);
    }
    piling_ = any_supported;
}

// Each pair that may touch is a soft contact, or else a possible impact.
void Crowd::sort_out_pairs(const Scene& scene, bool easing) {
    for (std::span<BallPair> pairs; !(pairs = grid_.next_pairs()).empty();) {
        if (piling_) pairs = pairs.first(pile_.take_contacts(scene.bodies, pairs));
        for (const BallPair pair : impacts_.keep_close(scene.bodies, pairs)) {
            const Body& a = scene.bodies[first_of(pair)];
            const Body& b = scene.bodies[second_of(pair)];
            const Vec2 offset = a.position - b.position;
            const double reach = a.radius + b.radius;
            const double overlapping = reach - ignored_overlap_radii * std::min(a.radius, b.radius);
            if (dot(offset, offset) < overlapping * overlapping && easing) {
                overlaps_.add(scene.bodies, first_of(pair), second_of(pair), reach - length(offset));
            }
            impacts_.predict_pair(scene, pair);
        }
    }
}

void Crowd::predict_surfaces(const Scene& scene) {
    const Stage& stage = scene.stage;
    const bool only_walls = stage.solids.size() == 0 && stage.movers.empty();
    if (only_walls && !piling_) {
        for (const std::size_t ball : grid_.balls_near_walls(stage.settings)) impacts_.predict_surface(scene, ball);
        return;
    }
    // A pile may have sent a ball out of its circle.
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        if (may_meet_surface(stage, scene.bodies[ball])) impacts_.predict_surface(scene, ball);
    }
}

}  // namespace carom::physics
