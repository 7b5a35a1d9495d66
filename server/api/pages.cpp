#include "server/api/pages.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <new>

#include "client/web/site.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

constexpr std::string_view html_type = "text/html; charset=utf-8";

constexpr std::string_view error_page = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Carom</title>
<link rel="icon" href="{root}/assets/icon.svg">
<link rel="stylesheet" href="{root}/assets/error.css">
</head>
<body>
<main>
<h1>{title}</h1>
<p>{message}</p>
<a class="button primary" href="{root}/">Go to the lobby</a>
</main>
</body>
</html>
)";

constexpr std::string_view preview_tags = R"(<meta property="og:type" content="website">
<meta property="og:site_name" content="Carom">
<meta property="og:title" content="{}">
<meta property="og:description" content="{} It runs in your browser, with nothing to install.">
<meta name="twitter:card" content="summary">
)";

std::string html_escaped(std::string_view text) {
    constexpr std::string_view markup = "<>&\"'";
    std::string escaped;
    for (const char letter : text) {
        escaped += markup.find(letter) == std::string_view::npos ? std::string{letter} : fmt::format("&#{:d};", letter);
    }
    return escaped;
}

std::string gzip(std::string_view bytes) {
    constexpr int with_gzip_header = 16, memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + with_gzip_header, memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc{};
    }
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

HttpHeaders page_headers(std::string_view content_type) {
    return {{"Content-Type", std::string{content_type}},
            {"Content-Security-Policy", std::string{web::content_security_policy}},
            {"Referrer-Policy", "same-origin"},
            {"Cache-Control", "no-cache"},
            {"Vary", "Accept-Encoding"}};
}

HttpResponse serve(const web::SiteFile& file, const HttpRequest& request) {
    HttpResponse response{.headers = page_headers(file.content_type)};
    // A weak validator, since both encodings share it.
    const std::string tag = fmt::format("\"{:x}\"", std::hash<std::string_view>{}(file.gzipped));
    response.headers.emplace_back("ETag", "W/" + tag);
    if (const std::string cached = request.header("if-none-match");
        cached == "*" || cached.find(tag) != std::string::npos) {
        response.status = 304;
    } else if (request.header("accept-encoding").find("gzip") != std::string::npos) {
        response.headers.emplace_back("Content-Encoding", "gzip");
        response.body = file.gzipped;
    } else {
        response.body = file.bytes;
    }
    return response;
}

// A chat program's servers fetch the link, and keep what they read. So they learn only what the public list shows, and
// nothing that changes by the minute.
std::string preview_of(const Backend& backend, const Call& call) {
    const auto room = call.server_is_private ? std::nullopt : backend.lobby.find_public_room(call.subject, call.caller);
    if (!room) return fmt::format(preview_tags, "An invitation to Carom", "Come and play.");
    return fmt::format(preview_tags, html_escaped(room->name),
                       fmt::format("Come and {} {}.", room->seats > 0 ? "play" : "watch", html_escaped(room->arena)));
}

}  // namespace

HttpResponse site_file(const Backend&, const Call& call) {
    const auto file = web::find_file(call.path);
    if (!file) throw Refused{ErrorCode::not_found, fmt::format("There is nothing at {}.", call.path)};
    return serve(*file, call.request);
}

HttpResponse room_page(const Backend& backend, const Call& call) {
    std::string page{web::find_file(call.path).value().bytes};
    page.insert(page.find("</head>"), preview_of(backend, call));
    return serve({.content_type = html_type, .bytes = page, .gzipped = gzip(page)}, call.request);
}

Respond with_error_pages(const Call& call, Respond respond) {
    return [root = call.prefix, respond = std::move(respond)](HttpResponse response) {
        if (response.error) {
            response.headers = page_headers(html_type);
            response.body = fmt::format(
                error_page, fmt::arg("title", response.status == 404 ? "No such page" : "That did not work"),
                fmt::arg("message", html_escaped(response.error->message)), fmt::arg("root", html_escaped(root)));
        }
        respond(std::move(response));
    };
}

}  // namespace carom::server
