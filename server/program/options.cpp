#include "server/program/options.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace carom::server {
namespace {

constexpr int wrong_call = 2;
constexpr int largest_setting = 1'000'000'000;
constexpr int most_threads = 256;

// Flags that are set apart in --help, and that the environment can set too. CLI11 takes an empty variable as unset.
class FlagGroup {
public:
    FlagGroup(CLI::App& app, std::string title) : app_(app), title_(std::move(title)) {}

    CLI::Option* text(const std::string& name, const std::string& type, std::string& value, const std::string& help) {
        return finish(app_.add_option(name, value, help), name)->type_name(type);
    }

    CLI::Option* toggle(const std::string& name, bool& value, const std::string& help) {
        return finish(app_.add_flag(name, value, help), name);
    }

    template <class Number>
    void number(const std::string& name, Number& value, const std::string& help, double most = largest_setting) {
        const double least = std::is_integral_v<Number> ? 1 : 0.001;
        const auto check = [=](const std::string& text) -> std::string {
            Number parsed{};
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), parsed);
            const auto amount = static_cast<double>(parsed);
            if (error == std::errc{} && end == text.data() + text.size() && amount >= least && amount <= most)
                return {};
            return fmt::format("{} is not a {}number from {} to {}", text, least == 1 ? "whole " : "", least, most);
        };
        finish(app_.add_option(name, value, help), name)->type_name("N")->check(check)->capture_default_str();
    }

    // `parse` gives an optional. A flag whose `target` is a list may be repeated, and takes a list with commas.
    template <class Parse, class Target>
    void parsed(const std::string& name, const std::string& type, Parse parse, Target& target,
                const std::string& example, const std::string& help) {
        constexpr bool repeats = requires { target.push_back(*parse("")); };
        const auto take = [=, &target](const std::string& text) {
            const auto value = parse(text);
            if (!value) throw CLI::ValidationError{name, fmt::format("expected {}, such as {}", type, example)};
            if constexpr (repeats) {
                target.push_back(*value);
            } else {
                target = *value;
            }
        };
        CLI::Option* const option = finish(app_.add_option(name, help)->each(take), name)->type_name(type)->expected(1);
        if (repeats) option->delimiter(',')->take_all();
    }

private:
    CLI::Option* finish(CLI::Option* option, const std::string& name) {
        std::string variable = "CAROM_" + name.substr(2);
        std::ranges::transform(variable, variable.begin(),
                               [](unsigned char letter) { return letter == '-' ? '_' : std::toupper(letter); });
        return option->envname(variable)->group(title_)->take_last();
    }

    CLI::App& app_;
    std::string title_;
};

// Flags that need converting before they are Options.
struct RawFlags {
    std::string data, database, arenas, log_format = "text";
    bool no_address_limits = false;
    int rooms_per_address = *LobbySettings{}.max_rooms_per_address;
    int tournaments_per_address = *LobbySettings{}.max_tournaments_per_address;
    std::int64_t replay_megabytes = LobbySettings{}.max_replay_bytes >> 20;
    std::int64_t replay_days = LobbySettings{}.max_replay_age / std::chrono::days{1};
    double sleep_s = Seconds{LobbySettings{}.sleep_after}.count();
    double shutdown_s = Seconds{LobbySettings{}.shutdown_patience}.count();
};

std::optional<Endpoint> parse_endpoint(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || colon == 0) return std::nullopt;
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    Endpoint endpoint{std::string{host}};
    const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), endpoint.port);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return endpoint;
}

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), most_threads) : 1;
}

std::filesystem::path default_data_folder() {
    const auto folder = [](const char* variable) {
        const char* const value = std::getenv(variable);
        return std::filesystem::path{value != nullptr ? value : ""};
    };
    if (folder("XDG_DATA_HOME").is_absolute()) return folder("XDG_DATA_HOME") / "carom";
    if (folder("HOME").is_absolute()) return folder("HOME") / ".local/share/carom";
    throw CLI::ValidationError{"--data", "needed, since HOME is not set"};
}

