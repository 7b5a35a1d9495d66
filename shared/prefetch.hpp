#pragma once

#include <cstddef>

namespace carom {

// Starts fetching the first `bytes` of an object. Inlined by force, since g++ drops a call that seems to do nothing.
[[gnu::always_inline]] inline void prefetch(const void* object, std::size_t bytes) {
    constexpr std::size_t line_bytes = 64;
    for (std::size_t offset = 0; offset < bytes; offset += line_bytes) {
        __builtin_prefetch(static_cast<const char*>(object) + offset);
    }
}

}  // namespace carom
