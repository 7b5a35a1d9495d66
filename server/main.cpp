#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "server/catalog/catalog.hpp"
#include "server/program/health_check.hpp"
#include "server/program/options.hpp"
#include "server/program/process.hpp"
#include "server/rooms/user_text.hpp"
#include "server/runtime/room_threads.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;

constexpr auto housekeeping_period = 1s;
constexpr int few_connections = 50;
constexpr auto farewell_time = 400ms;

template <class T>
T or_throw(tl::expected<T, std::string> result) {
    if (!result) throw std::runtime_error{result.error()};
    return std::move(*result);
}

Catalog open_catalog(const std::optional<std::filesystem::path>& folder) {
    try {
        return Catalog{folder, [](const std::string& fault) { spdlog::warn("Left out of --arenas: {}", fault); }};
    } catch (const std::filesystem::filesystem_error& error) {
        throw std::runtime_error{fmt::format("Cannot read --arenas {}: {}.", folder->string(), error.code().message())};
    }
}

// Trimming walks the heap under its locks, so a busy server does it only after a quarter of its people have left.
void keep_house_until_stopped(const RoomThreads& rooms) {
    int peak = 0;
    while (!await_stop_signal(housekeeping_period)) {
        const int connections = rooms.census().connections;
        peak = std::max(peak, connections);
        if (connections > few_connections && 4 * connections > 3 * peak) continue;
        release_free_memory();
        peak = connections;
    }
}

// Gives the close frames a moment to reach their readers.
void await_farewells(const RoomThreads& rooms) {
    const auto deadline = Clock::now() + farewell_time;
    while (rooms.census().connections > 0 && Clock::now() < deadline) std::this_thread::sleep_for(10ms);
}

void serve(Options options) {
    const Log log{options.log};
    options.limits.connections = std::min(options.limits.connections, connections_that_fit(options.threads));
    Quotas quotas{options.limits};
    const TlsContext tls = options.tls_cert.empty() ? nullptr : or_throw(load_tls(options.tls_cert, options.tls_key));
    Listener listener{quotas, options.site.proxies, tls};
    const Endpoint bound = or_throw(listener.bind(options.listen));
    options.site.uses_tls = tls != nullptr;
    options.site.listens_on_loopback = Address::parse(bound.host).value().is_loopback();
    options.site.listen_authority = bound.to_string();

    const Catalog catalog = open_catalog(options.arenas);
    // The first name loads Unicode's tables from disk, which no room's tick should wait for.
    std::ignore = name_skeleton("Carom");
    RoomThreads rooms{options.threads, options.max_load};
    const auto lobby = or_throw(Lobby::open(options.lobby, catalog, rooms));
    Workers workers;
    const Router router{
        {*lobby, catalog, rooms, workers, quotas, listener, CAROM_VERSION}, options.site, options.secrets};
    listener.serve(
        [&](HttpRequest request, Respond respond) { router.handle(std::move(request), std::move(respond)); });

    fmt::print("listening on {}://{}\n", tls ? "https" : "http", bound.to_string());
    std::fflush(stdout);
    spdlog::info("Carom {} is ready, with {} room threads for up to {} connections", CAROM_VERSION, options.threads,
                 options.limits.connections);
    keep_house_until_stopped(rooms);

    spdlog::info("Stopping");
    lobby->shut_down();
    await_farewells(rooms);
    listener.stop();
    // Everything is saved by now, so a request that still waits for the database need not hold up the exit.
    finish_within(farewell_time, [&] { workers.stop(); });
    rooms.stop();
}

}  // namespace
}  // namespace carom::server

int main(int argc, char** argv) {
    using namespace carom::server;
    try {
        const auto options = read_options(argc, argv, CAROM_VERSION);
        if (!options) return options.error();
        prepare_process();
        if (!options->health_check) {
            serve(*options);
        } else if (!answers_health_check(options->listen, !options->tls_cert.empty())) {
            throw std::runtime_error{fmt::format("No healthy server answers at {}.", options->listen.to_string())};
        }
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        fmt::print(stderr, "carom-server: {}\n", error.what());
        return EXIT_FAILURE;
    }
}