void add_network_flags(FlagGroup flags, Options& options) {
    SitePolicy& site = options.site;
    flags.parsed("--listen", "HOST:PORT", parse_endpoint, options.listen, "0.0.0.0:7340",
                 "Default 127.0.0.1:7340. Port 0 picks a free one");
    flags.parsed("--public-url", "URL", SiteUrl::parse, site.public_url, "https://example.org/carom",
                 "How others reach this server. Default: from each request's Host");
    flags.parsed("--link-url", "URL", SiteUrl::parse, site.link_url, "https://example.org",
                 "A cluster's common address, for invitations. Default: --public-url");
    flags.parsed("--allow-origin", "ORIGIN", SiteUrl::parse, site.allowed_origins, "https://example.org",
                 "Another site whose pages may use this server; may be repeated");
    flags.parsed("--trusted-proxy", "CIDR", Network::parse, site.proxies.networks, "10.0.0.0/8",
                 "Whose X-Forwarded-For to believe; may be repeated");
    auto* const cert = flags.text("--tls-cert", "FILE", options.tls_cert, "A PEM certificate chain: serve HTTPS");
    flags.text("--tls-key", "FILE", options.tls_key, "Its private key")->needs(cert);
    flags.text("--server-password", "TEXT", options.secrets.server_password,
               "Needed to list or create rooms, for quick match and for results");
    flags.text("--admin-token", "TOKEN", options.secrets.admin_token, "Turns on /admin and `caromctl admin`");
}

void add_running_flags(FlagGroup flags, Options& options, RawFlags& raw) {
    flags.text("--data", "DIR", raw.data, "Where the embedded database lives. Default: ~/.local/share/carom");
    flags.text("--database", "URL", raw.database, "postgresql://... instead; servers that share it form a cluster");
    flags.text("--arenas", "DIR", raw.arenas, "More arenas to offer; each folder in it is a campaign");
    flags.number("--threads", options.threads, "Room threads. Default: the cores that the process may use",
                 most_threads);
    flags.text("--log-format", "FORMAT", raw.log_format, "Default: text")->check(CLI::IsMember{{"text", "json"}});
    flags.text("--log-level", "LEVEL", options.log.level, "Default: info")
        ->check(CLI::IsMember{{"debug", "info", "warning", "error"}});
}

void add_webhook_flags(FlagGroup flags, webhooks::Receiver& webhook) {
    flags.parsed("--webhook", "URL", webhooks::parse_url, webhook.url, "https://example.org/results",
                 "Where finished matches and tournaments are posted");
    flags.parsed("--webhook-format", "FORMAT", webhooks::parse_format, webhook.format, "json, slack or discord",
                 "json (the default), slack or discord");
    flags.parsed("--webhook-secret", "SECRET", webhooks::parse_secret, webhook.signing_key,
                 "whsec_ and 32 random bytes in base64", "whsec_...: sign as Standard Webhooks does");
}

void add_connection_limits(FlagGroup flags, Limits& limits) {
    flags.number("--max-header-bytes", limits.header_bytes, "Of one request", UINT16_MAX - 2);
    flags.number("--max-body-bytes", limits.body_bytes, "Of one request, or of a set_arena message");
    flags.number("--max-message-bytes", limits.message_bytes, "Of any other message");
    flags.number("--max-json-depth", limits.json_depth, "Nesting in a body or message");
    flags.number("--max-json-values", limits.json_values, "Values in a body or message");
    flags.number("--max-messages-per-second", limits.messages_per_s, "More are refused");
    flags.number("--max-refusals-per-second", limits.refusals_per_s, "More close the connection");
    flags.number("--max-bytes-per-second", limits.bytes_per_s, "More close the connection");
    flags.number("--max-queued-messages", limits.queued_messages, "Waiting for a reader that has stalled");
    flags.number("--request-seconds", limits.request_s, "To finish sending a request or a message");
    flags.number("--join-seconds", limits.join_s, "From the upgrade to `join`");
    flags.number("--silence-seconds", limits.silence_s, "Without a sign of life, until a connection is dropped");
}

void add_address_limits(FlagGroup flags, Limits& limits, RawFlags& raw) {
    flags.number("--max-connections-per-address", limits.connections_per_address, "HTTP and WebSocket together");
    flags.number("--max-requests-per-second", limits.requests_per_s, "Upgrades included");
    flags.number("--max-rooms-per-address", raw.rooms_per_address, "Created and still awake");
    flags.number("--max-room-megabytes-per-address", limits.room_megabytes_per_address,
                 "The most that its rooms could take");
    flags.number("--max-work-per-address", limits.work_per_address, "The share of a core for its requests and arenas",
                 most_threads);
    flags.number("--max-tournaments-per-address", raw.tournaments_per_address, "Created and not finished");
    flags.number("--max-wrong-passwords-per-minute", limits.wrong_passwords_per_minute,
                 "Admin tokens and short codes included");
    flags.toggle("--no-address-limits", raw.no_address_limits, "Turns these off");
}

