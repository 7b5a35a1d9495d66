#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "shared/json/writer.hpp"

namespace carom::tools {

using Clock = std::chrono::steady_clock;

// Spans of time to 0.1 ms, in the same memory however many there are.
class Histogram {
public:
    void add(Clock::duration span);
    // The median, the 99th percentile and the longest, in milliseconds, as a JSON object. Null if it is empty.
    friend void write_value(json::Writer& writer, const Histogram& histogram);

private:
    [[nodiscard]] double percentile_ms(double share) const;

    std::vector<std::uint64_t> counts_;
    std::uint64_t total_ = 0;
    Clock::duration longest_{};
};

// What all the clients have seen since the measurement began.
struct Traffic {
    std::uint64_t snapshots = 0;
    std::uint64_t bytes = 0;
    Histogram gaps;
    Histogram input_delays;
};

struct Tally {
    Traffic traffic;
    int joining = 0, joined = 0;
    std::map<std::string, int> failures;  // How many clients each cause has ended.

    void add_failure(const std::string& cause, int clients = 1);
};

}  // namespace carom::tools
