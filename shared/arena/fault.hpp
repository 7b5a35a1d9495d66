#pragma once

#include <string>
#include <vector>

namespace carom::arena {

struct Fault {
    std::string path;  // Such as `balls[2].radius`, or `line 3, column 7`; empty for the arena as a whole.
    std::string cause;

    bool operator==(const Fault&) const = default;
};

using Faults = std::vector<Fault>;

// "path: cause".
[[nodiscard]] std::string to_string(const Fault& fault);

// Every fault, one a line.
[[nodiscard]] std::string to_string(const Faults& faults);

}  // namespace carom::arena