void add_server_limits(FlagGroup flags, Options& options, RawFlags& raw) {
    flags.number("--max-connections", options.limits.connections, "Fewer if the descriptor limit is lower");
    flags.number("--max-rooms", options.lobby.max_rooms, "Awake on this server");
    flags.number("--max-room-megabytes", options.limits.room_megabytes, "The most that those could take");
    flags.number("--max-sleeping-rooms", options.lobby.max_sleeping_rooms, "Empty rooms that their links can wake");
    flags.number("--sleep-seconds", raw.sleep_s, "How long an empty room stays awake");
    flags.number("--max-spectators", options.lobby.max_spectators, "In one room, on all servers");
    flags.number("--max-load", options.max_load, "The share of the room threads' time past which new rooms are refused",
                 1);
    flags.number("--shutdown-seconds", raw.shutdown_s, "How long a stopping server waits for its database", 3600);
    flags.number("--max-replay-megabytes", raw.replay_megabytes, "Past this the oldest replays are dropped");
    flags.number("--max-replay-days", raw.replay_days, "Older replays are dropped", 36'500);
}

void complete(Options& options, const RawFlags& raw) {
    if (!options.tls_cert.empty() && options.tls_key.empty()) throw CLI::RequiresError{"--tls-cert", "--tls-key"};
    if (options.health_check) return;

    LobbySettings& lobby = options.lobby;
    if (raw.database.empty()) {
        lobby.store.data_folder = raw.data.empty() ? default_data_folder() : std::filesystem::path{raw.data};
    } else if (options.site.public_url) {
        lobby.store.postgres_url = raw.database;
    } else {
        throw CLI::ValidationError{"--database", "needs --public-url, by which players reach this server's rooms"};
    }
    if (options.site.public_url) lobby.public_url = options.site.public_url->to_string();
    lobby.max_rooms_per_address = raw.no_address_limits ? std::nullopt : std::optional{raw.rooms_per_address};
    lobby.max_tournaments_per_address =
        raw.no_address_limits ? std::nullopt : std::optional{raw.tournaments_per_address};
    lobby.max_replay_bytes = raw.replay_megabytes << 20;
    lobby.max_replay_age = std::chrono::days{raw.replay_days};
    lobby.sleep_after = std::chrono::duration_cast<std::chrono::milliseconds>(Seconds{raw.sleep_s});
    lobby.shutdown_patience = std::chrono::duration_cast<std::chrono::milliseconds>(Seconds{raw.shutdown_s});
    if (!raw.arenas.empty()) options.arenas = raw.arenas;
    options.limits.per_address = !raw.no_address_limits;
    options.log.json = raw.log_format == "json";
}

// The value of a mistyped flag may be a password, so only the flags' names are shown.
void refuse_unknown(const std::vector<std::string>& arguments) {
    if (arguments.empty()) return;
    const auto flag = std::ranges::find_if(arguments, [](const std::string& text) { return text.starts_with("--"); });
    if (flag == arguments.end()) throw CLI::ValidationError{"An argument stands without a flag"};
    throw CLI::ValidationError{flag->substr(0, flag->find('=')), "there is no such flag"};
}

}  // namespace

tl::expected<Options, int> read_options(int argc, const char* const* argv, const std::string& version) {
    Options options{.threads = usable_cores()};
    RawFlags raw;
    CLI::App app{"Hosts Carom's rooms.", "carom-server"};
    app.allow_extras()->get_formatter()->column_width(42);
    app.set_version_flag("--version", "carom-server " + version);
    app.add_flag("--health-check", options.health_check, "Exit with 0 if a server answers at --listen, or else with 1");
    add_network_flags({app, "Network and access"}, options);
    add_running_flags({app, "Running"}, options, raw);
    add_webhook_flags({app, "Webhook"}, options.lobby.webhook);
    add_connection_limits({app, "Limits for one connection"}, options.limits);
    add_address_limits({app, "Limits for one address (IPv6: one /64)"}, options.limits, raw);
    add_server_limits({app, "Limits for the server"}, options, raw);
    try {
        app.parse(argc, argv);
        refuse_unknown(app.remaining());
        complete(options, raw);
    } catch (const CLI::ParseError& error) {
        return tl::unexpected{app.exit(error) == 0 ? 0 : wrong_call};
    }
    return options;
}

}  // namespace carom::server
