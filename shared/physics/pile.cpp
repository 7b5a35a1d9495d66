#include "shared/physics/pile.hpp"

namespace carom::physics {
namespace {

// A contact sheds its load at the first rate and regains it from its overlap at the second. The ratio sets the
// stiffness; what it lacks to the limit of stability, which is near 2, damps the swaying of a deep pile.
constexpr double shedding_per_s = 30;
constexpr double push_out_per_s = 30;

// A spring pushes out no more overlap than its load accounts for, plus this share of the smaller radius. Any more was
// not made by pressing, and would fling the balls.
constexpr double springy_radii = 0.02;
constexpr double eased_radii = 0.05;

constexpr int min_substeps = 4;
constexpr int max_substeps = 32;
constexpr double substep_factor = 1;

Float2 to_floats(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Vec2 to_doubles(Float2 v) { return {v.x, v.y}; }

std::size_t whole_vectors(std::size_t balls) { return (balls + max_lanes - 1) / max_lanes * max_lanes; }

}  // namespace

void Pile::make_room(std::size_t balls) {
    contacts_.make_room(balls);
    memory_.make_room(whole_vectors(balls) + 1);
    surface_of_rigid_.resize(4 * balls);
    for (auto* column : {&velocity_, &previous_velocity_, &velocity_sum_}) column->resize(whole_vectors(balls) + 1);
    loaded_.resize(whole_vectors(balls) + 1);
}

void Pile::forget_ball(std::size_t ball) { memory_.forget_ball(ball); }

// Stiffness grows with the square of the sub-steps. They are chosen for the pile that all the balls would make.
void Pile::choose_substeps(const Stage& stage, std::span<const Body> bodies) {
    const auto count = static_cast<double>(bodies.size());
    double radii = 0, area = 0, mass = 0, inverse_mass = 0;
    for (const Body& body : bodies) {
        radii += body.radius;
        mass += 1 / body.inverse_mass;
        inverse_mass += body.inverse_mass;
    }
    const double radius = radii / count;
    area = count * 4 * radius * radius;
    const double gravity = length(stage.settings.gravity);
    const Vec2 down = stage.settings.gravity / gravity;
    const double breadth = std::abs(down.y) * stage.settings.width + std::abs(down.x) * stage.settings.height;
    const double depth = std::max(area / breadth, std::sqrt(2 * area * std::abs(down.x * down.y)));
    const double unevenness = mass * inverse_mass / (count * count);
    const double weight_per_contact = gravity * unevenness * depth / (2 * radius);
    const double allowed_px = radius * 0.007 * std::sqrt(std::max(count / 1000, 1.0));
    const double wanted = substep_factor * tick_s * std::sqrt(weight_per_contact / allowed_px);
    substeps_ = static_cast<int>(std::clamp<double>(std::ceil(wanted), min_substeps, max_substeps));
    substeps_chosen_for_ = bodies.size();
    settling_speed_ = gravity * settling_fall_s;
}

void Pile::begin_step(const Stage& stage, std::span<const Body> bodies) {
    if (bodies.size() != substeps_chosen_for_) choose_substeps(stage, bodies);
    contacts_.clear(bodies.size());
    rigid_count_ = 0;
    stand_in_ = static_cast<std::uint16_t>(whole_vectors(bodies.size()));
}

// The accelerations are still those with which the last step ended.
bool Pile::is_soft(const Body& a, const Body& b, Vec2 normal) const {
    if (a.support == Support::none && b.support == Support::none) return false;
    if (-dot(a.velocity - b.velocity, normal) > settling_speed_) return false;
    const bool pressed_together = dot(a.acceleration - b.acceleration, normal) < 0;
    return pressed_together || a.support == Support::pile || b.support == Support::pile;
}

std::size_t Pile::take_contacts(std::span<const Body> bodies, std::span<BallPair> pairs, Overlaps& overlaps) {
    const double overlap_per_load = shedding_per_s * tick_s / substeps_ / push_out_per_s;
    std::size_t left = 0;
    for (const BallPair pair : pairs) {
        const std::size_t first = first_of(pair), second = second_of(pair);
        const bool first_is_smaller = (bodies[first].radius < bodies[second].radius) |
                                      ((bodies[first].radius == bodies[second].radius) & (first < second));
        const std::size_t small = first_is_smaller ? first : second;
        const std::size_t large = first ^ second ^ small;
        const Body& a = bodies[small];
        const Body& b = bodies[large];
        const Vec2 offset = a.position - b.position;
        const double distance = length(offset);
        const Vec2 normal = offset * (1 / distance);
        const bool within_pile = a.support == Support::pile && b.support == Support::pile;
        if (distance < 1e-9 || !(within_pile || is_soft(a, b, normal))) {
            pairs[left++] = pair;
            continue;
        }
        const float load = memory_.recall(small, static_cast<std::uint32_t>(large));
        const double gap = distance - a.radius - b.radius;
        const double springy_px = load * overlap_per_load + springy_radii * a.radius;
        const double allowed_approach = std::max(gap * ticks_per_s, std::max(gap, -springy_px) * push_out_per_s);
        const Contact contact{static_cast<std::uint16_t>(small),
                              static_cast<std::uint16_t>(large),
                              to_floats(normal),
                              static_cast<float>(a.inverse_mass / (a.inverse_mass + b.inverse_mass)),
                              static_cast<float>(allowed_approach),
                              load};
        if (!contacts_.add(contact)) {
            pairs[left++] = pair;
        } else if (-gap > springy_px + eased_radii * a.radius) {
            overlaps.add(bodies, small, large, -gap - springy_px);
        }
    }
    return left;
}

void Pile::add_surface_contacts(const Stage& stage, const Body& body, std::uint16_t ball) {
    const double reach =
        body.radius + (std::abs(body.velocity.x) + std::abs(body.velocity.y) + settling_speed_) * tick_s;
    const auto add = [&](std::size_t number, Vec2 normal, double distance) {
        if (distance > reach || rigid_count_ == surface_of_rigid_.size()) return;
        const auto surface = static_cast<std::uint32_t>(LoadMemory::first_surface + number);
        surface_of_rigid_[rigid_count_++] = surface;
        // Aiming a hair short keeps the floats' rounding from setting off the sweep.
        constexpr double clearance_px = 1e-3;
        const double gap = std::max(distance - body.radius, 0.0) - clearance_px;
        contacts_.add_rigid({ball, stand_in_, to_floats(normal), 1, static_cast<float>(gap * ticks_per_s),
                             memory_.recall(ball, surface)});
    };
    const Rect box{body.position.x - reach, body.position.y - reach, 2 * reach, 2 * reach};
    stage.solids.for_each_in(box, [&](std::size_t solid) {
        const Vec2 offset = body.position - nearest_point(stage.solids[solid].rect, body.position);
        if (offset != Vec2{}) add(all_sides.size() + solid, offset / length(offset), length(offset));
    });
    if (stage.inside_walls(box)) return;
    for (const Side side : all_sides) {
        if (stage.settings.wall(side).open) continue;
        add(static_cast<std::size_t>(side), inward_normal(side), stage.distance_to(side, body.position));
    }
}

void Pile::remember_loads(const ContactProblem& problem) {
    const auto remember = [&](const Contact& contact) {
        memory_.remember(contact.a, contact.b, contact.load);
        loaded_[contact.a] |= contact.load > 0;
        loaded_[contact.b] |= contact.load > 0;
    };
    for (std::size_t at = 0; at < problem.rigid.size(); ++at) {
        memory_.remember(problem.rigid[at].a, surface_of_rigid_[at], problem.rigid[at].load);
    }
    for (const ContactBatch& batch : problem.batches) {
        for (std::size_t lane = 0; lane < max_lanes; ++lane) remember(batch.get(lane));
    }
    std::ranges::for_each(problem.unbatched, remember);
}

void Pile::solve(const Stage& stage, std::span<Body> bodies) {
    const Vec2 gravity = stage.flight.gravity();
    const double substep_s = tick_s / substeps_;
    ContactProblem problem{.velocity = velocity_.data(),
                           .previous_velocity = previous_velocity_.data(),
                           .velocity_sum = velocity_sum_.data(),
                           .balls = stand_in_,
                           .substeps = substeps_,
                           .gravity_per_substep = to_floats(gravity * substep_s),
                           .kept_load = static_cast<float>(1 - shedding_per_s * substep_s)};
    if (!contacts_.empty()) {
        for (std::uint16_t ball = 0; ball < bodies.size(); ++ball) {
            velocity_[ball] = to_floats(bodies[ball].velocity);
            if (contacts_.touches(ball)) add_surface_contacts(stage, bodies[ball], ball);
        }
        std::fill(&velocity_[bodies.size()], &velocity_[stand_in_] + 1, Float2{});
        contacts_.finish(stand_in_, problem);
        solve_contacts(problem);
    }
    memory_.clear(bodies.size());
    std::fill_n(loaded_.begin(), bodies.size(), 0);
    remember_loads(problem);

    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        const Vec2 free_velocity = body.velocity + gravity * tick_s;
        const bool pushed =
            loaded_[ball] ||
            (contacts_.touches(ball) && length(to_doubles(velocity_[ball]) - free_velocity) > 0.01 * settling_speed_);
        body.record.course_changes = pushed || body.support != Support::none;
        body.support = pushed ? Support::pile : Support::none;
        body.acceleration = pushed ? Vec2{} : gravity;
        if (pushed) body.velocity = to_doubles(velocity_sum_[ball]) * (1.0 / substeps_);
    }
}

void Pile::end_step(std::span<Body> bodies) const {
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        if (body.support != Support::pile || body.record.course_changes != 1) continue;
        body.advance_to(tick_s);
        body.velocity = to_doubles(velocity_[ball]);
    }
}

}  // namespace carom::physics
