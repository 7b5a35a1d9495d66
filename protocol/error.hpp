#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>

namespace carom::protocol {

enum class ErrorCode : std::uint8_t {
    bad_message,
    forbidden,
    bad_name,
    bad_arena,
    bad_password,
    bad_token,
    not_found,
    room_full,
    rate_limited,
    too_large,
    kicked,
    banned,
    unavailable,
    replaced,
    room_closed,
    unknown,  // Read in place of a code from a newer server.
};

inline constexpr auto error_code_names = std::to_array<std::string_view>(
    {"bad_message", "forbidden", "bad_name", "bad_arena", "bad_password", "bad_token", "not_found", "room_full",
     "rate_limited", "too_large", "kicked", "banned", "unavailable", "replaced", "room_closed", "unknown"});
static_assert(error_code_names.size() == static_cast<std::size_t>(ErrorCode::unknown) + 1);

// Both the `error` message and the body of a failed HTTP request.
struct Error {
    ErrorCode code = ErrorCode::bad_message;
    std::string message;

    bool operator==(const Error&) const = default;
};

template <class T>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> refuse(ErrorCode code, std::string message) {
    return tl::unexpected{Error{code, std::move(message)}};
}

[[nodiscard]] constexpr std::string_view to_string(ErrorCode code) {
    return error_code_names[static_cast<std::size_t>(code)];
}

}  // namespace carom::protocol
