#include "client/web/site.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "shared/embedded_file.hpp"

namespace carom {

std::span<const EmbeddedFile> web_files();

namespace web {
namespace {

std::optional<std::string_view> embedded(std::string_view name) {
    const auto files = web_files();
    const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
    return file == files.end() ? std::nullopt : std::optional{file->bytes};
}

std::string_view file_name(std::string_view path) {
    constexpr std::string_view rooms = "/r/";
    if (path == "/") return "index.html";
    if (path == "/admin") return "admin.html";
    if (path == "/editor") return "editor.html";
    const bool has_id = path.size() > rooms.size() && path.rfind('/') < rooms.size();
    if (has_id && (path.starts_with(rooms) || path.starts_with("/t/"))) return "room.html";
    return path.starts_with("/assets/") ? path.substr(1) : "";
}

std::string_view content_type(std::string_view name) {
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    if (name.ends_with(".wasm")) return "application/wasm";
    if (name.ends_with(".svg")) return "image/svg+xml";
    return "text/html; charset=utf-8";
}

}  // namespace

std::optional<SiteFile> find_file(std::string_view path) {
    const std::string name{file_name(path)};
    const auto bytes = embedded(name);
    const auto gzipped = embedded(name + ".gz");
    if (!bytes || !gzipped) return std::nullopt;
    return SiteFile{.content_type = content_type(name), .bytes = *bytes, .gzipped = *gzipped};
}

}  // namespace web
}  // namespace carom
