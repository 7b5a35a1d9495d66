#include "client/net/network.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <thread>

// tests/e2e/test_caromctl_watch.py covers TLS and open WebSockets, against Python's server.
namespace carom::client {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// Answers one connection on loopback with fixed bytes, and keeps it open until the client hangs up.
class CannedServer {
public:
    explicit CannedServer(std::string answer) : listener_{socket(AF_INET, SOCK_STREAM, 0)} {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        auto* const generic = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        EXPECT_EQ(bind(listener_, generic, size) + listen(listener_, 1) + getsockname(listener_, generic, &size), 0);
        url = fmt::format("http://127.0.0.1:{}/route?a=b", ntohs(address.sin_port));
        thread_ = std::thread{[this, answer = std::move(answer)] { serve(answer); }};
    }

    ~CannedServer() {
        shutdown(listener_, SHUT_RDWR);
        if (thread_.joinable()) thread_.join();
        close(listener_);
    }

    [[nodiscard]] std::string request() {
        thread_.join();
        return request_;
    }

    std::string url;

private:
    void serve(std::string answer) {
        const int connection = accept(listener_, nullptr, nullptr);
        std::array<char, 4096> block;
        for (ssize_t size = 0; (size = recv(connection, block.data(), block.size(), 0)) > 0; answer.clear()) {
            request_.append(block.data(), static_cast<std::size_t>(size));
            send(connection, answer.data(), answer.size(), MSG_NOSIGNAL);
        }
        close(connection);
    }

    int listener_;
    std::string request_;
    std::thread thread_;
};

std::string answer(int status, std::string_view body) {
    return fmt::format("HTTP/1.1 {} X\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
}

std::string failure_of(HttpRequest request) {
    const auto body = body_of(Network{}.fetch_now(std::move(request)));
    return body ? "it succeeded" : fmt::format("{}: {}", to_string(body.error().code), body.error().message);
}

SocketClosed end_of(SocketOptions options) {
    Network network;
    const auto socket = network.connect(std::move(options));
    for (;; network.wait(1s)) {
        if (const auto event = socket->next_event()) return std::get<SocketClosed>(*event);
    }
}

TEST(Fetch, SendsTheRequestAndGivesTheAnswer) {
    CannedServer server{answer(201, "made")};
    const auto result =
        Network{}.fetch_now({.method = "POST", .url = server.url, .body = "{}", .bearer_token = "sesame"});
    ASSERT_TRUE(result) << result.error();
    EXPECT_EQ(result->status, 201);
    EXPECT_EQ(result->body, "made");
    EXPECT_THAT(server.request(),
                AllOf(testing::StartsWith("POST /route?a=b HTTP/1.1\r\n"),
                      HasSubstr("Authorization: Bearer sesame\r\n"), testing::EndsWith("\r\n\r\n{}")));
}

TEST(Fetch, GivesTheServersOwnError) {
    const CannedServer server{answer(404, R"({"code":"not_found","message":"no such room"})")};
    EXPECT_EQ(failure_of({.url = server.url}), "not_found: no such room");
}

TEST(Fetch, AProxysErrorPageIsWorthARetry) {
    const CannedServer server{answer(502, "<html>")};
    EXPECT_THAT(failure_of({.url = server.url}), HasSubstr("unavailable: the answer was HTTP status 502"));
}

TEST(Fetch, NamesARedirectionAndDoesNotFollowIt) {
    const CannedServer server{"HTTP/1.1 308 X\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n"};
    EXPECT_THAT(failure_of({.url = server.url}), HasSubstr("has moved to /elsewhere"));
}

TEST(Fetch, RefusesAnAnswerPastItsLimit) {
    const CannedServer at_limit{answer(200, std::string(100, 'x'))}, past_limit{answer(200, std::string(101, 'x'))};
    EXPECT_EQ(failure_of({.url = at_limit.url, .max_response_bytes = 100}), "it succeeded");
    EXPECT_THAT(failure_of({.url = past_limit.url, .max_response_bytes = 100}), HasSubstr("larger than 100 bytes"));
}

TEST(Fetch, RefusesAnAnswerThatAnnouncesTooMuchWithoutWaitingForIt) {
    const CannedServer server{"HTTP/1.1 200 X\r\nContent-Length: 99999999999\r\n\r\nthe start"};
    EXPECT_THAT(failure_of({.url = server.url}), HasSubstr("larger than"));
}

TEST(Fetch, GivesUpOnAServerThatNeverAnswers) {
    const CannedServer server{""};
    EXPECT_THAT(failure_of({.url = server.url, .timeout = 50ms}), HasSubstr("did not answer within 0.05 s"));
}

TEST(Fetch, ATokenCannotAddAHeader) {
    const CannedServer server{answer(200, "")};
    EXPECT_THAT(failure_of({.url = server.url, .bearer_token = "a\r\nX: b"}), HasSubstr("control character"));
}

TEST(Fetch, SaysWhenThePortSpeaksNoTls) {
    const CannedServer server{answer(400, "")};
    EXPECT_THAT(failure_of({.url = "https" + server.url.substr(4)}), HasSubstr("does not speak TLS"));
}

TEST(Socket, ARefusedUpgradeGivesTheServersError) {
    const CannedServer server{answer(403, R"({"code":"banned","message":"go away"})")};
    EXPECT_EQ(end_of({.url = server.url}).refusal, (protocol::Error{protocol::ErrorCode::banned, "go away"}));
}

TEST(Socket, GivesUpOnAServerThatNeverAnswers) {
    const CannedServer server{""};
    const SocketClosed closed = end_of({.url = server.url, .connect_timeout = 50ms});
    EXPECT_FALSE(closed.code);
    EXPECT_THAT(closed.reason, HasSubstr("did not answer in time"));
}

TEST(Socket, ABacklogEndsTheConnection) {
    const CannedServer server{""};
    Network network;
    const auto socket = network.connect({.url = server.url});
    socket->send_text(std::string(std::size_t{4} << 20, 'x'));
    socket->send_text(std::string((std::size_t{1} << 20) + 1, 'x'));
    EXPECT_FALSE(socket->next_event());
    socket->send_text("x");
    EXPECT_THAT(std::get<SocketClosed>(socket->next_event().value()).reason, HasSubstr("stopped reading"));
}

}  // namespace
}  // namespace carom::client
