// What the libraries expect of a platform, and the browser's build does without.

#include <cstddef>
#include <cstdlib>
#include <typeinfo>

#include "protocol/replay.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

// WebAssembly cannot unwind, so an exception is a trap, which the page treats as a dropped connection.
extern "C" void* __cxa_allocate_exception(std::size_t /*size*/) { std::abort(); }
extern "C" void __cxa_throw(void* /*exception*/, std::type_info* /*type*/, void* (* /*destructor*/)(void*)) {
    std::abort();
}

// Debian builds the compiler's helpers with stack protection, which its C library for WebAssembly lacks.
extern "C" {
std::size_t __stack_chk_guard = 0;
void __stack_chk_fail() { std::abort(); }
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

// Debian has no zstd for WebAssembly, so the page has the server decompress a replay.
carom::protocol::Result<std::string> carom::protocol::decompress_replay(std::string_view file,
                                                                        std::size_t /*max_bytes*/) {
    return std::string{file};
}
