#include "server/net/http.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "protocol/api.hpp"
#include "server/telemetry/metrics.hpp"

namespace carom::server {
namespace {

int usual_status(protocol::ErrorCode code) {
    using enum protocol::ErrorCode;
    switch (code) {
        case bad_password:
        case bad_token:
            return 401;
        case forbidden:
        case banned:
            return 403;
        case not_found:
        case room_closed:
            return 404;
        case room_full:
            return 409;
        case too_large:
            return 413;
        case rate_limited:
            return 429;
        case unavailable:
            return 503;
        default:
            return 400;
    }
}

}  // namespace

std::string HttpRequest::header(std::string_view lower_case_name) const {
    std::string joined;
    for (const auto& [name, value] : headers) {
        if (name == lower_case_name) joined.append(joined.empty() ? "" : ",").append(value);
    }
    return joined;
}

std::string http_date() { return fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr))); }

HttpResponse json_response(std::string body, int status) {
    return {.status = status,
            .headers = {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}},
            .body = std::move(body)};
}

HttpResponse error_response(const protocol::Error& error, int status) {
    metrics::count_refusal(error.code);
    HttpResponse response = json_response(json::write(error), status != 0 ? status : usual_status(error.code));
    if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
    response.error = error;
    return response;
}

}  // namespace carom::server
