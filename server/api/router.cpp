#include "server/api/router.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <strings.h>

#include <algorithm>
#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

#include "server/api/pages.hpp"
#include "server/rooms/secrets.hpp"
#include "server/runtime/json_shape.hpp"
#include "server/runtime/room_threads.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

// A longer body is an arena, which waits its turn with the others.
constexpr std::size_t largest_everyday_body_bytes = std::size_t{64} << 10;
constexpr std::string_view api_prefix = "/v1/";
constexpr std::string_view admin_prefix = "/v1/admin/";

const std::vector<Route>& all_routes() {
    static const std::vector<Route> all = [] {
        std::vector<Route> joined;
        for (const auto& part : {public_routes(), invitation_routes(), tournament_routes(), admin_routes()}) {
            joined.insert(joined.end(), part.begin(), part.end());
        }
        return joined;
    }();
    return all;
}

// What the pattern's wildcard stands for, if the path fits it.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return path == pattern ? std::optional{std::string_view{}} : std::nullopt;
    const std::string_view tail = pattern.substr(pattern.rfind('*') + 1);
    if (path.size() <= star + tail.size() || !path.starts_with(pattern.substr(0, star)) || !path.ends_with(tail)) {
        return std::nullopt;
    }
    const std::string_view subject = path.substr(star, path.size() - star - tail.size());
    if (!pattern.ends_with("**") && subject.find('/') != std::string_view::npos) return std::nullopt;
    return subject;
}

std::string bearer_token(const HttpRequest& request) {
    constexpr std::string_view scheme = "Bearer ";
    const std::string header = request.header("authorization");
    return strncasecmp(header.c_str(), scheme.data(), scheme.size()) == 0 ? header.substr(scheme.size()) : "";
}

Respond readable_from(std::string origin, Respond respond) {
    return [origin = std::move(origin), respond = std::move(respond)](HttpResponse response) {
        response.headers.emplace_back("Access-Control-Allow-Origin", origin);
        response.headers.emplace_back("Vary", "Origin");
        respond(std::move(response));
    };
}

HttpResponse preflight_response() {
    return {.headers = {{"Access-Control-Allow-Methods", "GET, POST, DELETE"},
                        {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                        {"Access-Control-Max-Age", "600"}}};
}

HttpResponse answer(const Route& route, const Backend& backend, const Call& call) try {
    must(check_json_shape(call.request.body, backend.quotas.limits()));
    HttpResponse response = route.answer(backend, call);
    if (route.access == Access::admin && route.method != "GET") {
        spdlog::info("Administrator at {}: {} {}", call.caller.address, route.method, call.path);
    }
    return response;
} catch (const Refused& refused) {
    return error_response(refused);
}

HttpResponse no_such_route(const Call& call, const std::string& other_methods) {
    if (other_methods.empty()) {
        return error_response({ErrorCode::not_found, fmt::format("There is nothing at {}.", call.path)});
    }
    HttpResponse response = error_response(
        {ErrorCode::bad_message, fmt::format("{} takes {}, not {}.", call.path, other_methods, call.request.method)},
        405);
    response.headers.emplace_back("Allow", other_methods);
    return response;
}

}  // namespace

Router::Router(const Backend& backend, SitePolicy site, Secrets secrets)
    : backend_(backend), site_(std::move(site)), secrets_(std::move(secrets)) {}

void Router::handle(HttpRequest request, Respond respond) const {
    warn_of_ignored_proxy(request);
    auto call = identify(std::move(request));
    if (!call) return respond(error_response(call.error()));
    if (std::string origin = call->request.header("origin"); !origin.empty()) {
        respond = readable_from(std::move(origin), std::move(respond));
    }
    if (call->request.method == "OPTIONS") return respond(preflight_response());
    if (call->path.empty()) {
        // The lobby's page links relatively, which works only from an address that ends in a slash.
        std::string target = call->request.target;
        target.insert(std::min(target.find('?'), target.size()), "/");
        return respond({.status = 308, .headers = {{"Location", target}}});
    }
    if (!call->path.starts_with(api_prefix) && call->request.header("accept").find("text/html") != std::string::npos) {
        respond = with_error_pages(*call, std::move(respond));
    }
    route(std::move(*call), respond);
}

// Forgetting --trusted-proxy is easy, and otherwise shows only when the first ban or limit hits everybody.
void Router::warn_of_ignored_proxy(const HttpRequest& request) const {
    if (request.header("x-forwarded-for").empty() || site_.proxies.contains(request.peer)) return;
    std::call_once(warned_of_proxy_, [&] {
        spdlog::warn(
            "Ignoring X-Forwarded-For from {0}. If that is your proxy, add --trusted-proxy {0}: until then "
            "everyone behind it shares one address's limits and bans. This is said only once.",
            request.peer.subscriber());
    });
}

