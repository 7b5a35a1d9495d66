#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

// On a busy server a room has left the cache by its next turn, and would wait for its scattered parts one by one.
// Asking for them together, before they are needed, overlaps the waits.
namespace carom {

inline void prefetch_bytes(const void* start, std::size_t size) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t at = 0; at < size; at += cache_line) __builtin_prefetch(static_cast<const char*>(start) + at);
    __builtin_prefetch(static_cast<const char*>(start) + size);  // It need not start on a line.
}

void prefetch_object(const auto& object) { prefetch_bytes(&object, sizeof object); }

// Only the first few of each, since the processor follows a long list by itself.
template <class... Items>
void prefetch_items(const std::vector<Items>&... lists) {
    constexpr std::size_t most_bytes = 1024;
    (prefetch_bytes(lists.data(), std::min(lists.size() * sizeof(Items), most_bytes)), ...);
}

}  // namespace carom
