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

// Sorts by time and then by ball. It is a double, since the lesser of two takes one instruction and no branch.
constexpr double queue_key(double time_s, std::size_t ball) {
    // The sum has the time in its last 45 bits, and a bit above them that keeps the key clear of the subnormals.
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(time_s + (4 + 0x1p-5)) << ball_bits | ball);
}

std::size_t ball_of(double key) { return std::bit_cast<std::uint64_t>(key) & ((1 << ball_bits) - 1); }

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
bool is_gentle(const Field& field, const Body& a, const Body& b) {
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
    queue_.assign(2 * std::bit_ceil(balls), queue_key(idle_s, 0));
}

void Impacts::begin_step(std::size_t balls, int slices) {
    const std::size_t share = std::max(total_ball_hits / balls, min_ball_hits * static_cast<std::size_t>(slices));
    max_ball_hits_ = static_cast<std::uint8_t>(std::min(share, most_ball_hits));
}

std::span<BallPair> Impacts::test_paths(const StepContext& context, std::span<BallPair> pairs) const {
    std::size_t kept = 0;
    for (const BallPair pair : pairs) {
        const Body& a = context.bodies[first_of(pair)];
        pairs[kept] = pair;
        kept += may_touch(a, context.bodies[second_of(pair)], end_s_ - a.time_s, context.open_space.bend_px);
    }
    return pairs.first(kept);
}

inline void Impacts::offer(std::size_t ball, const Prediction& prediction) {
    if (prediction.time_s <= end_s_ && prediction.time_s < predictions_[ball].time_s) predictions_[ball] = prediction;
}

[[gnu::always_inline]] inline void Impacts::offer_pair(const StepContext& context, BallPair pair) {
    const Body& a = context.bodies[first_of(pair)];
    const Body& b = context.bodies[second_of(pair)];
    context.field.work.pairs.spent += work_of::close_pair;
    if (a.support == Support::pile && b.support == Support::pile && is_gentle(context.field, a, b)) return;
    if (!may_collide(a) || !may_collide(b)) return;
    offer(first_of(pair), {a.time_s + time_to_ball(a, b, tick_s - a.time_s, context.field.work.pairs.spent),
                           with_ball(context.bodies, first_of(pair), second_of(pair))});
}

[[gnu::always_inline]] inline void Impacts::offer_surface(const StepContext& context, std::size_t ball) {
    const SurfaceHit hit = context.open_space.first_hit(context.field, context.bodies[ball]);
    offer(ball, {hit.time_s, {.index = hit.index, .surface = hit.surface}});
}

inline void Impacts::requeue(std::size_t ball) {
    double* const tree = queue_.data();
    std::size_t node = queue_.size() / 2 + ball;
    double key = queue_key(predictions_[ball].time_s, ball);
    if (lesser(key, tree[node]) >= queue_key(idle_s, 0)) return;
    do {
        tree[node] = key;
        node ^= 1;
        key = lesser(key, tree[node]);
    } while ((node /= 2) != 0);
}

void Impacts::predict_pair(const StepContext& context, BallPair pair) {
    offer_pair(context, pair);
    requeue(first_of(pair));
}

void Impacts::predict_surface(const StepContext& context, std::size_t ball) {
    offer_surface(context, ball);
    requeue(ball);
}

void Impacts::run(const StepContext& context, ImpactListener* listener) {
    while (queue_[1] < queue_key(idle_s, 0)) take(context, ball_of(queue_[1]), listener);
}

inline void Impacts::take(const StepContext& context, std::size_t ball, ImpactListener* listener) {
    const auto [time_s, meeting] = predictions_[ball];
    Body& body = context.bodies[ball];
    const std::size_t other = meeting.index;
    if (meeting.with_ball && with_ball(context.bodies, ball, other).course_changes == meeting.course_changes) {
        body.advance_to(time_s);
        context.bodies[other].advance_to(time_s);
        hit(context.field, body, context.bodies[other], listener);
        return look_ahead<2>(context, {ball, other});
    }
    if (meeting.with_ball || (meeting.surface == Surface::solid && !context.field.solids[other].present)) {
        body.advance_to(time_s);
    } else {
        bounce(context.field, body, {time_s, meeting.surface, meeting.index}, listener);
    }
    look_ahead<1>(context, {ball});
}

template <std::size_t count>
void Impacts::look_ahead(const StepContext& context, std::array<std::size_t, count> balls) {
    auto& budget = context.field.work.pairs;
    const std::size_t a = balls.front(), b = balls.back();
    predictions_[a].time_s = predictions_[b].time_s = idle_s;
    const bool a_searches = may_collide(context.bodies[a]), b_searches = may_collide(context.bodies[b]);
    std::span<BallPair> nearby;
    if ((a_searches || b_searches) && !budget.is_spent()) [[likely]] {
        const BallPair moved = pair_of(a_searches ? a : b, b_searches ? b : a);
        nearby = context.paths != nullptr ? context.paths->move_and_search(context.bodies, moved)
                                          : context.grid.move_and_search(context.bodies, moved, end_s_);
    }
    budget.spent += work_of::impact + context.take_search_work() + std::ssize(nearby) * work_of::near_pair;
#pragma GCC unroll 2
    for (const std::size_t ball : balls) offer_surface(context, ball);
    if (!context.field.traits.empty()) nearby = keep_meeting(context, nearby);
    for (const BallPair close : keep_close(context, nearby)) offer_pair(context, close);
#pragma GCC unroll 2
    for (const std::size_t ball : balls) requeue(ball);
}

}  // namespace carom::physics
