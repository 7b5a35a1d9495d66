#include "shared/arena/fault.hpp"

namespace carom::arena {

std::string to_string(const Fault& fault) { return fault.path.empty() ? fault.cause : fault.path + ": " + fault.cause; }

std::string to_string(const Faults& faults) {
    std::string lines;
    for (const Fault& fault : faults) lines += (lines.empty() ? "" : "\n") + to_string(fault);
    return lines;
}

}  // namespace carom::arena
