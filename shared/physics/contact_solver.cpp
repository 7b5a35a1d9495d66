#include "shared/physics/contact_solver.hpp"

#include <cstring>
#include <utility>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/physics/contact_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, max_lanes> reals;

// What a pass over the contacts does: apply the loads of the last step, or correct them.
enum class Pass { warm_start, relax };

// Corrects the load, which never pulls, for the speed at which the contact parts. Returns the speed to add.
template <Pass pass>
HWY_INLINE float push_of(float& load, float allowed_approach, float parting, float shed_load) {
    if constexpr (pass == Pass::warm_start) return load;
    const float wanted = (load * -shed_load - allowed_approach) - parting;
    const float change = wanted > -load ? wanted : -load;
    load += change;
    return change;
}

template <Pass pass>
HWY_INLINE void solve_rigid(RigidContact& contact, Float2* velocity) {
    Float2& ball = velocity[contact.ball];
    const Float2 normal = contact.normal;
    const float push = push_of<pass>(contact.load, contact.allowed_approach, ball.x * normal.x + ball.y * normal.y, 0);
    ball = {ball.x + normal.x * push, ball.y + normal.y * push};
}

template <Pass pass>
HWY_INLINE void solve_in_turn(ContactBatch& batch, Float2* velocity, float shed_load) {
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
        Float2 &a = velocity[batch.a[lane]], &b = velocity[batch.b[lane]];
        const float x = batch.normal_x[lane], y = batch.normal_y[lane];
        const float share_a = batch.share_a[lane], share_b = share_a - 1;
        const float push =
            push_of<pass>(batch.load[lane], batch.allowed_approach[lane], (a.x - b.x) * x + (a.y - b.y) * y, shed_load);
        a = {a.x + x * share_a * push, a.y + y * share_a * push};
        b = {b.x + x * share_b * push, b.y + y * share_b * push};
    }
}

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128

template <Pass pass>
HWY_INLINE void solve_batch(ContactBatch& batch, Float2* velocity, float shed_load) {
    solve_in_turn<pass>(batch, velocity, shed_load);
}

#else

using Floats = hn::Vec<decltype(reals)>;

// A Float2 as one value, which goes to or from either half of a register in one instruction.
using Both [[gnu::may_alias, gnu::aligned(alignof(Float2))]] = double;

// Two balls' numbers in one load: the solver's speed is bound by how many it makes.
HWY_INLINE std::pair<std::size_t, std::size_t> two_of(const std::uint16_t* balls) {
    std::uint32_t two = 0;
    std::memcpy(&two, balls, sizeof two);
    return {two & 0xffff, two >> 16};
}

// The velocities of two balls out of every four in `balls`. Loads of eight bytes beat the gather instructions.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> gather(Tag tag, const Float2* velocity, const std::uint16_t* balls) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        const auto* const both = reinterpret_cast<const Both*>(velocity);
        const auto [first, second] = two_of(balls);
        const Packed two{both[first], both[second]};
        return std::bit_cast<hn::Vec<Tag>>(two);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, gather(half, velocity, balls + hn::MaxLanes(half)), gather(half, velocity, balls));
    }
}

template <typename Tag>
HWY_INLINE void scatter(Tag /*tag*/, hn::Vec<Tag> values, Float2* velocity, const std::uint16_t* balls) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        const auto two = std::bit_cast<Packed>(values);
        auto* const both = reinterpret_cast<Both*>(velocity);
        const auto [first, second] = two_of(balls);
        both[first] = two[0];
        both[second] = two[1];
    } else {
        const hn::Half<Tag> half;
        scatter(half, hn::LowerHalf(half, values), velocity, balls);
        scatter(half, hn::UpperHalf(half, values), velocity, balls + hn::MaxLanes(half));
    }
}

// Within each four lanes, these turn all x and all y into the first two balls' (x, y) and the last two's. Done twice
// over, they turn them back.
HWY_INLINE Floats firsts(Floats a, Floats b) { return hn::InterleaveLower(reals, a, b); }
HWY_INLINE Floats lasts(Floats a, Floats b) { return hn::InterleaveUpper(reals, a, b); }

struct Velocities {
    Floats first, last;
};

HWY_INLINE void scatter_sum(const Velocities& old, Floats x, Floats y, Float2* velocity, const std::uint16_t* balls) {
    scatter(reals, old.first + firsts(x, y), velocity, balls);
    scatter(reals, old.last + lasts(x, y), velocity, balls + 2);
}

