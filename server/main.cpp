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
// The last try to save may begin just before --shutdown-seconds is over, and wait this long for a lock.
constexpr auto last_try_time = 1500ms;

template <class T>
T or_throw(tl::expected<T, std::string> result) {
    if (!result) throw std::runtime_error{result.error()};
    return std::move(*result);
}

std::string unreadable_arenas(const std::filesystem::filesystem_error& error, const Options& options) {
    return fmt::format("Cannot read --arenas {}: {}.", options.arenas->string(), error.code().message());
}

Catalog open_catalog(const Options& options) try {
    return Catalog{options.arenas, [](const std::string& fault) { spdlog::warn("In --arenas: {}", fault); }};
} catch (const std::filesystem::filesystem_error& error) {
    throw std::runtime_error{unreadable_arenas(error, options)};
}

tl::expected<TlsContext, std::string> load_certificate(const Options& options) {
    return options.tls_cert.empty() ? TlsContext{} : load_tls(options.tls_cert, options.tls_key);
}

void reload(const Options& options, Listener& listener, Catalog& catalog) {
    const auto certificate = load_certificate(options).map([&](TlsContext tls) { listener.use_tls(std::move(tls)); });
    if (!certificate) spdlog::error("{} The old certificate stays in use.", certificate.error());
    try {
        catalog.reload();
    } catch (const std::filesystem::filesystem_error& error) {
        spdlog::error("{} The old arenas stay in use.", unreadable_arenas(error, options));
    }
    spdlog::info("The reload is done");
}

// Trimming walks the heap under its locks, so a busy server does it only after a quarter of its people have left.
void keep_house_until_stopped(RoomThreads& rooms, const Task& reload_files) {
    int peak = 0;
    for (Signal signal{}; signal != Signal::stop; signal = await_signal(housekeeping_period)) {
        if (signal == Signal::reload) reload_files();
        rooms.probe();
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

// Gives the exit code.
int serve(Options options) {
    const Log log{options.log};
    options.limits.connections = std::min(options.limits.connections, connections_that_fit(options.threads));
    Quotas quotas{options.limits};
    const TlsContext tls = or_throw(load_certificate(options));
    Listener listener{quotas, options.site.proxies, tls};
    const Endpoint bound = or_throw(listener.bind(options.listen));
    options.site.uses_tls = tls != nullptr;
    options.site.listens_on_loopback = Address::parse(bound.host).value().is_loopback();
    options.site.listen_authority = bound.to_string();

    Catalog catalog = open_catalog(options);
    // The first name loads Unicode's tables from disk, which no room's tick should wait for.
    std::ignore = name_skeleton("Carom");
    RoomThreads rooms{options.threads, options.max_load, quotas};
    const auto lobby = or_throw(Lobby::open(options.lobby, catalog, rooms));
    NoticeBoard notices;
    Workers workers{quotas};
    const Router router{
        {*lobby, catalog, rooms, workers, quotas, notices, CAROM_VERSION}, options.site, options.secrets};
    listener.serve(
        [&](HttpRequest request, Respond respond) { router.handle(std::move(request), std::move(respond)); });

    fmt::print("listening on {}://{}\n", tls ? "https" : "http", bound.to_string());
    std::fflush(stdout);
    spdlog::info("Carom {} is ready, with {} room threads for up to {} connections", CAROM_VERSION, options.threads,
                 options.limits.connections);
    keep_house_until_stopped(rooms, [&] { reload(options, listener, catalog); });

    spdlog::info("Stopping");
    exit_after(options.lobby.shutdown_patience + last_try_time, EXIT_FAILURE);
    lobby->set_draining(true);
    rooms.relays().end_all(CloseCode::going_away, "The server is shutting down.");
    const int code = lobby->shut_down() ? EXIT_SUCCESS : EXIT_FAILURE;
    await_farewells(rooms);
    listener.stop();
    // Nothing is left to save, so a request that still waits for the database need not hold up the exit.
    exit_after(farewell_time, code);
    workers.stop();
    rooms.stop();
    exit_after({}, code);
    return code;
}

}  // namespace
}  // namespace carom::server

int main(int argc, char** argv) {
    using namespace carom::server;
    try {
        const auto options = read_options(argc, argv, CAROM_VERSION);
        if (!options) return options.error();
        prepare_process();
        if (!options->health_check) return serve(*options);
        if (!answers_health_check(options->listen, !options->tls_cert.empty())) {
            throw std::runtime_error{fmt::format("No healthy server answers at {}.", options->listen.to_string())};
        }
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        fmt::print(stderr, "carom-server: {}\n", error.what());
        return EXIT_FAILURE;
    }
}
