#include "shared/physics/crowd.hpp"

namespace carom::physics {
namespace {

// An overlap of less than this share of the smaller radius is left alone.
constexpr double ignored_overlap_radii = 1e-4;

// Fewer balls fit a core's own cache in any order.
constexpr std::size_t min_balls_regrouped = 4096;
constexpr std::uint64_t steps_between_regroupings = 64;

// In a step that needs more, each path reaches most tiles of the path list.
constexpr int max_slices_for_paths = 4;

// Where most balls pass many others in a step, the circles around whole paths would nearly all overlap. The step is
// then cut into slices in which a ball moves about the distance between neighbours.
int slices_for(const Settings& settings, std::size_t balls, double mean_speed) {
    constexpr double slices_per_spacing = 1.5;
    const double spacing = std::sqrt(settings.width * settings.height / static_cast<double>(balls));
    return static_cast<int>(lesser(1 + slices_per_spacing * mean_speed * tick_s / spacing, Crowd::max_slices));
}

}  // namespace

void Crowd::make_room(const Field& field, std::size_t balls) {
    if (balls <= room_) return;
    room_ = balls;
    new_places_.resize(balls);
    paths_.make_room(balls);
    grid_.make_room(field.settings, balls);
    impacts_.make_room(balls);
    overlaps_.make_room(balls);
    if (field.settings.gravity == Vec2{}) return;
    kept_pairs_.make_room(balls);
    pile_.make_room(balls);
}

void Crowd::forget_removed(std::span<const Body> bodies) {
    for (std::uint32_t ball = 0, kept = 0; ball < bodies.size(); ++ball) {
        const bool removed = bodies[ball].index == no_ball;
        new_places_[ball] = removed ? no_ball : kept++;
        removed ? overlaps_.forget_ball(ball) : overlaps_.move_ball(ball, new_places_[ball]);
    }
    pile_.renumber(new_places_);
}

void Crowd::step(Field& field, std::span<Body> bodies, ImpactListener* listener) {
    StepContext context{field, bodies, grid_};
    if (!field.traits.empty()) grid_.allow_for(field.settings, field.strongest_gravity);
    const double mean_speed = field.traits.empty() ? begin_step<false>(context) : begin_step<true>(context);
    travel_px_ += mean_speed * tick_s;
    const int slices = piling_ ? 1 : slices_for(field.settings, bodies.size(), mean_speed);
    impacts_.begin_step(bodies.size(), slices);
    if (piling_) pile_.begin_step(field, bodies);

    if (are_few(bodies.size()) && slices <= max_slices_for_paths) {
        context.paths = &paths_;
        paths_.build(bodies, grid_.margin_px(), context.open_space);
        take_slice(context, tick_s, true, listener);
    } else if (piling_) {
        kept_pairs_.build(grid_, bodies.size());
        take_slice(context, tick_s, true, listener);
    } else {
        double end_s = 0;
        for (int slice = 0; end_s < tick_s; ++slice) {
            // Slices serve only to find pairs.
            end_s = slice + 1 == slices || field.work.pairs.is_spent() ? tick_s : tick_s * (slice + 1) / slices;
            if (slices > 1) place_for_slice(context, tick_s * slice / slices, end_s);
            grid_.enclose(bodies.size());
            grid_.sort();
            take_slice(context, end_s, slice == 0, listener);
        }
    }

    field.traits.empty() ? end_step<false>(context) : end_step<true>(context);
    overlaps_.ease_apart(field, bodies);
}

void Crowd::take_slice(const StepContext& context, double end_s, bool is_first, ImpactListener* listener) {
    context.field.work.rest += std::ssize(context.bodies) * work_of::ball;
    impacts_.begin_slice(end_s);
    sort_out_pairs(context, is_first);
    const std::span<const std::uint32_t> near_surfaces =
        context.paths != nullptr ? paths_.balls_near_surfaces()
                                 : grid_.balls_near_surfaces(context.open_space, piling_ ? pile_.stray_px() : 0);
    if (piling_) pile_.solve(context.field, context.bodies, near_surfaces, overlaps_);
    predict_surfaces(context, near_surfaces);
    impacts_.run(context, listener);
}

bool Crowd::regroup(const Field& field, std::span<Body> bodies) {
    if (bodies.size() < min_balls_regrouped || field.step_number % steps_between_regroupings != 1) return false;
    // A pile that has settled is in order already.
    if (travel_px_ < grid_.typical_radius()) return false;
    travel_px_ = 0;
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

template <bool with_traits>
double Crowd::begin_step(const StepContext& context) {
    const Flight flight = context.field.flight;
    const std::span<Body> bodies = context.bodies;
    const bool needs_grid = !are_few(bodies.size());
    Packed speeds{};
    const auto begin = [&](std::size_t ball, Body& body) {
        speeds += magnitudes(packed(body.velocity));
        if (needs_grid) [[likely]]
            grid_.place(ball, body, tick_s);
        body.record = {};
    };
    if (!with_traits && !flight.has_forces()) {
        for (std::size_t ball = 0; Body & body : bodies) begin(ball++, body);
    } else {
        const bool piling = piling_;
        for (std::size_t ball = 0; Body & body : bodies) {
            (with_traits ? context.field.flight_of(body) : flight).begin_step(body);
            if (piling) pile_.place(ball, body);
            begin(ball++, body);
        }
    }
    return (speeds[0] + speeds[1]) / static_cast<double>(bodies.size());
}

void Crowd::place_for_slice(const StepContext& context, double start_s, double end_s) {
    for (std::size_t ball = 0; ball < context.bodies.size(); ++ball) {
        Body& body = context.bodies[ball];
        body.advance_to(greater(start_s, body.time_s));
        grid_.place(ball, body, end_s - body.time_s);
    }
}

template <bool with_traits>
void Crowd::end_step(const StepContext& context) {
    const Flight flight = context.field.flight;
    const std::span<Body> bodies = context.bodies;
    if (!with_traits && !flight.has_forces()) {
        for (Body& body : bodies) flight.coast(body);
        return;
    }
    bool any_supported = false;
    for (std::size_t ball = 0; ball < bodies.size(); ++ball) {
        Body& body = bodies[ball];
        body.advance_to(tick_s);
        if (body.support != Support::none) {
            any_supported = true;
            pile_.end_step(ball, body);
        }
        (with_traits ? context.field.flight_of(body) : flight).end_step(body);
    }
    piling_ = any_supported;
}

inline std::span<BallPair> Crowd::next_pairs(const StepContext& context) {
    if (context.paths != nullptr) return paths_.next_pairs();
    return piling_ ? kept_pairs_.next_pairs(grid_, context.bodies) : grid_.next_pairs();
}

// Each pair that may touch is a soft contact, or else a possible impact.
void Crowd::sort_out_pairs(const StepContext& context, bool easing) {
    auto& budget = context.field.work.pairs;
    while (!budget.is_spent()) {
        std::span<BallPair> pairs = next_pairs(context);
        budget.spent +=
            context.take_search_work() + std::ssize(pairs) * (piling_ ? work_of::piled_pair : work_of::near_pair);
        if (pairs.empty()) return;
        if (!context.field.traits.empty()) pairs = keep_meeting(context, pairs);
        if (piling_) pairs = pile_.take_contacts(context.bodies, grid_.keep_overlapping(pile_.keep_new(pairs)));
        for (const BallPair pair : impacts_.keep_close(context, pairs)) {
            const Body& a = context.bodies[first_of(pair)];
            const Body& b = context.bodies[second_of(pair)];
            const Vec2 offset = a.position - b.position;
            const double reach = a.radius + b.radius;
            const double overlapping = reach - ignored_overlap_radii * std::min(a.radius, b.radius);
            if (dot(offset, offset) < overlapping * overlapping && easing) {
                budget.spent += work_of::close_pair;
                overlaps_.add(context.bodies, first_of(pair), second_of(pair), reach - length(offset));
            }
            impacts_.predict_pair(context, pair);
        }
    }
}

void Crowd::predict_surfaces(const StepContext& context, std::span<const std::uint32_t> near_surfaces) {
    const auto predict = [&](std::size_t ball) { impacts_.predict_surface(context, ball); };
    if (context.field.first_served != 0) return context.field.in_turn(context.bodies.size(), predict);
    std::ranges::for_each(near_surfaces, predict);
    if (piling_) std::ranges::for_each(pile_.flung_balls(), predict);
}

}  // namespace carom::physics