// The arithmetic of solve_in_turn, operation for operation. A batch's vectors go side by side, since each alone is
// one long chain.
template <Pass pass>
HWY_INLINE void solve_batch(ContactBatch& batch, Float2* velocity, float shed_load) {
    constexpr std::size_t lanes = hn::MaxLanes(reals), vectors = max_lanes / lanes;
    Velocities a[vectors], b[vectors];
    Floats change[vectors];
#pragma GCC unroll 4
    for (std::size_t at = 0; at < vectors; ++at) {
        const std::size_t lane = at * lanes;
        a[at] = {gather(reals, velocity, &batch.a[lane]), gather(reals, velocity, &batch.a[lane + 2])};
        b[at] = {gather(reals, velocity, &batch.b[lane]), gather(reals, velocity, &batch.b[lane + 2])};
        const Floats load = change[at] = hn::Load(reals, &batch.load[lane]);
        if constexpr (pass == Pass::relax) {
            const Floats first = a[at].first - b[at].first, last = a[at].last - b[at].last;
            const Floats even = firsts(first, last), odd = lasts(first, last);
            const Floats parting = firsts(even, odd) * hn::Load(reals, &batch.normal_x[lane]) +
                                   lasts(even, odd) * hn::Load(reals, &batch.normal_y[lane]);
            const Floats wanted =
                (load * hn::Set(reals, -shed_load) - hn::Load(reals, &batch.allowed_approach[lane])) - parting;
            change[at] = hn::Max(wanted, hn::Neg(load));
        }
    }
#pragma GCC unroll 4
    for (std::size_t at = 0; at < vectors; ++at) {
        const std::size_t lane = at * lanes;
        if constexpr (pass == Pass::relax)
            hn::Store(hn::Load(reals, &batch.load[lane]) + change[at], reals, &batch.load[lane]);
        const Floats x = hn::Load(reals, &batch.normal_x[lane]), y = hn::Load(reals, &batch.normal_y[lane]);
        const Floats share_a = hn::Load(reals, &batch.share_a[lane]), share_b = share_a - hn::Set(reals, 1);
        scatter_sum(a[at], x * share_a * change[at], y * share_a * change[at], velocity, &batch.a[lane]);
        scatter_sum(b[at], x * share_b * change[at], y * share_b * change[at], velocity, &batch.b[lane]);
    }
}

#endif

// Surfaces come last, so that no ball ends a sub-step moving into one.
template <Pass pass>
void solve_all(const ContactLists& contacts, Float2* velocity, float shed_load) {
    for (const std::span<ContactBatch> batches : contacts.coloured) {
        for (ContactBatch& batch : batches) solve_batch<pass>(batch, velocity, shed_load);
    }
    for (ContactBatch& batch : contacts.uncoloured) solve_in_turn<pass>(batch, velocity, shed_load);
    for (RigidContact& contact : contacts.rigid) solve_rigid<pass>(contact, velocity);
}

// Gravity and the loads of the last sub-step would change each velocity just as they did then, so repeating that change
// starts the next sub-step warm without a pass over the contacts. It overwrites the velocities of the sub-step before.
void sum_and_extrapolate(const ContactProblem& problem, const float* velocity, float* before) {
    float* const sum = &problem.velocity_sum->x;
    for (std::size_t at = 0, end = 2 * problem.balls; at < end; at += hn::Lanes(reals)) {
        const auto now = hn::LoadU(reals, velocity + at);
        hn::StoreU(hn::Add(hn::LoadU(reals, sum + at), now), reals, sum + at);
        hn::StoreU(hn::Add(now, hn::Sub(now, hn::LoadU(reals, before + at))), reals, before + at);
    }
}

void solve_for_target(const ContactLists& contacts, const ContactProblem& problem) {
    // The two arrays take turns, so that the last sub-step is the caller's.
    Float2 *now = problem.velocity, *before = problem.previous_velocity;
    if (problem.substeps % 2 == 0) std::swap(now, before);
    std::copy_n(problem.velocity, problem.balls, problem.previous_velocity);
    std::memset(&problem.velocity_sum->x, 0, problem.balls * sizeof(Float2));
    const Float2 gravity = problem.gravity_per_substep;
    for (Float2& velocity : std::span{now, problem.balls}) velocity = {velocity.x + gravity.x, velocity.y + gravity.y};

    solve_all<Pass::warm_start>(contacts, now, 0);
    for (int substep = 0; substep < problem.substeps; ++substep, std::swap(now, before)) {
        solve_all<Pass::relax>(contacts, now, problem.shed_load);
        sum_and_extrapolate(problem, &now->x, &before->x);
    }
}

}  // namespace
}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::physics {

HWY_EXPORT(solve_for_target);

void solve_contacts(const ContactLists& contacts, const ContactProblem& problem) {
    HWY_DYNAMIC_DISPATCH(solve_for_target)(contacts, problem);
}

}  // namespace carom::physics
#endif