protocol::Result<Call> Router::identify(HttpRequest request) const {
    const auto requested = site_.requested_site(request);
    if (!requested) return tl::unexpected{requested.error()};
    if (const std::string origin = request.header("origin"); !origin.empty()) {
        const auto allowed = site_.check_origin(origin, *requested, backend_.lobby.cluster_urls());
        if (!allowed) return tl::unexpected{allowed.error()};
    }
    const auto target = boost::urls::parse_origin_form(request.target);
    if (!target) return refuse(ErrorCode::bad_message, "The request's path or query is not percent-encoded properly.");

    Call call;
    call.path = boost::urls::pct_string_view{site_.without_prefix(target->encoded_path())}.decode();
    for (const auto& parameter : target->encoded_params()) {
        boost::urls::encoding_opts form;
        form.space_as_plus = true;
        call.query.emplace(parameter.key.decode(form), parameter.value.decode(form));
    }
    call.caller.address = site_.proxies.client_behind(request.peer, request.header("x-forwarded-for")).subscriber();
    call.caller.server_url = site_.public_url.value_or(*requested).to_string();
    call.caller.link_url = site_.link_url ? site_.link_url->to_string() : call.caller.server_url;
    call.prefix = site_.prefix_under(*requested);
    call.server_is_private = !secrets_.server_password.empty();
    call.request = std::move(request);
    return call;
}

void Router::route(Call call, const Respond& respond) const {
    const std::string_view method = call.request.method == "HEAD" ? "GET" : std::string_view{call.request.method};
    const bool for_admin = call.path.starts_with(admin_prefix);
    std::string other_methods;
    for (const Route& candidate : all_routes()) {
        const auto subject = match(candidate.pattern, call.path);
        if (!subject) continue;
        if (candidate.method != method) {
            other_methods.append(other_methods.empty() ? "" : ", ").append(candidate.method);
            continue;
        }
        if (auto refusal = bar(call, candidate.access)) return respond(std::move(*refusal));
        call.subject = *subject;
        return dispatch(candidate, std::move(call), respond);
    }
    auto refusal = bar(call, for_admin ? Access::admin : Access::anyone);
    respond(refusal ? std::move(*refusal) : no_such_route(call, other_methods));
}

std::optional<HttpResponse> Router::bar(const Call& call, Access access) const {
    if (access == Access::probe) return std::nullopt;
    if (const auto counted = backend_.quotas.count_request(call.caller.address, Clock::now()); !counted) {
        return error_response(counted.error());
    }
    if (access == Access::friends && !secrets_.server_password.empty()) {
        return demand(call, secrets_.server_password, ErrorCode::bad_password,
                      "This server is private, and needs its password.", "Wrong password.");
    }
    if (access != Access::admin) return std::nullopt;
    if (secrets_.admin_token.empty()) {
        return error_response({ErrorCode::forbidden, "Administration is off. Start the server with --admin-token."});
    }
    return demand(call, secrets_.admin_token, ErrorCode::forbidden, "This needs the server's admin token.",
                  "Wrong token.");
}

// The messages are for a person. A program learns how to send the secret from `WWW-Authenticate`.
std::optional<HttpResponse> Router::demand(const Call& call, const std::string& secret, ErrorCode code,
                                           const char* if_missing, const char* if_wrong) const {
    const std::string offered = bearer_token(call.request);
    if (offered.empty()) return error_response({code, if_missing}, 401);
    if (const auto counted = backend_.quotas.count_guess(call.caller.address, Clock::now()); !counted) {
        return error_response(counted.error());
    }
    // The time taken to compare two hashes says nothing of the secret.
    if (hash_token(offered) != hash_token(secret)) return error_response({code, if_wrong}, 401);
    backend_.quotas.forgive_guess(call.caller.address);
    return std::nullopt;
}

void Router::dispatch(const Route& route, Call call, const Respond& respond) const {
    std::optional<Lane> lane = route.lane;
    if (lane == Lane::joins && !backend_.rooms.find(call.subject) && !backend_.rooms.relays().find(call.subject)) {
        lane = Lane::requests;  // It needs the database.
    }
    if (call.request.body.size() > largest_everyday_body_bytes) lane = Lane::arenas;

    const std::string payer = route.access == Access::admin ? "" : call.caller.address;
    Task work = [this, &route, call = std::move(call), respond] { respond(answer(route, backend_, call)); };
    if (!lane) return work();
    backend_.workers.submit(*lane, payer, std::move(work),
                            [respond](const protocol::Error& error) { respond(error_response(error)); });
}

}  // namespace carom::server
