#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace carom::client {

// An http, https, ws or wss URL, taken apart.
struct Address {
    bool secure = false;
    std::string host;       // As the resolver takes it: an IPv6 address has no brackets.
    std::string port;       // The scheme's, if the URL gives none.
    std::string authority;  // The host and port as written, for the Host header and for messages.
    std::string path;       // Still percent-encoded, as is the query.
    std::string query;

    [[nodiscard]] std::string target() const;
};

[[nodiscard]] tl::expected<Address, std::string> parse_address(std::string_view url);

}  // namespace carom::client
