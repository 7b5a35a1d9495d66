#include "shared/physics/bounce.hpp"

#include <tuple>

namespace carom::physics {
namespace {

// Deeper than this, a ball did not get into a surface by rounding.
constexpr double embedded_px = 1e-4;

void keep_earlier(SurfaceHit& first, double time_s, Surface surface, std::size_t index) {
    const auto number = static_cast<std::uint32_t>(index);
    if (time_s <= tick_s && std::tie(time_s, surface, number) < std::tie(first.time_s, first.surface, first.index)) {
        first = {time_s, surface, number};
    }
}

void sweep_walls(const Field& field, const Body& body, const Box& box, SurfaceHit& first) {
    const auto if_reached = [](Side side, double room) { return unsigned{room <= 0} << static_cast<int>(side); };
    const unsigned reached = if_reached(Side::left, box.low[0]) | if_reached(Side::top, box.low[1]) |
                             if_reached(Side::right, field.settings.width - box.high[0]) |
                             if_reached(Side::bottom, field.settings.height - box.high[1]);
    for (unsigned left = reached & ~body.record.walls_passed; left != 0; left &= left - 1) {
        const auto index = static_cast<std::size_t>(std::countr_zero(left));
        const auto side = static_cast<Side>(index);
        if (field.settings.wall(side).open) continue;
        const Vec2 normal = inward_normal(side);
        const double wait_s = time_to_close(field.distance_to(side, body.position) - body.radius,
                                            dot(body.velocity, normal), dot(body.acceleration, normal));
        keep_earlier(first, body.time_s + wait_s, Surface::wall, index);
    }
}

// A mover that has come over a ball counts as still, or it would kick the ball again in every step.
bool has_come_over(const Rect& rect, const Body& body) {
    return overlaps(rect, body.position, body.radius - embedded_px);
}

void sweep_movers(const Field& field, const Body& body, const Box& box, SurfaceHit& first) {
    const double rest_of_step_s = tick_s - body.time_s;
    for (std::size_t index = 0; index < field.movers.size(); ++index) {
        const Mover& mover = field.movers[index];
        if (!mover.present || (body.record.movers_passed & bit_of(index)) ||
            !overlaps(box, to_box(around(mover.from, mover.to))))
            continue;
        const Rect rect = mover.at(body.time_s);
        Body relative = body;
        if (!has_come_over(rect, body)) relative.velocity -= mover.velocity();
        if (!overlaps(to_box(rect), swept_box(relative, rest_of_step_s))) continue;
        keep_earlier(first, body.time_s + time_to_rect(relative, rect, rest_of_step_s), Surface::mover, index);
    }
}

// Most of the time a player's disc is far from any shape that it meets, and one wide search serves it for many steps.
bool is_clear_of_shapes(Field& field, const Body& body, const Box& box) {
    if (!body.has_traits) return false;
    Box& clear = field.traits[body.index].clear_of_shapes;
    if (contains(clear, box)) return true;
    const Box wider = widened(box, 2 * body.radius);
    bool found = false;
    field.work.surfaces.spent +=
        field.shapes.for_each_in(wider, field.filter_of(body), [&](std::size_t) { found = true; });
    if (!found) clear = wider;
    return !found;
}

void sweep_shapes(Field& field, const Body& body, const Box& box, SurfaceHit& first) {
    std::int64_t& work = field.work.surfaces.spent;
    const std::int64_t finding = field.shapes.for_each_in(box, field.filter_of(body), [&](std::size_t place) {
        if (field.shapes.box(place).passage == field.passage_of(body.index)) return;
        keep_earlier(first, body.time_s + field.shapes[place].time_to(body, tick_s - body.time_s, work), Surface::shape,
                     place);
    });
    work += finding;
}

// Fills in where the ball and a wall or rectangle are, and returns the surface's restitution.
double locate(const Field& field, Body& body, Impact& impact) {
    if (impact.surface == Surface::wall) {
        const auto side = static_cast<Side>(impact.index);
        impact.normal = inward_normal(side);
        const double gap = field.distance_to(side, body.position) - body.radius;
        if (gap > -embedded_px) body.position -= impact.normal * gap;
        impact.position = body.position;
        return field.settings.wall(side).restitution;
    }
    const bool moving = impact.surface == Surface::mover;
    impact.rect = moving ? field.movers[impact.index].at(body.time_s) : field.solids[impact.index].rect;
    if (moving) impact.surface_velocity = field.movers[impact.index].velocity();
    const Vec2 offset = body.position - nearest_point(impact.rect, body.position);
    impact.normal = offset == Vec2{} ? Vec2{0, -1} : offset / length(offset);
    impact.position = body.position;
    return moving ? field.movers[impact.index].restitution : field.solids[impact.index].restitution;
}

bool comes_to_rest(const Field& field, double rebound, double pressure, double restitution) {
    if (pressure < negligible_rate) return false;
    // An elastic ball is stopped only to keep the count of its hops finite.
    if (restitution >= 1) return rebound < pressure * tick_s / 32;
    // A hop that lasts under two steps cannot be seen.
    return rebound < std::max(field.settings.rest_speed_px_per_s, pressure * tick_s);
}

// Leaves the ball only the part of gravity that runs along the surface, or none if that wedges it against the last one.
void rest_on(Body& body, Vec2 normal, Vec2 gravity) {
    const Vec2 earlier_support = body.acceleration - gravity;
    body.acceleration = gravity - normal * std::min(dot(gravity, normal), 0.0);
    const bool wedged = dot(body.acceleration, earlier_support) < -negligible_rate * length(gravity);
    if (wedged && length(body.velocity) < length(gravity) * tick_s) body.velocity = body.acceleration = {};
}

void let_through(Field& field, Body& body, const Impact& impact) {
    switch (impact.surface) {
        case Surface::wall:
            body.record.walls_passed |= bit_of(impact.index);
            break;
        case Surface::solid:
            field.solids[impact.index].passage = field.passage_of(impact.ball);
            break;
        default:
            body.record.movers_passed |= bit_of(impact.index);
    }
}

// Whatever velocity the listener chose, the ball must not meet the same surface again at the same moment.
void part_from_surface(Field& field, Body& body, const Impact& impact) {
    const double parting = dot(body.velocity - impact.surface_velocity, impact.normal);
    if (impact.surface == Surface::mover) {
        body.record.movers_hit |= bit_of(impact.index);
        if (parting < -negligible_rate || has_come_over(impact.rect, body)) let_through(field, body, impact);
    } else if (parting < 0 && (impact.surface != Surface::solid || field.solids[impact.index].present)) {
        body.velocity -= impact.normal * (2 * parting);
    }
}

// How fast the surface pushes the ball. A mover does so once in a step: a ball between it and a wall would otherwise
// gain speed without end.
double push_speed(const Body& body, const Impact& impact) {
    if (impact.surface != Surface::mover || has_come_over(impact.rect, body)) return 0;
    const double speed = dot(impact.surface_velocity, impact.normal);
    return body.record.movers_hit & bit_of(impact.index) ? std::min(speed, 0.0) : speed;
}

// A ball that hugs the inside of an arc would touch it without end, so it is sent along short chords, at its own speed.
struct Chord {
    Vec2 along;    // The arc's tangent, the way that the ball is going or is pulled.
    double slope;  // Of the chord against the tangent.
};

Chord chord_for(const Body& body, Vec2 normal, double room_px, Vec2 gravity) {
    constexpr double usual_slope = 0.02, steepest_slope = 0.5;
    constexpr double most_chords_in_a_step = 100;
    const Vec2 tangent = left_of(normal);
    const double speed = dot(body.velocity, tangent), pull = dot(gravity, tangent);
    // A chord of this slope outlasts the step.
    const double turn = (std::abs(speed) + std::abs(pull) * tick_s / 2) * tick_s / greater(room_px, touching_px);
    return {(std::abs(speed) > negligible_rate ? speed : pull) < 0 ? -tangent : tangent,
            lesser(turn, std::clamp(turn / (2 * most_chords_in_a_step), usual_slope, steepest_slope))};
}

// Returns the chord's normal.
Vec2 follow(const Chord& chord, Body& body, Vec2 normal) {
    const double scale = 1 / std::sqrt(1 + chord.slope * chord.slope);
    if (dot(body.velocity, normal) < chord.slope * dot(body.velocity, chord.along)) {
        body.velocity = (chord.along + normal * chord.slope) * (scale * length(body.velocity));
    }
    return (normal - chord.along * chord.slope) * scale;
}

// The plain bounce, which it writes into the impact.
struct Rebound {
    double approach, pressure, restitution;
    bool rests;
};

Rebound rebound_from(const Field& field, const Body& body, Impact& impact, double surface_restitution) {
    const double restitution = surface_restitution * field.restitution_of(body);
    const double approach = std::max(push_speed(body, impact) - dot(body.velocity, impact.normal), 0.0);
    const double pressure = -dot(body.acceleration, impact.normal);
    const bool rests = comes_to_rest(field, approach * restitution, pressure, restitution);
    impact.outgoing = body.velocity + impact.normal * (rests ? approach : approach * (1 + restitution));
    return {approach, pressure, restitution, rests};
}

// Decides what pulls on the ball for the rest of the step.
void settle(const Field& field, Body& body, const Rebound& rebound, bool rests, Vec2 normal) {
    const Flight& flight = field.flight_of(body);
    if (rests) {
        rest_on(body, normal, flight.gravity());
    } else if (body.support != Support::pile) {
        body.acceleration = flight.gravity();
    }
    // Support starts only where energy is lost, so an elastic gas never meets the soft contacts, which would drain it.
    const bool slow = rebound.approach * rebound.restitution < rebound.pressure * settling_fall_s;
    if (!slow || body.support != Support::none || body.has_own_gravity) return;
    if (rebound.restitution < 1 || field.settings.ball_restitution < 1 || flight.has_drag())
        body.support = Support::surface;
}

void bounce_off_shape(Field& field, Body& body, std::size_t place, ImpactListener* listener) {
    const Shapes::Entry& entry = field.shapes[place];
    Solid& box = field.shapes.box(place);
    const Nearest nearest = entry.shape.nearest_to(body.position);
    Impact impact{body.index,     entry.is_sensor ? Surface::sensor : Surface::shape,
                  entry.number,   body.position,
                  nearest.normal, body.velocity,
                  body.velocity};
    if (entry.is_sensor) {
        box.passage = field.passage_of(body.index);
        if (listener != nullptr) listener->on_impact(impact);
        return;
    }
    field.may_be_embedded |= nearest.distance < body.radius + entry.shape.margin - embedded_px;

    const Flight& flight = field.flight_of(body);
    const auto chord = [&] {
        return chord_for(body, nearest.normal, entry.shape.radius - nearest.distance, flight.gravity());
    };
    const Rebound rebound = rebound_from(field, body, impact, box.restitution);
    const bool rolls =
        rebound.rests || (nearest.is_hollow && rebound.approach < 2 * chord().slope * length(body.velocity));
    const bool reported = listener != nullptr && rebound.approach > negligible_rate && !rolls;
    const std::optional<Vec2> outgoing = reported ? listener->on_impact(impact) : impact.outgoing;
    if (!outgoing) {
        box.passage = field.passage_of(body.index);
        return;
    }
    body.velocity = flight.capped(*outgoing);
    part_from_surface(field, body, impact);
    const Vec2 normal = nearest.is_hollow ? follow(chord(), body, nearest.normal) : nearest.normal;
    settle(field, body, rebound, rebound.rests, normal);
}

void wait_out_step(Body& body) {
    body.record.surface_hits = max_surface_hits;
    body.time_s = tick_s;
    body.acceleration = {};
    body.record.ball_hits = std::numeric_limits<std::uint8_t>::max();
}

}  // namespace

// Only the two walls ahead can be met, and both times take one division.
SurfaceHit first_wall_hit(Field& field, const Body& body) {
    field.work.surfaces.spent += work_of::surface_search;
    const Packed position = packed(body.position), velocity = packed(body.velocity), speed = magnitudes(velocity);
    const Packed gap = (velocity < 0 ? position : field.walls().high - position) - body.radius;
    const Packed wait_s = speed > negligible_rate ? greater(gap, Packed{}) / speed : Packed{never, never};
    const auto wait_for = [&](std::uint32_t side) {
        const bool passes = field.settings.walls[side].open || (body.record.walls_passed & bit_of(side)) != 0;
        return passes ? never : wait_s[side / 2];
    };
    const std::uint32_t x_side = velocity[0] > 0 ? 1 : 0, y_side = velocity[1] > 0 ? 3 : 2;
    const double x_s = wait_for(x_side), y_s = wait_for(y_side), time_s = body.time_s + lesser(x_s, y_s);
    return {time_s <= tick_s ? time_s : never, Surface::wall, y_s < x_s ? y_side : x_side};
}

SurfaceHit first_surface_hit(Field& field, const Body& body) {
    SurfaceHit first;
    if (body.record.surface_hits >= max_surface_hits) return first;
    if (field.work.surfaces.is_spent()) {
        return OpenSpace{field}.holds(body) ? first : SurfaceHit{.time_s = body.time_s, .index = SurfaceHit::unknown};
    }
    const double rest_of_step_s = tick_s - body.time_s;
    const Box box = swept_box(body, rest_of_step_s);
    if (!contains(field.walls(), box)) sweep_walls(field, body, box, first);
    std::int64_t sweeps = std::ssize(field.movers);
    const std::int64_t finding = field.solids.for_each_in(box, [&](std::size_t index) {
        ++sweeps;
        const Solid& solid = field.solids[index];
        if (solid.passage == field.passage_of(body.index)) return;
        keep_earlier(first, body.time_s + time_to_rect(body, solid.rect, rest_of_step_s), Surface::solid, index);
    });
    if (!field.movers.empty()) sweep_movers(field, body, box, first);
    if (!field.shapes.empty() && !is_clear_of_shapes(field, body, box)) sweep_shapes(field, body, box, first);
    field.work.surfaces.spent += work_of::surface_search + finding + sweeps * work_of::sweep;
    return first;
}

void bounce(Field& field, Body& body, const SurfaceHit& hit, ImpactListener* listener) {
    body.advance_to(hit.time_s);
    ++body.record.course_changes;
    if (++body.record.surface_hits == max_surface_hits || hit.index == SurfaceHit::unknown) return wait_out_step(body);
    field.work.surfaces.spent += work_of::bounce;
    if (hit.surface == Surface::shape) return bounce_off_shape(field, body, hit.index, listener);

    Impact impact{body.index, hit.surface, hit.index, body.position, {}, body.velocity, body.velocity};
    const double restitution = locate(field, body, impact);
    const Rebound rebound = rebound_from(field, body, impact, restitution);
    const bool reported = listener != nullptr && rebound.approach > negligible_rate;
    const std::optional<Vec2> outgoing = reported ? listener->on_impact(impact) : impact.outgoing;
    if (!outgoing) return let_through(field, body, impact);
    body.velocity = field.flight_of(body).capped(*outgoing);
    part_from_surface(field, body, impact);
    settle(field, body, rebound, rebound.rests && *outgoing == impact.outgoing, impact.normal);
}

}  // namespace carom::physics
