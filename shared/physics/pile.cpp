#include "shared/physics/pile.hpp"

#include "shared/physics/contact_geometry.hpp"
#include "shared/physics/contact_solver.hpp"

namespace carom::physics {
namespace {

// A contact sheds its load at this rate and regains it from its overlap at push_out_per_s. With the two equal, it is
// about half as stiff under a steady weight as under a quick blow, and the difference damps the swaying of a deep pile.
constexpr double shedding_per_s = 30;

// The mean overlap to aim for in a pile of up to 1,000 balls, as a share of the radius.
constexpr double wanted_overlap_radii = 0.007;
constexpr double min_substeps = 8;
constexpr double max_substeps = 32;

// A squeezed pile may swell back at this share of the settling speed.
constexpr double swelling_share = 0.1;

std::size_t whole_vectors(std::size_t balls) { return (balls + max_lanes - 1) / max_lanes * max_lanes; }

// Measuring, warming and dropping the contacts cost about as much as this many sub-steps.
constexpr std::int64_t other_passes = 8;

std::int64_t work_of_pass(const ContactLists& lists) {
    std::int64_t batches = 0;
    for (const std::span<ContactBatch> colour : lists.coloured) batches += std::ssize(colour);
    const auto singles = static_cast<std::int64_t>(lists.uncoloured.size() * max_lanes + lists.rigid.size());
    return batches * work_of::batch_of_contacts + singles * work_of::single_contact;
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

std::int64_t Pile::most_work(std::size_t room) {
    const auto batches = static_cast<std::int64_t>(colour_count * (room / 2 / max_lanes + 1));
    const auto singles = static_cast<std::int64_t>((uncoloured_per_ball + rigid_per_ball) * room + max_lanes);
    const std::int64_t pass = batches * work_of::batch_of_contacts + singles * work_of::single_contact;
    return static_cast<std::int64_t>(room) * 2 * work_of::ball + (static_cast<int>(max_substeps) + other_passes) * pass;
}

void Pile::make_room(std::size_t balls) {
    stand_in_ = static_cast<std::uint16_t>(whole_vectors(balls));
    contacts_.make_room(balls);
    for (auto* column : {&velocity_, &previous_velocity_, &velocity_sum_}) column->resize(stand_in_ + 1U);
    compact_.resize(stand_in_ + 1U);
    flung_.resize(balls);
}

void Pile::begin_step(const Field& field, std::span<const Body> bodies) {
    if (bodies.size() != substeps_chosen_for_) {
        substeps_chosen_for_ = bodies.size();
        substeps_ = substeps_for(field.settings, bodies);
        settling_speed_ = length(field.settings.gravity) * settling_fall_s;
    }
    std::fill(&velocity_[bodies.size()], &velocity_[whole_vectors(bodies.size())], Float2{});
}

// The accelerations are still those with which the last step ended.
bool Pile::is_soft(const Body& a, const Body& b) const {
    if (a.support == Support::pile && b.support == Support::pile) return true;
    if (a.support == Support::none && b.support == Support::none) return false;
    if (a.has_own_gravity || b.has_own_gravity) return false;
    const Vec2 offset = a.position - b.position;
    if (-dot(a.velocity - b.velocity, offset) > settling_speed_ * length(offset)) return false;
    const bool pressed_together = dot(a.acceleration - b.acceleration, offset) < 0;
    return pressed_together || a.support == Support::pile || b.support == Support::pile;
}

std::span<BallPair> Pile::take_contacts(std::span<const Body> bodies, std::span<BallPair> pairs) {
    std::size_t left = 0;
    for (const BallPair pair : pairs) {
        const bool soft = is_soft(bodies[first_of(pair)], bodies[second_of(pair)]);
        if (!soft || !contacts_.add(pair, compact_)) pairs[left++] = pair;
    }
    return pairs.first(left);
}

void Pile::add_surface_contacts(Field& field, const Body& body, std::uint16_t ball) {
    const double reach = body.radius + (std::abs(body.velocity.x) + std::abs(body.velocity.y)) * tick_s + stray_px();
    const auto add = [&](std::size_t surface, Vec2 normal, double distance) {
        if (distance > reach) return;
        // Aiming a hair short keeps the floats' rounding from setting off the sweep.
        constexpr double clearance_px = 1e-3;
        const auto approach = static_cast<float>((std::max(distance - body.radius, 0.0) - clearance_px) * ticks_per_s);
        contacts_.add_rigid({ball, to_floats(packed(normal)), approach}, surface);
    };
    const auto add_solid = [&](std::size_t solid) {
        field.work.surfaces.spent += work_of::sweep;
        const Vec2 offset = body.position - nearest_point(field.solids[solid].rect, body.position);
        if (offset != Vec2{})
            add(all_sides.size() + field.shapes.size() + solid, offset / length(offset), length(offset));
    };
    const auto add_shape = [&](std::size_t place) {
        field.work.surfaces.spent += work_of::shape;
        const Shape& shape = field.shapes[place].shape;
        if (field.shapes[place].is_sensor || (shape.one_way && shape.height_of(body.position) < 0)) return;
        const Nearest nearest = shape.nearest_to(body.position);
        add(all_sides.size() + place, nearest.normal, nearest.distance - shape.margin);
    };
    if (!field.work.surfaces.is_spent()) {
        const Box box = box_around(packed(body.position), reach);
        std::int64_t finding = field.solids.for_each_in(box, add_solid);
        finding += field.shapes.for_each_in(box, field.filter_of(body), add_shape);
        field.work.surfaces.spent += finding;
    }
    for (const Side side : all_sides) {
        if (field.settings.wall(side).open) continue;
        add(static_cast<std::size_t>(side), inward_normal(side), field.distance_to(side, body.position));
    }
}

void Pile::solve(Field& field, std::span<Body> bodies, std::span<const std::uint32_t> near_surfaces,
                 Overlaps& overlaps) {
    contacts_.close(bodies.size(), stand_in_);
    for (const std::uint32_t ball : near_surfaces) {
        if (contacts_.touches(ball)) add_surface_contacts(field, bodies[ball], static_cast<std::uint16_t>(ball));
    }
    const double substep_s = tick_s / substeps_;
    const ContactLists lists = contacts_.lists();
    field.work.rest += std::ssize(bodies) * 2 * work_of::ball + (substeps_ + other_passes) * work_of_pass(lists);
    measure_contacts(
        lists, {compact_.data(), static_cast<float>(shedding_per_s / push_out_per_s * substep_s), bodies, overlaps});
    solve_contacts(lists, {.velocity = velocity_.data(),
                           .previous_velocity = previous_velocity_.data(),
                           .velocity_sum = velocity_sum_.data(),
                           .balls = whole_vectors(bodies.size()),
                           .substeps = substeps_,
                           .gravity_per_substep = to_floats(packed(field.flight.gravity()) * substep_s),
                           .shed_load = static_cast<float>(shedding_per_s * substep_s)});
    contacts_.drop_unloaded(compact_);
    set_courses(field, bodies);
}

void Pile::set_courses(const Field& field, std::span<Body> bodies) {
    const Packed gravity = packed(field.flight.gravity());
    const double per_substep = 1.0 / substeps_;
    flung_count_ = 0;
    double total_mass = 0;
    Packed twice_energy{}, twice_energy_before{}, momentum{};
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        const Packed velocity = to_doubles(velocity_[ball]), before = packed(body.velocity);
        // A ball may also have been pushed in an early sub-step only.
        const bool pushed = contacts_.bears_load(ball) ||
                            (contacts_.touches(ball) &&
                             length(unpacked(velocity - before - gravity * tick_s)) > 0.01 * settling_speed_);
        body.record.course_changes = pushed || body.support != Support::none;
        body.support = pushed ? Support::pile : Support::none;
        body.acceleration = pushed ? Vec2{} : field.flight_of(body).gravity();
        if (!pushed) continue;

        const double mass = 1 / body.inverse_mass;
        const Packed mean_velocity = to_doubles(velocity_sum_[ball]) * per_substep;
        total_mass += mass;
        twice_energy += mass * velocity * velocity;
        twice_energy_before += mass * before * before;
        momentum += mass * mean_velocity;
        const bool is_flung = !is_positive(settling_speed_ - magnitudes(mean_velocity - before));
        if (is_flung) flung_[flung_count_++] = static_cast<std::uint32_t>(ball);
        body.velocity = unpacked(mean_velocity);
    }
    // Real balls would store nothing, so what the springs give back is taken away: a deep pile would otherwise leap.
    const double energy = (twice_energy[0] + twice_energy[1]) / 2;
    const double energy_on_hand =
        (twice_energy_before[0] + twice_energy_before[1]) / 2 + dot(gravity, momentum) * tick_s;
    const double swelling_speed = swelling_share * settling_speed_;
    const double allowed = std::max(energy_on_hand, total_mass * swelling_speed * swelling_speed / 2);
    kept_speed_ = energy > allowed ? std::sqrt(allowed / energy) : 1;
}

}  // namespace carom::physics
