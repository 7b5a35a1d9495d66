#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.hpp"

namespace {

const carom::fuzz::Target& chosen_target() {
    const char* const name = std::getenv("CAROM_FUZZ_TARGET");
    const auto targets = carom::fuzz::targets();
    const auto found = std::ranges::find(targets, name == nullptr ? "" : name, &carom::fuzz::Target::name);
    if (found == targets.end())
        throw std::invalid_argument{"CAROM_FUZZ_TARGET must name a folder of tests/fuzz/corpus"};
    return *found;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const carom::fuzz::Target& target = chosen_target();
    target.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
