#include "tests/lag/simulated_link.hpp"

#include <cmath>

namespace carom::lag {

void SimulatedLink::send(Message message, Seconds now) {
    Seconds arrived = now + conditions_.round_trip / 2 + conditions_.jitter * (2 * draw(random_) - 1);
    const Seconds period_end = conditions_.stall_period * std::ceil(arrived / conditions_.stall_period);
    if (period_end - arrived < conditions_.stall) arrived = period_end;
    if (!in_flight_.empty()) arrived = std::max(arrived, in_flight_.back().arrived);
    in_flight_.push_back({arrived, std::move(message)});
}

std::optional<SimulatedLink::Delivery> SimulatedLink::receive(Seconds now) {
    if (in_flight_.empty() || in_flight_.front().arrived > now) return std::nullopt;
    Delivery delivery = std::move(in_flight_.front());
    in_flight_.pop_front();
    return delivery;
}

}  // namespace carom::lag
