#include "server/api/site_policy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>

namespace carom::server {
namespace {

using protocol::ErrorCode;

bool is_loopback_name(const std::string& host) {
    const auto address = Address::parse(host);
    return address ? address->is_loopback() : host == "localhost" || host.ends_with(".localhost");
}

}  // namespace

std::optional<SiteUrl> SiteUrl::parse(std::string_view text) {
    const auto parsed = boost::urls::parse_uri(text);
    if (!parsed || parsed->has_userinfo() || parsed->has_query() || parsed->has_fragment()) return std::nullopt;
    boost::urls::url url = *parsed;
    url.normalize_scheme().normalize_authority();
    if ((url.scheme() != "http" && url.scheme() != "https") || url.encoded_host().empty()) return std::nullopt;
    if (url.port() == (url.scheme() == "https" ? "443" : "80")) url.remove_port();

    SiteUrl site{.scheme = url.scheme(),
                 .host = url.host_address(),
                 .authority = std::string{url.encoded_authority()},
                 .prefix = std::string{url.encoded_path()}};
    site.prefix.erase(site.prefix.find_last_not_of('/') + 1);
    return site;
}

protocol::Result<SiteUrl> SitePolicy::requested_site(const HttpRequest& request) const {
    const bool secure =
        uses_tls || (proxies.contains(request.peer) && request.header("x-forwarded-proto").starts_with("https"));
    const std::string host = request.header("host");
    const auto site = SiteUrl::parse((secure ? "https://" : "http://") + (host.empty() ? listen_authority : host));
    if (!site || !site->prefix.empty()) {
        return refuse(ErrorCode::bad_message, "The Host header is not a host's name.");
    }
    const auto is_configured = [&](const std::optional<SiteUrl>& url) { return url && url->host == site->host; };
    if (listens_on_loopback && !is_loopback_name(site->host) && !is_configured(public_url) &&
        !is_configured(link_url)) {
        return refuse(
            ErrorCode::forbidden,
            fmt::format("This server does not answer to the name {}. To allow it, start it with --public-url {}",
                        site->host, site->origin()));
    }
    return *site;
}

protocol::Result<void> SitePolicy::check_origin(std::string_view origin, const SiteUrl& requested,
                                                const std::vector<std::string>& cluster_urls) const {
    const auto page = SiteUrl::parse(origin);
    const auto is_page = [&](const std::optional<SiteUrl>& url) { return url && url->origin() == page->origin(); };
    // A proxy may have ended TLS without saying so, but a plain page is never the origin of a secure server.
    const bool allowed =
        page && ((page->authority == requested.authority && (page->scheme == "https" || requested.scheme == "http")) ||
                 is_page(public_url) || is_page(link_url) || std::ranges::any_of(allowed_origins, is_page) ||
                 std::ranges::any_of(cluster_urls, is_page, SiteUrl::parse));
    if (allowed) return {};
    return refuse(
        ErrorCode::forbidden,
        fmt::format("Pages from the origin {} may not use this server. To allow them, start it with --allow-origin.",
                    origin));
}

std::string SitePolicy::prefix_under(const SiteUrl& requested) const {
    for (const auto* const url : {&public_url, &link_url}) {
        if (*url && (*url)->authority == requested.authority) return (*url)->prefix;
    }
    return "";
}

std::string_view SitePolicy::without_prefix(std::string_view encoded_path) const {
    for (const auto* const url : {&public_url, &link_url}) {
        if (!*url || (*url)->prefix.empty() || !encoded_path.starts_with((*url)->prefix)) continue;
        const std::string_view rest = encoded_path.substr((*url)->prefix.size());
        if (rest.empty() || rest.front() == '/') return rest;
    }
    return encoded_path;
}

}  // namespace carom::server
