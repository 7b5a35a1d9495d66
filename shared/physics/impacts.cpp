#include "shared/physics/impacts.hpp"

#include <bit>

namespace carom::physics {
namespace {

// Inelastic balls can collide infinitely often in a finite time, so each has a number of hits in a step: its share of
// the total, within these bounds. After that it overlaps others until the next step parts them.
constexpr std::size_t total_ball_hits = 16'384;
constexpr std::size_t min_ball_hits = 8;  // For each slice.
constexpr std::size_t most_ball_hits = 250;

constexpr int ball_bits = 16;
static_assert(max_balls <= 1 << ball_bits);

constexpr std::uint64_t no_key = ~std::uint64_t{0};

// Sorts by time and then by ball.
std::uint64_t queue_key(double time_s, std::size_t ball) {
    constexpr double keys_per_s = 0x1p52;
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(time_s * keys_per_s)) << ball_bits | ball;
}

std::size_t ball_of(std::uint64_t key) { return key & ((1 << ball_bits) - 1); }

void exchange_momentum(Body& a, Body& b, double restitution) {
    const Packed offset = packed(a.position) - packed(b.position);
    const double approach = -dot(offset, packed(a.velocity) - packed(b.velocity));
    if (approach <= 0) return;
    const double inertia = dot(offset, offset) * (a.inverse_mass + b.inverse_mass);
    const Packed impulse = offset * ((1 + restitution) * approach / inertia);
    a.velocity = unpacked(packed(a.velocity) + impulse * a.inverse_mass);
    b.velocity = unpacked(packed(b.velocity) - impulse * b.inverse_mass);
}

void note_hit(Body& body, const Flight& flight) {
    ++body.record.course_changes;
    ++body.record.ball_hits;
    if (body.support != Support::pile) body.acceleration = flight.gravity();
}

[[gnu::noinline]] void hit_with_traits(const Field& field, Body& a, Body& b, ImpactListener* listener) {
    const Vec2 offset = a.position - b.position;
    if (const double approach = -dot(offset, a.velocity - b.velocity); approach > 0 && listener != nullptr) {
        const Vec2 normal = offset / length(offset);
        listener->on_collision({a.index, b.index, b.position + normal * b.radius, normal, approach / length(offset)});
    }
    exchange_momentum(a, b, field.settings.ball_restitution * field.restitution_of(a) * field.restitution_of(b));
    for (Body* body : {&a, &b}) {
        // A restitution above 1 could otherwise multiply a speed hundreds of times in a step.
        body->velocity = field.flight_of(*body).capped(body->velocity);
        note_hit(*body, field.flight_of(*body));
    }
}

void hit(const Field& field, Body& a, Body& b, ImpactListener* listener) {
    if (a.has_traits || b.has_traits) return hit_with_traits(field, a, b, listener);
    exchange_momentum(a, b, field.settings.ball_restitution);
    note_hit(a, field.flight);
    note_hit(b, field.flight);
}

// Within a pile, a slow approach is left to the soft contacts.
bool is_gentle_within_pile(const Field& field, const Body& a, const Body& b) {
    if (a.support != Support::pile || b.support != Support::pile) return false;
    const Vec2 offset = a.position - b.position;
    const Vec2 slow = field.flight.gravity() * settling_fall_s;
    const double approach = std::max(-dot(offset, a.velocity - b.velocity), 0.0);
    return approach * approach < dot(slow, slow) * dot(offset, offset);
}

}  // namespace

std::span<BallPair> keep_meeting(const StepContext& context, std::span<BallPair> pairs) {
    const auto pass = [&](BallPair pair) {
        return !collide(context.field.filter_of(context.bodies[first_of(pair)]),
                        context.field.filter_of(context.bodies[second_of(pair)]));
    };
    context.field.work.pairs.spent += std::ssize(pairs) * work_of::near_pair;
    return {pairs.begin(), std::remove_if(pairs.begin(), pairs.end(), pass)};
}

void Impacts::make_room(std::size_t balls) {
    predictions_.resize(balls);
    queue_.assign(2 * std::bit_ceil(balls), no_key);
}

void Impacts::begin_step(std::size_t balls, int slices) {
    const std::size_t share = std::max(total_ball_hits / balls, min_ball_hits * static_cast<std::size_t>(slices));
    max_ball_hits_ = static_cast<std::uint8_t>(std::min(share, most_ball_hits));
}

