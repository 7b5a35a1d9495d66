#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "server/net/http.hpp"
#include "server/net/limits.hpp"

// Beast's HTTP parser and status texts, without sockets.
namespace carom::server {

// Reads one request.
class HttpRequestReader {
public:
    struct Fault {
        protocol::Error error;
        int status = 400;
    };

    explicit HttpRequestReader(const Limits& limits);
    ~HttpRequestReader();

    // Removes what it could use from the front of `input`. Gives the request once it is whole.
    [[nodiscard]] tl::expected<std::optional<HttpRequest>, Fault> read(std::string& input);

    // The sender waits to be told to send the body.
    [[nodiscard]] bool expects_continue() const;
    [[nodiscard]] std::size_t body_bytes() const;

private:
    struct Parser;
    const Limits& limits_;
    std::unique_ptr<Parser> parser_;
};

// The status line and the headers, up to the body.
[[nodiscard]] std::string response_head(const HttpResponse& response, bool keep_alive);

}  // namespace carom::server
