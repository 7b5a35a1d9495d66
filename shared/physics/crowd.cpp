#include "shared/physics/crowd.hpp"

namespace carom::physics {
namespace {

// An overlap of less than this share of the smaller radius is left alone.
constexpr double ignored_overlap_radii = 1e-4;

}  // namespace

void Crowd::make_room(const Stage& stage, std::size_t balls) {
    if (balls <= room_) return;
    room_ = balls;
    grid_.make_room(balls);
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
    const bool piling = begin_step(scene);
    grid_.build(bodies.size());
    impacts_.begin_step(bodies.size());
    if (piling) pile_.begin_step(stage, bodies);

    sort_out_pairs(scene, piling);
    if (piling) pile_.solve(stage, bodies);
    predict_surfaces(scene);
    impacts_.run(scene, listener);

    if (piling) pile_.end_step(bodies);
    const Flight flight = stage.flight;
    for (Body& body : bodies) flight.end_step(body);
    overlaps_.ease_apart(stage, bodies);
}

bool Crowd::begin_step(const Scene& scene) {
    const Flight flight = scene.stage.flight;
    const PathCircles circles(scene.stage);
    bool any_supported = false;
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        Body& body = scene.bodies[ball];
        flight.begin_step(body);
        grid_.place(ball, circles.around(body));
        // A supported ball keeps its acceleration until the pile has seen what presses on it.
        if (body.support == Support::none) body.acceleration = flight.gravity();
        any_supported |= body.support != Support::none;
    }
    return any_supported;
}

// Each pair that may touch is a soft contact, or else a possible impact.
void Crowd::sort_out_pairs(const Scene& scene, bool piling) {
    for (std::span<BallPair> pairs; !(pairs = grid_.next_pairs()).empty();) {
        if (piling) pairs = pairs.first(pile_.take_contacts(scene.bodies, pairs, overlaps_));
        for (const BallPair pair : pairs) {
            const Body& a = scene.bodies[first_of(pair)];
            const Body& b = scene.bodies[second_of(pair)];
            const Vec2 offset = a.position - b.position;
            const double reach = a.radius + b.radius;
            const double overlapping = reach - ignored_overlap_radii * std::min(a.radius, b.radius);
            if (dot(offset, offset) < overlapping * overlapping) {
                overlaps_.add(scene.bodies, first_of(pair), second_of(pair), reach - length(offset));
            }
            impacts_.predict_pair(scene.bodies, first_of(pair), second_of(pair));
        }
    }
}

void Crowd::predict_surfaces(const Scene& scene) {
    const Stage& stage = scene.stage;
    const bool only_walls = stage.solids.size() == 0 && stage.movers.empty();
    const auto width = static_cast<float>(stage.settings.width);
    const auto height = static_cast<float>(stage.settings.height);
    for (std::size_t ball = 0; ball < scene.bodies.size(); ++ball) {
        const Circle path = grid_.placed(ball);
        const bool clear_of_walls =
            std::min(std::min(path.x, width - path.x), std::min(path.y, height - path.y)) > path.radius;
        if (only_walls && clear_of_walls && scene.bodies[ball].support == Support::none) continue;
        impacts_.predict_surface(scene, ball);
    }
}

}  // namespace carom::physics
