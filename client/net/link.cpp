#include "client/net/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/parse_query.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url_view.hpp>

namespace carom::client {
namespace {

namespace urls = boost::urls;

constexpr std::string_view default_port = "7340";

tl::unexpected<std::string> bad_address(std::string_view text, std::string_view problem) {
    constexpr std::size_t longest_quote = 200;
    return tl::unexpected{fmt::format("\"{}\" {}", text.substr(0, longest_quote), problem)};
}

// Chat programs and shells leave these around a link.
std::string_view trimmed(std::string_view text) {
    constexpr std::string_view wrapping = " \t\r\n<>\"'";
    text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
    return text.substr(0, text.find_last_not_of(wrapping) + 1);
}

// Takes "MARKER/ID" off the end of the path.
std::optional<std::string> take_id(std::string& path, std::string_view marker) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string::npos || !std::string_view{path}.substr(0, slash).ends_with(marker)) return std::nullopt;
    std::string room = path.substr(slash + 1);
    path.resize(slash - marker.size());
    return room;
}

std::optional<LinkedPlayer> linked_player(std::string_view text) {
    const std::size_t mark = text.find('#');
    const auto query = urls::parse_query(mark == std::string_view::npos ? "" : text.substr(mark + 1));
    if (!query) return std::nullopt;
    std::optional<std::string> key;
    std::string name;
    for (const auto pair : *query) {
        urls::encoding_opts form;
        form.space_as_plus = true;
        if (pair.key == "key") key = pair.value.decode(form);
        if (pair.key == "name") name = pair.value.decode(form);
    }
    return key ? std::optional{LinkedPlayer{*key, name}} : std::nullopt;
}

}  // namespace

std::string Address::target() const { return (path.empty() ? "/" : path) + (query.empty() ? "" : "?") + query; }

tl::expected<Address, std::string> parse_address(std::string_view url) {
    const auto parsed = urls::parse_uri(url);
    if (!parsed || parsed->encoded_host().empty()) {
        return bad_address(url, "is not an address such as example.com:7340 or https://example.com/r/plaza");
    }
    const urls::scheme scheme = parsed->scheme_id();
    const bool secure = scheme == urls::scheme::https || scheme == urls::scheme::wss;
    if (!secure && scheme != urls::scheme::http && scheme != urls::scheme::ws) {
        return bad_address(url, "must start with http:// or https://");
    }
    if (parsed->has_userinfo()) return tl::unexpected{std::string{"an address cannot hold a user name or a password"}};
    if (parsed->has_port() && parsed->port_number() == 0) return bad_address(url, "needs a port from 1 to 65535");

    const auto text = [](auto part) { return std::string{part.data(), part.size()}; };
    const char* const scheme_port = secure ? "443" : "80";
    return Address{.secure = secure,
                   .host = text(parsed->encoded_host_address()),
                   .port = parsed->has_port() ? text(parsed->port()) : scheme_port,
                   .authority = text(parsed->encoded_host_and_port()),
                   .path = text(parsed->encoded_path()),
                   .query = text(parsed->encoded_query())};
}

tl::expected<Link, std::string> parse_link(std::string_view text) {
    text = trimmed(text);
    if (text.empty()) return tl::unexpected{std::string{"the address is empty"}};
    const bool bare = text.find("://") == std::string_view::npos;
    auto address = parse_address(fmt::format("{}{}", bare ? "http://" : "", text));
    if (!address) return tl::unexpected{address.error()};
    if (bare && !address->authority.ends_with(':' + address->port)) {
        address->authority += fmt::format(":{}", default_port);
    }

    std::string& path = address->path;
    path.resize(path.find_last_not_of('/') + 1);
    if (path.ends_with("/ws") && path.find("/v1/rooms/") != std::string::npos) path.resize(path.rfind('/'));
    auto room = take_id(path, "/r");
    if (!room) room = take_id(path, "/v1/rooms");
    const auto tournament = room ? std::nullopt : take_id(path, "/t");
    return Link{fmt::format("{}://{}{}", address->secure ? "https" : "http", address->authority, path), room,
                tournament, linked_player(text)};
}

std::string key_link(const std::string& server, const LinkedPlayer& player) {
    return fmt::format("{}/#key={}&name={}", server, percent_encode(player.key), percent_encode(player.name));
}

std::string percent_encode(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::string with_query(std::string route, std::initializer_list<QueryPair> pairs) {
    for (const auto& [key, value] : pairs) {
        if (!value) continue;
        route.append(route.find('?') == std::string::npos ? "?" : "&").append(key).append("=" + percent_encode(*value));
    }
    return route;
}

}  // namespace carom::client
