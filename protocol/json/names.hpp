#pragma once

#include <array>
#include <string_view>

#include "protocol/error.hpp"
#include "protocol/json/codec.hpp"

// What WebSocket messages and HTTP bodies have in common.
namespace carom::protocol {

inline constexpr auto phase_names =
    std::to_array<std::string_view>({"waiting", "countdown", "playing", "paused", "finished"});
inline constexpr auto outcome_names = std::to_array<std::string_view>({"none", "won", "cleared", "lost", "abandoned"});

constexpr Range seat_range{0, 255};
constexpr Length key_length{16, 128};
constexpr Length password_length{0, 1024};
constexpr Length arena_name_length{1, 1024};

void describe(auto& codec, Either<Error> auto& error) {
    codec.required("code", error.code, Names{error_code_names, true});
    codec.required("message", error.message);
}

}  // namespace carom::protocol
