#include "shared/physics/pile.hpp"

#include "shared/physics/sweep.hpp"

namespace carom::physics {
namespace {

// A contact sheds its load at this rate and regains it from its overlap at push_out_per_s. With the two equal, it is
// about half as stiff under a steady weight as under a quick blow, and the difference damps the swaying of a deep pile.
constexpr double shedding_per_s = 30;

// A spring pushes out no more overlap than its load accounts for, plus this share of the smaller radius. Any more was
// not made by pressing and would fling the balls, so it is eased apart instead.
constexpr double springy_radii = 0.3;
constexpr double eased_radii = 0.35;

// The mean overlap to aim for in a pile of up to 1,000 balls, as a share of the radius.
constexpr double wanted_overlap_radii = 0.007;
constexpr double min_substeps = 8;
constexpr double max_substeps = 32;

// A squeezed pile may swell back at this share of the settling speed.
constexpr double swelling_share = 0.1;

Float2 to_floats(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Vec2 to_doubles(Float2 v) { return {v.x, v.y}; }

std::size_t whole_vectors(std::size_t balls) { return (balls + max_lanes - 1) / max_lanes * max_lanes; }

// The index breaks ties, and taking it from the lower of two integers needs no branch.
std::size_t smaller_ball(std::span<const Body> bodies, BallPair pair) {
    const auto key = [&](std::size_t ball) {
        return (std::bit_cast<std::uint64_t>(bodies[ball].radius) & ~0xffffULL) | ball;
    };
    return std::min(key(first_of(pair)), key(second_of(pair))) & 0xffff;
}

// Stiffness grows with the square of the sub-steps, so they follow from the weight of the heap that all the balls would
// make. Beyond 1,000 balls the overlap may grow as the side of the heap does, which keeps the cost of a ball level.
int substeps_for(const Settings& settings, std::span<const Body> bodies) {
    const auto count = static_cast<double>(bodies.size());
    double radius = 0, mass = 0, inverse_mass = 0;
    for (const Body& body : bodies) {
        radius += body.radius / count;
        mass += 1 / (body.inverse_mass * count);
        inverse_mass += body.inverse_mass / count;
    }
    const double gravity = length(settings.gravity);
    const Vec2 down{std::abs(settings.gravity.x) / gravity, std::abs(settings.gravity.y) / gravity};
    const double area = count * 4 * radius * radius;
    const double depth_on_floor = area / (down.y * settings.width + down.x * settings.height);
    const double depth_in_corner = std::sqrt(2 * area * down.x * down.y);
    const double layers = std::max(depth_on_floor, depth_in_corner) / (2 * radius);
    // A light ball between heavy ones is a weak spring.
    const double weight = gravity * layers * mass * inverse_mass;
    const double overlap_px = radius * wanted_overlap_radii * std::sqrt(std::max(count / 1000, 1.0));
    return static_cast<int>(std::clamp(std::ceil(tick_s * std::sqrt(weight / overlap_px)), min_substeps, max_substeps));
}

}  // namespace

void Pile::make_room(std::size_t balls) {
    const std::size_t with_stand_in = whole_vectors(balls) + 1;
    contacts_.make_room(balls);
    memory_.make_room(with_stand_in);
    surface_of_rigid_.resize(ContactSet::rigid_per_ball * balls);
    for (auto* column : {&velocity_, &previous_velocity_, &velocity_sum_}) column->resize(with_stand_in);
    pushed_.resize(with_stand_in);
}

void Pile::forget_ball(std::size_t ball) { memory_.forget_ball(ball); }

void Pile::begin_step(const Stage& stage, std::span<const Body> bodies) {
    if (bodies.size() != substeps_chosen_for_) {
        substeps_chosen_for_ = bodies.size();
        substeps_ = substeps_for(stage.settings, bodies);
        overlap_per_load_ = shedding_per_s / push_out_per_s * tick_s / substeps_;
        settling_speed_ = length(stage.settings.gravity) * settling_fall_s;
        stand_in_ = static_cast<std::uint16_t>(whole_vectors(bodies.size()));
    }
    contacts_.clear(bodies.size());
}

// The accelerations are still those with which the last step ended.
bool Pile::is_soft(const Body& a, const Body& b) const {
    if (a.support == Support::pile && b.support == Support::pile) return true;
    if (a.support == Support::none && b.support == Support::none) return false;
    const Vec2 offset = a.position - b.position;
    if (-dot(a.velocity - b.velocity, offset) > settling_speed_ * length(offset)) return false;
    const bool pressed_together = dot(a.acceleration - b.acceleration, offset) < 0;
    return pressed_together || a.support == Support::pile || b.support == Support::pile;
}

[[gnu::always_inline]] inline bool Pile::take_contact(std::span<const Body> bodies, BallPair pair, Overlaps& overlaps) {
    const std::size_t small = smaller_ball(bodies, pair);
    const std::size_t large = first_of(pair) ^ second_of(pair) ^ small;
    const Body& a = bodies[small];
    const Body& b = bodies[large];
    const Vec2 offset = a.position - b.position;
    if (!is_soft(a, b) || dot(offset, offset) < touching_px * touching_px) return false;

    const float load = memory_.recall(small, static_cast<std::uint32_t>(large));
    const double reach = a.radius + b.radius;
    const double pressed_px = load * overlap_per_load_;
    const bool added = contacts_.add(
        {.a = static_cast<std::uint16_t>(small),
         .b = static_cast<std::uint16_t>(large),
         .offset = to_floats(offset),
         .reach_px = static_cast<float>(reach),
         .springy_px = static_cast<float>(pressed_px + springy_radii * a.radius),
         .share_a = static_cast<float>(a.inverse_mass) / static_cast<float>(a.inverse_mass + b.inverse_mass),
         .load = load});
    const double too_close = reach - pressed_px - eased_radii * a.radius;
    if (added && dot(offset, offset) < too_close * std::abs(too_close))
        overlaps.add(bodies, small, large, too_close - length(offset));
    return added;
}

std::size_t Pile::take_contacts(std::span<const Body> bodies, std::span<BallPair> pairs, Overlaps& overlaps) {
    // The pairs come in order of place and the balls are in order of age, so a large pile misses the cache.
    for (const BallPair pair : pairs) {
        __builtin_prefetch(&bodies[second_of(pair)].position);
        __builtin_prefetch(&bodies[second_of(pair)].support);
        memory_.prefetch(second_of(pair));
    }
    std::size_t left = 0;
    for (const BallPair pair : pairs) {
        if (!take_contact(bodies, pair, overlaps)) pairs[left++] = pair;
    }
    return left;
}

void Pile::add_surface_contacts(const Stage& stage, const Body& body, std::uint16_t ball) {
    const double reach =
        body.radius + (std::abs(body.velocity.x) + std::abs(body.velocity.y) + settling_speed_) * tick_s;
    const Rect box{body.position.x - reach, body.position.y - reach, 2 * reach, 2 * reach};
    if (stage.inside_walls(box) && !stage.solids.may_have_any_in(box)) return;

    const auto add = [&](std::size_t number, Vec2 normal, double distance) {
        if (distance > reach) return;
        // Aiming a hair short keeps the floats' rounding from setting off the sweep.
        constexpr double clearance_px = 1e-3;
        const auto approach = static_cast<float>((std::max(distance - body.radius, 0.0) - clearance_px) * ticks_per_s);
        const auto surface = static_cast<std::uint32_t>(LoadMemory::first_surface + number);
        const auto place =
            contacts_.add_rigid({ball, stand_in_, to_floats(normal), 1, approach, memory_.recall(ball, surface)});
        if (place) surface_of_rigid_[*place] = surface;
    };
    stage.solids.for_each_in(box, [&](std::size_t solid) {
        const Vec2 offset = body.position - nearest_point(stage.solids[solid].rect, body.position);
        if (offset != Vec2{}) add(all_sides.size() + solid, offset / length(offset), length(offset));
    });
    for (const Side side : all_sides) {
        if (stage.settings.wall(side).open) continue;
        add(static_cast<std::size_t>(side), inward_normal(side), stage.distance_to(side, body.position));
    }
}

void Pile::remember_loads(const ContactProblem& problem) {
    const auto remember = [&](const Contact& contact) {
        memory_.remember(contact.a, contact.b, contact.load);
        pushed_[contact.a] |= contact.load > 0;
        pushed_[contact.b] |= contact.load > 0;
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
    const double substep_s = tick_s / substeps_;
    ContactProblem problem{.velocity = velocity_.data(),
                           .previous_velocity = previous_velocity_.data(),
                           .velocity_sum = velocity_sum_.data(),
                           .balls = stand_in_,
                           .substeps = substeps_,
                           .gravity_per_substep = to_floats(stage.flight.gravity() * substep_s),
                           .kept_load = static_cast<float>(1 - shedding_per_s * substep_s)};
    if (!contacts_.empty()) {
        for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
            velocity_[ball] = to_floats(bodies[ball].velocity);
            if (contacts_.touches(ball)) add_surface_contacts(stage, bodies[ball], static_cast<std::uint16_t>(ball));
        }
        std::fill(&velocity_[bodies.size()], &velocity_[stand_in_] + 1, Float2{});
        contacts_.finish(stand_in_, problem);
        solve_contacts(problem);
    }
    memory_.clear(bodies.size());
    std::fill_n(pushed_.begin(), bodies.size(), 0);
    remember_loads(problem);
    set_courses(stage.flight.gravity(), bodies);
}

void Pile::set_courses(Vec2 gravity, std::span<Body> bodies) {
    const double per_substep = 1.0 / substeps_;
    double total_mass = 0, energy = 0, energy_on_hand = 0;
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        const Vec2 velocity = to_doubles(velocity_[ball]);
        // A ball may also have been pushed in an early sub-step only.
        const bool pushed =
            pushed_[ball] ||
            (contacts_.touches(ball) && length(velocity - body.velocity - gravity * tick_s) > 0.01 * settling_speed_);
        body.record.course_changes = pushed || body.support != Support::none;
        body.support = pushed ? Support::pile : Support::none;
        body.acceleration = pushed ? Vec2{} : gravity;
        if (!pushed) continue;

        const double mass = 1 / body.inverse_mass;
        const Vec2 mean_velocity = to_doubles(velocity_sum_[ball]) * per_substep;
        total_mass += mass;
        energy += mass * dot(velocity, velocity) / 2;
        energy_on_hand += mass * (dot(body.velocity, body.velocity) / 2 + dot(gravity, mean_velocity) * tick_s);
        body.velocity = mean_velocity;
    }
    // Real balls would store nothing, so what the springs give back is taken away: a deep pile would otherwise leap.
    const double swelling_speed = swelling_share * settling_speed_;
    const double allowed = std::max(energy_on_hand, total_mass * swelling_speed * swelling_speed / 2);
    kept_speed_ = energy > allowed ? std::sqrt(allowed / energy) : 1;
}

}  // namespace carom::physics
