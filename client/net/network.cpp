#include "client/net/network.hpp"

#include <fmt/format.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "client/net/in_process_server.hpp"
#include "client/net/operations.hpp"

namespace carom::client {
namespace {

using namespace std::chrono_literals;

// So that a server that never stops sending cannot freeze the caller's loop.
constexpr int max_handlers_per_poll = 20'000;
constexpr auto time_to_leave = 500ms;

}  // namespace

protocol::Result<std::string> body_of(const HttpResult& result) {
    using protocol::ErrorCode;
    if (!result) return refuse(ErrorCode::unavailable, result.error());
    if (result->status / 100 == 2) return result->body;
    if (auto error = protocol::read_json<protocol::Error>(result->body)) return tl::unexpected{std::move(*error)};

    // A proxy says this while the server behind it restarts, even 404, so it is worth trying again.
    return refuse(ErrorCode::unavailable,
                  fmt::format("the answer was HTTP status {}, and not from a Carom server", result->status));
}

struct Network::Workings {
    [[nodiscard]] std::optional<Address> in_process_address(std::string_view url) const {
        if (!in_process) return std::nullopt;
        const auto address = parse_address(url);
        return address && address->host == in_process_host ? std::optional{*address} : std::nullopt;
    }

    std::unique_ptr<InProcessServer> in_process;
    int leaving = 0;
    boost::asio::io_context io{1};
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> never_idle{io.get_executor()};
};

Network::Network() : workings_{std::make_unique<Workings>()} {}

Network::~Network() {
    const auto deadline = std::chrono::steady_clock::now() + time_to_leave;
    while (workings_->leaving > 0 && std::chrono::steady_clock::now() < deadline) workings_->io.run_one_until(deadline);
}

std::shared_ptr<const Fetch> Network::fetch(HttpRequest request) {
    if (const auto address = workings_->in_process_address(request.url)) {
        return std::make_shared<Fetch>(Fetch{workings_->in_process->answer(request, *address)});
    }
    return start_fetch(workings_->io, std::move(request));
}

std::shared_ptr<Socket> Network::connect(SocketOptions options) {
    if (const auto address = workings_->in_process_address(options.url))
        return workings_->in_process->connect(*address);
    return start_socket(workings_->io, std::move(options), workings_->leaving);
}

void Network::attach(std::unique_ptr<InProcessServer> server) { workings_->in_process = std::move(server); }

void Network::poll() {
    if (workings_->in_process) workings_->in_process->advance(std::chrono::steady_clock::now());
    int handlers = 0;
    while (handlers < max_handlers_per_poll && workings_->io.poll_one() > 0) ++handlers;
}

void Network::wait(std::chrono::microseconds longest) {
    const auto now = std::chrono::steady_clock::now();
    const auto end = now + longest;
    workings_->io.run_one_until(workings_->in_process ? std::min(end, workings_->in_process->advance(now)) : end);
    poll();
}

void Network::wake() {
    boost::asio::post(workings_->io, [] {});
}

HttpResult Network::fetch_now(HttpRequest request) {
    const auto under_way = fetch(std::move(request));
    while (!under_way->result) wait(1s);
    return *under_way->result;
}

}  // namespace carom::client
