#include "shared/physics/flight.hpp"

namespace carom::physics {
namespace {

// The sum of x^k / (k + skipped)!, which is e^x without its first terms. The C library's exp picks its code by
// processor, and its last bit with it.
double exponential_tail(double x, int skipped) {
    double term = 1;
    for (int k = 2; k <= skipped; ++k) term /= k;
    double sum = 0;
    for (int k = skipped + 1; sum + term != sum; ++k) {
        sum += term;
        term *= x / k;
    }
    return sum;
}

struct AxisFlight {
    double gravity, drag_before, drag_after, remainder;
};

AxisFlight axis_flight(double gravity, double drag_per_s) {
    const double x = std::min(drag_per_s, max_drag_per_s) * tick_s;
    const double growth = exponential_tail(x, 0);
    const double first_tail = exponential_tail(x, 1);
    const double before = first_tail / growth;
    const double after = 1 / first_tail;
    const double within_step = gravity * 2 * (first_tail - exponential_tail(x, 2)) / growth;
    return {within_step, before, after, (gravity * before - within_step * after) * tick_s};
}

}  // namespace

Flight::Flight(const Settings& settings)
    : speed_cap_(std::min(settings.speed_cap_px_per_s, max_speed_px_per_s)), has_drag_(settings.drag != Vec2{}) {
    const AxisFlight x = axis_flight(settings.gravity.x, settings.drag.x);
    const AxisFlight y = axis_flight(settings.gravity.y, settings.drag.y);
    gravity_ = {x.gravity, y.gravity};
    drag_before_ = {x.drag_before, y.drag_before};
    drag_after_ = {x.drag_after, y.drag_after};
    remainder_ = {x.remainder, y.remainder};
}

Vec2 Flight::capped(Vec2 velocity) const {
    return is_too_fast(velocity) ? velocity * (speed_cap_ / length(velocity)) : velocity;
}

}  // namespace carom::physics
