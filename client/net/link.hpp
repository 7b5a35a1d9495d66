#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>

namespace carom::client {

// The address of a server inside this program. No real host has such a name (RFC 2606).
constexpr std::string_view in_process_server = "http://offline.invalid";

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

// Who someone is on a server, as one of their devices hands it to another.
struct LinkedPlayer {
    std::string key, name;

    bool operator==(const LinkedPlayer&) const = default;
};

struct Link {
    std::string server;               // "http://host:port/prefix", with no slash at its end. Add a route to it.
    std::optional<std::string> room;  // The room's id, if the link names one.
    std::optional<std::string> tournament;
    std::optional<LinkedPlayer> player;

    bool operator==(const Link&) const = default;
};

// Reads a server's address, a room's or tournament's link or a room's WebSocket address, as typed or pasted. One
// without a scheme means http, and port 7340 unless it gives another. The error says what is wrong with it.
[[nodiscard]] tl::expected<Link, std::string> parse_link(std::string_view text);

// The key is after the `#`, so that a browser sends it to nobody.
[[nodiscard]] std::string key_link(const std::string& server, const LinkedPlayer& player);

// For one segment of a path, or one value of a query.
[[nodiscard]] std::string percent_encode(std::string_view text);

// Adds to the route's query each pair that has a value.
using QueryPair = std::pair<std::string_view, std::optional<std::string>>;
[[nodiscard]] std::string with_query(std::string route, std::initializer_list<QueryPair> pairs);

}  // namespace carom::client
