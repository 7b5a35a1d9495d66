#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <deque>
#include <list>
#include <thread>

#include "client/net/link.hpp"
#include "client/net/network.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"
#include "tools/load/load_client.hpp"

namespace carom::tools {
namespace {

constexpr int most_clients = 100'000;

struct LoadOptions {
    std::string server;
    std::string server_password;
    int games = 0;
    std::string arena = "duel";
    int players = 2;  // In each game.
    int spectators = 0;
    double seconds = 10;
    double inputs_per_s = 30;
};

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// Sleeping between polls, where a client would block, spares a server on the same machine the cost of waking us.
constexpr auto poll_period = 1ms;
constexpr int max_handlers_per_turn = 20'000;
constexpr int max_players_joining = 32, max_spectators_joining = 1024;
constexpr int spectators_per_lookup = 100;

void allow_most_files() {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

class LoadTest {
public:
    LoadTest(const LoadOptions& options, client::Link link) : options_{options}, link_{std::move(link)} {}

    Status run() {
        if (auto found = options_.spectators > 0 ? look_up() : Status{}; !found) return found;
        while (start_joins()) turn("joining");
        if (tally_.joined > 0) measure();
        for (LoadClient& client : players_) client.leave();
        for (LoadClient& client : spectators_) client.leave();

        for (const auto& [cause, clients] : tally_.failures) complain(fmt::format("{} clients: {}", clients, cause));
        if (tally_.failures.empty()) return {};
        return tl::unexpected{std::string{"the server did not hold every client"}};
    }

private:
    // In a cluster the answer varies, to share a crowd out. A WebSocket's address is taken as it is.
    Status look_up() {
        if (options_.server.starts_with("ws") && link_.room) {
            watched_url_ = options_.server;
            return {};
        }
        const auto room = client::read_answer<protocol::RoomInfo>(
            network_.fetch_now({.url = fmt::format("{}/v1/rooms/{}", link_.server, link_.room.value_or("plaza"))}));
        if (!room) return tl::unexpected{room.error().message};
        watched_url_ = room->url;
        return {};
    }

    // Whether any are still under way.
    bool start_joins() {
        std::erase_if(creations_, [&](const auto& creation) { return seat_players_if_created(*creation); });
        auto under_way = tally_.joining + options_.players * std::ssize(creations_);
        for (; under_way < max_players_joining && games_ < options_.games; under_way += options_.players, ++games_) {
            // Unlisted rooms, and not quick match, so that no person is matched with a script.
            creations_.push_back(
                network_.fetch({.method = "POST",
                                .url = link_.server + "/v1/rooms",
                                .body = json::write(protocol::CreateRoom{.arena = {options_.arena}, .unlisted = true}),
                                .bearer_token = options_.server_password}));
        }
        for (; under_way < max_spectators_joining && std::ssize(spectators_) < options_.spectators; ++under_way) {
            add_client(watched_url_, protocol::Role::spectator);
            if (spectators_.size() % spectators_per_lookup == 0) std::ignore = look_up();
        }
        return under_way > 0;
    }

    bool seat_players_if_created(const client::Fetch& creation) {
        if (!creation.result) return false;
        const auto room = client::read_answer<protocol::RoomInfo>(*creation.result);
        if (!room) tally_.add_failure(room.error().message, options_.players);
        for (int seat = 0; room && seat < options_.players; ++seat) add_client(room->url, protocol::Role::player);
        return true;
    }

    void add_client(const std::string& url, protocol::Role role) {
        const auto input_period = std::chrono::duration_cast<Clock::duration>(Seconds{1 / options_.inputs_per_s});
        std::deque<LoadClient>& clients = role == protocol::Role::player ? players_ : spectators_;
        clients.emplace_back(io_, tally_, url, role, static_cast<int>(clients.size()), input_period);
    }

    void measure() {
        tally_.traffic = {};
        snapshots_at_progress_ = 0;
        progress_at_ = Clock::now();
        const auto clients = tally_.joined;
        const std::clock_t cpu_at_start = std::clock();
        const auto start = Clock::now();
        while (Clock::now() - start < Seconds{options_.seconds} && tally_.joined > 0) turn("measuring");

        const double seconds = Seconds{Clock::now() - start}.count();
        const double cpu_s = static_cast<double>(std::clock() - cpu_at_start) / CLOCKS_PER_SEC;
        const auto each_second = [&](std::uint64_t total) {
            return static_cast<double>(total) / static_cast<double>(clients) / seconds;
        };
        const Traffic& traffic = tally_.traffic;
        const auto figures = [&](json::Writer& line) {
            line.required("duels", options_.games);
            line.required("spectators", options_.spectators);
            line.required("connected", tally_.joined);
            line.required("failed", wanted() - tally_.joined);
            line.required("seconds", seconds);
            line.required("snapshots_per_s_per_client", each_second(traffic.snapshots));
            line.required("bytes_per_s_per_client", std::round(each_second(traffic.bytes)));
            line.required("gap_ms", traffic.gaps);
            line.required("input_to_snapshot_ms", traffic.input_delays);
            line.required("generator_cpu_percent", std::round(100 * cpu_s / seconds));
        };
        print_line(json::write(figures, json::Precision::hundredths));
    }

    void turn(std::string_view activity) {
        std::this_thread::sleep_for(poll_period);
        network_.poll();
        io_.restart();
        for (int handlers = 0; handlers < max_handlers_per_turn && io_.poll_one() > 0; ++handlers) continue;
        const auto now = Clock::now();
        for (LoadClient& client : players_) client.send_input_if_due(now);
        if (now - progress_at_ < 1s) return;

        for (LoadClient& client : players_) client.check_silence(now);
        for (LoadClient& client : spectators_) client.check_silence(now);
        const auto snapshots =
            tally_.traffic.snapshots - std::exchange(snapshots_at_progress_, tally_.traffic.snapshots);
        fmt::print(stderr, "{}: {} of {} clients, {:.0f} snapshots a second\n", activity, tally_.joined, wanted(),
                   static_cast<double>(snapshots) / Seconds{now - std::exchange(progress_at_, now)}.count());
    }

    [[nodiscard]] int wanted() const { return options_.players * options_.games + options_.spectators; }

    const LoadOptions& options_;
    client::Link link_;
    client::Network network_;
    std::string watched_url_;
    std::list<std::shared_ptr<const client::Fetch>> creations_;
    boost::asio::io_context io_{1};
    std::deque<LoadClient> players_, spectators_;
    int games_ = 0;  // Started so far.
    Tally tally_;
    Clock::time_point progress_at_ = Clock::now();
    std::uint64_t snapshots_at_progress_ = 0;
};

Status load(const LoadOptions& options) {
    auto link = client::parse_link(options.server);
    if (!link) return tl::unexpected{link.error()};
    allow_most_files();
    return LoadTest{options, std::move(*link)}.run();
}

}  // namespace

void add_load(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("load", "Play and spectate on a server, and report how it keeps up");
    auto& options = options_for<LoadOptions>(command, chosen, load);
    command.add_option("SERVER", options.server, "Its address; or a room's link, for the spectators")->required();
    CLI::App& clients = *command.add_option_group("Clients")->require_option(1, 2);
    clients.add_option("--games,--duels", options.games, "Rooms to play in")->check(between(0, most_clients));
    clients.add_option("--spectators", options.spectators, "Watchers of the plaza")->check(between(0, most_clients));
    command.add_option("--arena", options.arena, "What each room plays")->capture_default_str();
    command.add_option("--players", options.players, "In each room")->capture_default_str()->check(between(1, 16));
    command.add_option("--seconds", options.seconds, "How long to measure, once all have joined")
        ->capture_default_str()
        ->check(between(0.1, most_seconds));
    command.add_option("--input-rate", options.inputs_per_s, "Each player's inputs a second")
        ->capture_default_str()
        ->check(between(1, 1000));
    command.add_option("--server-password", options.server_password, "For a private server")
        ->envname("CAROM_SERVER_PASSWORD");
}

}  // namespace carom::tools
