#include <fmt/format.h>

#include <algorithm>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <charconv>

#include "client/net/operations.hpp"
#include "client/net/transport.hpp"

namespace carom::client {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

bool is_control(char character) { return static_cast<unsigned char>(character) < ' ' || character == '\x7f'; }

// One request on a connection of its own.
class Exchange : public Fetch, public std::enable_shared_from_this<Exchange> {
public:
    explicit Exchange(asio::io_context& io) : transport_{io}, deadline_{io} {}

    void start(HttpRequest request) {
        auto address = parse_address(request.url);
        if (!address) return fail(address.error());
        if (std::ranges::any_of(request.bearer_token, is_control)) {
            return fail("a password or token cannot hold a line break or other control character");
        }
        authority_ = address->authority;
        max_response_bytes_ = request.max_response_bytes;
        response_.body_limit(request.max_response_bytes);

        deadline_.expires_after(request.timeout);
        deadline_.async_wait([self = shared_from_this(), timeout = request.timeout](error_code cancelled) {
            if (cancelled) return;
            self->fail(fmt::format("{} did not answer within {} s", self->authority_,
                                   std::chrono::duration<double>{timeout}.count()));
        });
        compose(std::move(request), *address);
        transport_.open(std::move(*address), [self = shared_from_this()](std::optional<std::string> failure) {
            failure ? self->fail(std::move(*failure)) : self->send();
        });
    }

    void fail(std::string sentence) { end(tl::unexpected{std::move(sentence)}); }

private:
    void compose(HttpRequest request, const Address& address) {
        request_.method_string(request.method);
        request_.target(address.target());
        request_.set(http::field::host, address.authority);
        request_.keep_alive(false);
        for (const auto& [name, value] : request.headers) request_.set(name, value);
        if (!request.bearer_token.empty()) request_.set(http::field::authorization, "Bearer " + request.bearer_token);
        if (!request.body.empty()) request_.set(http::field::content_type, "application/json");
        request_.body() = std::move(request.body);
        request_.prepare_payload();
    }

    void send() {
        // A server that refuses a request may stop reading it, so its answer is read even if the write fails.
        http::async_write(transport_, request_, [self = shared_from_this()](error_code, std::size_t) {
            http::async_read(self->transport_, self->buffer_, self->response_,
                             [self](error_code error, std::size_t) { self->on_response(error); });
        });
    }

    void on_response(error_code error) {
        auto& response = response_.get();
        if (error == http::error::body_limit) {
            return fail(fmt::format("the answer from {} is larger than {} bytes", authority_, max_response_bytes_));
        }
        if (error) return fail(fmt::format("{} gave no HTTP answer: {}", authority_, error.message()));
        // Following a redirection would carry passwords to an address that the user never gave.
        if (http::to_status_class(response.result_int()) == http::status_class::redirection) {
            return fail(fmt::format("{} has moved to {}", authority_, std::string{response[http::field::location]}));
        }
        const auto wait = response[http::field::retry_after];
        int wait_s = 0;
        std::from_chars(wait.data(), wait.data() + wait.size(), wait_s);
        end(HttpResponse{static_cast<int>(response.result_int()), std::move(response.body()),
                         std::chrono::seconds{wait_s}});
    }

    void end(HttpResult outcome) {
        if (!result) result = std::move(outcome);
        was_refused = transport_.was_refused();
        deadline_.cancel();
        transport_.close();
    }

    Transport transport_;
    asio::steady_timer deadline_;
    std::string authority_;
    std::size_t max_response_bytes_ = 0;
    http::request<http::string_body> request_;
    boost::beast::flat_buffer buffer_;
    http::response_parser<http::string_body> response_;
};

}  // namespace

std::shared_ptr<const Fetch> start_fetch(asio::io_context& io, HttpRequest request) {
    auto exchange = std::make_shared<Exchange>(io);
    exchange->start(std::move(request));
    return {exchange.get(), [exchange](const Fetch* /*handle*/) { exchange->fail("abandoned"); }};
}

}  // namespace carom::client