std::span<BallPair> Impacts::keep_close(const StepContext& context, std::span<BallPair> pairs) const {
    std::size_t kept = 0;
    for (const BallPair pair : pairs) {
        const Body& a = context.bodies[first_of(pair)];
        pairs[kept] = pair;
        kept += may_touch(a, context.bodies[second_of(pair)], end_s_ - a.time_s, context.open_space.bend_px);
    }
    return pairs.first(kept);
}

void Impacts::predict_pair(const StepContext& context, BallPair pair) {
    const Body& a = context.bodies[first_of(pair)];
    const Body& b = context.bodies[second_of(pair)];
    context.field.work.pairs.spent +=
        work_of::close_pair + (a.acceleration != b.acceleration ? work_of::curved_pair : 0);
    if (!may_collide(a) || !may_collide(b) || is_gentle_within_pile(context.field, a, b)) return;
    offer(first_of(pair), {a.time_s + time_to_ball(a, b, tick_s - a.time_s),
                           with_ball(context.bodies, first_of(pair), second_of(pair))});
}

void Impacts::predict_surface(const StepContext& context, std::size_t ball) {
    const SurfaceHit hit = first_surface_hit(context.field, context.bodies[ball]);
    offer(ball, {hit.time_s, {.index = hit.index, .surface = hit.surface}});
}

void Impacts::offer(std::size_t ball, const Prediction& prediction) {
    if (prediction.time_s > end_s_ || prediction.time_s >= predictions_[ball].time_s) return;
    predictions_[ball] = prediction;
    enqueue(ball, queue_key(prediction.time_s, ball));
}

void Impacts::enqueue(std::size_t ball, std::uint64_t key) {
    std::uint64_t* const tree = queue_.data();
    for (std::size_t node = queue_.size() / 2 + ball; node > 0; node /= 2) {
        tree[node] = key;
        const std::uint64_t rival = tree[node ^ 1];
        key = rival < key ? rival : key;
    }
}

void Impacts::run(const StepContext& context, ImpactListener* listener) {
    while (queue_[1] != no_key) take(context, ball_of(queue_[1]), listener);
}

void Impacts::take(const StepContext& context, std::size_t ball, ImpactListener* listener) {
    const auto [time_s, meeting] = predictions_[ball];
    Body& body = context.bodies[ball];
    if (!meeting.with_ball) {
        const bool gone = meeting.surface == Surface::solid && !context.field.solids[meeting.index].present;
        if (gone) {
            body.advance_to(time_s);
        } else {
            bounce(context.field, body, {time_s, meeting.surface, meeting.index}, listener);
        }
        return look_ahead(context, pair_of(ball, ball));
    }

    body.advance_to(time_s);
    const std::size_t other = meeting.index;
    if (with_ball(context.bodies, ball, other).course_changes != meeting.course_changes)
        return look_ahead(context, pair_of(ball, ball));
    context.bodies[other].advance_to(time_s);
    hit(context.field, body, context.bodies[other], listener);
    look_ahead(context, pair_of(ball, other));
}

inline std::span<BallPair> Impacts::move_and_search(const StepContext& context,
                                                    std::span<const BallPair> courses) const {
    if (context.boxes != nullptr) return context.boxes->move_and_search(context.bodies, courses);
    std::array<Grid::Course, 2> circled;
    for (std::size_t at = 0; at < courses.size(); ++at) {
        const Body& body = context.bodies[first_of(courses[at])];
        circled[at] = {context.grid.circle_around(body, end_s_ - body.time_s), courses[at]};
    }
    return context.grid.move_and_search({circled.data(), courses.size()});
}

void Impacts::look_ahead(const StepContext& context, BallPair pair) {
    std::array<BallPair, 2> courses{};
    std::size_t count = 0;
    const auto set_out = [&](std::size_t ball, std::size_t just_met) {
        const Body& body = context.bodies[ball];
        if (std::exchange(predictions_[ball].time_s, never) != never) enqueue(ball, no_key);
        if (!context.open_space.holds(body)) predict_surface(context, ball);
        if (may_collide(body) && !context.field.work.pairs.is_spent()) courses[count++] = pair_of(ball, just_met);
    };
    set_out(first_of(pair), second_of(pair));
    if (first_of(pair) != second_of(pair)) set_out(second_of(pair), first_of(pair));

    std::span<BallPair> nearby = move_and_search(context, {courses.data(), count});
    context.field.work.pairs.spent +=
        work_of::impact + context.take_search_work() + std::ssize(nearby) * work_of::near_pair;
    if (!context.field.traits.empty()) nearby = keep_meeting(context, nearby);
    for (const BallPair close : keep_close(context, nearby)) predict_pair(context, close);
}

}  // namespace carom::physics
