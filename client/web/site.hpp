#pragma once

#include <optional>
#include <string_view>

namespace carom::web {

// Pages hold no inline script or style. A room's WebSocket may be on another server of the cluster, hence the schemes.
inline constexpr std::string_view content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct SiteFile {
    std::string_view content_type;
    std::string_view bytes;
    std::string_view gzipped;  // For a request that accepts gzip.
};

// The page or asset at a request's path, given without its query and without the server's path prefix: "/", "/r/ID",
// "/admin", "/editor" or "/assets/NAME". Pages link relatively, so they work unchanged under any prefix as long as the
// lobby's address ends in a slash.
[[nodiscard]] std::optional<SiteFile> find_file(std::string_view path);

}  // namespace carom::web
