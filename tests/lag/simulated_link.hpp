#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <random>

#include "client/core/room_session.hpp"

namespace carom::lag {

using client::Seconds;
using Message = client::Outgoing;

struct LinkConditions {
    Seconds round_trip{};
    Seconds jitter{};  // Each message, in each direction, takes half the round trip give or take this much.
    Seconds stall{};   // Nothing arrives for this long, in either direction, at the end of every `stall_period`.
    Seconds stall_period{5};
};

// Uniform from 0 to 1. The standard's distributions differ between libraries, and a seed must mean one match.
[[nodiscard]] inline double draw(std::mt19937_64& random) { return static_cast<double>(random() >> 11) * 0x1p-53; }

// One direction of a TCP connection: it delays messages, but never loses or reorders them.
class SimulatedLink {
public:
    struct Delivery {
        Seconds arrived{};
        Message message;
    };

    SimulatedLink(LinkConditions conditions, std::uint64_t seed) : conditions_{conditions}, random_{seed} {}

    void set_conditions(LinkConditions conditions) { conditions_ = conditions; }
    void send(Message message, Seconds now);
    // The next message that has arrived by `now`.
    [[nodiscard]] std::optional<Delivery> receive(Seconds now);

private:
    LinkConditions conditions_;
    std::mt19937_64 random_;
    std::deque<Delivery> in_flight_;
};

}  // namespace carom::lag
