#include <chrono>

#include "client/files/read_file.hpp"
#include "client/net/link.hpp"
#include "client/net/network.hpp"
#include "protocol/replay.hpp"
#include "protocol/server_messages.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

struct WatchOptions {
    std::string source;
    std::optional<double> seconds;
    std::optional<std::string> password;
};

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto time_to_first_snapshot = 15s;

void print_in_full(const game::Snapshot& snapshot) {
    std::string line;
    protocol::append_snapshot_json(snapshot, line, protocol::Precision::full);
    print_line(line);
}

Status watch_replay(const WatchOptions& options) {
    const auto file = client::read_file(options.source, protocol::max_replay_bytes);
    if (!file) return tl::unexpected{fmt::format("{}: {}", options.source, file.error())};
    const auto unreadable = [&](const protocol::Error& error) {
        return tl::unexpected{fmt::format("{}: {}", options.source, error.message)};
    };
    auto replay = protocol::ReplayReader::open(*file);
    if (!replay) return unreadable(replay.error());

    for (std::size_t frame = 0; frame < replay->frame_count(); ++frame) {
        const double at_s = static_cast<double>(frame) / protocol::replay_frames_per_s;
        if (frame > 0 && options.seconds && at_s >= *options.seconds) return {};
        if (const auto sought = replay->seek(frame); !sought) return unreadable(sought.error());
        game::Snapshot snapshot = replay->snapshot();
        // The events of a replay from before there were any are the reader's guesses, and no part of the record.
        if (!replay->kind()) snapshot.events.clear();
        print_in_full(snapshot);
    }
    if (replay->cut_off()) {
        complain(fmt::format("{}: the replay is cut off after {:.1f} s", options.source,
                             static_cast<double>(replay->frame_count()) / protocol::replay_frames_per_s));
    }
    return {};
}

class LiveRoom {
public:
    Status operator()(const client::SocketOpened&) { return {}; }

    Status operator()(const client::SocketMessage& message) {
        if (!message.binary) return read_text(message.bytes);
        if (const auto decoded = decoder_.decode(message.bytes); !decoded)
            return tl::unexpected{with_code(decoded.error())};
        print_in_full(decoder_.snapshot());
        seen_ = decoder_.snapshot().tick;
        if (!first_snapshot_at_) first_snapshot_at_ = message.read_at;
        return {};
    }

    Status operator()(const client::SocketClosed& closed) {
        if (closed.refusal) return tl::unexpected{with_code(*closed.refusal)};
        if (!closed.code) return tl::unexpected{closed.reason};
        return tl::unexpected{
            fmt::format("the server closed the connection: {} (code {})", closed.reason, *closed.code)};
    }

    // It acknowledges what has been printed, so a slow reader of the output misses snapshots and gets no stale ones.
    [[nodiscard]] std::optional<protocol::Ping> ping_if_due() {
        if (!seen_ || Clock::now() - pinged_at_ < protocol::spectator_ping_period(spectators_)) return std::nullopt;
        pinged_at_ = Clock::now();
        return protocol::Ping{.seen = seen_};
    }

    [[nodiscard]] bool has_begun() const { return first_snapshot_at_.has_value(); }

    [[nodiscard]] bool has_run_for(std::optional<double> seconds) const {
        return seconds && has_begun() && Clock::now() - *first_snapshot_at_ >= std::chrono::duration<double>{*seconds};
    }

private:
    Status read_text(std::string_view json) {
        const auto message = protocol::read_server_message(json);
        if (!message) return tl::unexpected{"the server's message cannot be read: " + message.error().message};
        if (const auto* error = std::get_if<protocol::Error>(&*message)) return tl::unexpected{with_code(*error)};
        if (const auto* welcome = std::get_if<protocol::Welcome>(&*message)) {
            decoder_.expect_tick(welcome->tick);
            seen_ = welcome->tick;
        }
        if (const auto* roster = std::get_if<protocol::Roster>(&*message)) spectators_ = roster->spectators;
        return {};
    }

    protocol::StreamDecoder decoder_;
    std::optional<Clock::time_point> first_snapshot_at_;
    std::optional<Tick> seen_;
    int spectators_ = 0;
    Clock::time_point pinged_at_;
};

Status watch_room(const WatchOptions& options) {
    const auto link = client::parse_link(options.source);
    if (!link) return tl::unexpected{link.error()};
    client::Network network;
    const auto room = client::read_answer<protocol::RoomInfo>(
        network.fetch_now({.url = fmt::format("{}/v1/rooms/{}", link->server, link->room.value_or("plaza"))}));
    if (!room) return tl::unexpected{with_code(room.error())};

    const auto socket = network.connect({.url = room->url});
    socket->send_text(protocol::write_client_message(
        protocol::Join{.name = "caromctl", .role = protocol::Role::spectator, .password = options.password}));

    LiveRoom live;
    const auto joined_at = Clock::now();
    while (!live.has_run_for(options.seconds)) {
        if (const auto ping = live.ping_if_due()) {
            socket->send_text(protocol::write_client_message(*ping));
            network.poll();
        }
        if (const auto event = socket->next_event()) {
            if (Status status = std::visit(live, *event); !status) return status;
        } else if (live.has_begun() || Clock::now() - joined_at < time_to_first_snapshot) {
            network.wait(50ms);
        } else {
            return tl::unexpected{fmt::format("the room sent no snapshot in {} s", time_to_first_snapshot.count())};
        }
    }
    socket->leave();
    return {};
}

// A mistyped file name should be reported as that, and not looked up as a host.
bool names_a_file(const std::string& source) {
    if (std::error_code ignored; std::filesystem::exists(source, ignored)) return true;
    return source.find(':') == std::string::npos && source.find("/r/") == std::string::npos;
}

Status watch(const WatchOptions& options) {
    return names_a_file(options.source) ? watch_replay(options) : watch_room(options);
}

}  // namespace

void add_watch(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("watch", "Print the snapshots of a live room or a replay as JSON lines");
    auto& options = options_for<WatchOptions>(command, chosen, watch);
    command.add_option("LINK_OR_REPLAY", options.source, "A room's link, a server (for its plaza), or a file")
        ->required();
    command.add_option("--seconds", options.seconds, "Stop after this long")->check(between(0, most_seconds));
    command.add_option("--password", options.password, "The room's password")->envname("CAROM_ROOM_PASSWORD");
}

}  // namespace carom::tools
