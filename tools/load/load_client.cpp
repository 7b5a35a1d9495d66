#include "tools/load/load_client.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "shared/arena/reader.hpp"

namespace carom::tools {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_silence = 15s;

// Multiples of the golden ratio spread the clients evenly over a period, however many there are.
Clock::duration share_of(Clock::duration period, int number) {
    return std::chrono::duration_cast<Clock::duration>(period * std::fmod(number * std::numbers::phi, 1.0));
}

// Keeps its place in the period, and does not make up for turns that it missed.
bool is_due(Clock::time_point& next, Clock::duration period, Clock::time_point now) {
    if (now < next) return false;
    next += period * ((now - next) / period + 1);
    return true;
}

// Without decoding the message: a keyframe starts with its tick, and a delta is of the next snapshot.
Tick tick_of(std::string_view message, Tick previous) {
    std::uint32_t low_bits = 0;
    if (message.size() <= sizeof low_bits || (message.front() & 1) == 0) return previous + ticks_per_snapshot;
    for (std::size_t at = sizeof low_bits; at > 0; --at)
        low_bits = low_bits << 8 | static_cast<std::uint8_t>(message[at]);
    return protocol::widen_tick(low_bits, previous);
}

}  // namespace

LoadClient::LoadClient(boost::asio::io_context& io, Tally& tally, const std::string& url, protocol::Role role,
                       int number, Clock::duration input_period)
    : socket_{io, *this},
      tally_{tally},
      plays_{role == protocol::Role::player},
      input_period_{input_period},
      next_input_at_{share_of(input_period, number)},
      next_ping_at_{share_of(2s, number)},
      last_heard_at_{Clock::now()} {
    ++tally_.joining;
    socket_.open(url);
    send(protocol::Join{.name = fmt::format("load {}", number), .role = role});
}

void LoadClient::send(const protocol::ClientMessage& message) {
    socket_.send(LoadSocket::Opcode::text, write_client_message(message));
}

// A server that awaits an acknowledgement sends nothing meanwhile.
void LoadClient::check_silence(Clock::time_point now) {
    if (state_ == State::joined && now - last_heard_at_ > 1s) ping_if_due(now);
    if (now - last_heard_at_ > longest_silence)
        take_end(fmt::format("no snapshot came for {} s", longest_silence.count()));
}

void LoadClient::take_end(const std::string& cause) {
    if (state_ == State::ended) return;
    --(std::exchange(state_, State::ended) == State::joining ? tally_.joining : tally_.joined);
    tally_.add_failure(cause);
    leave();
}

void LoadClient::take_message(std::string_view bytes, bool is_binary) {
    tally_.traffic.bytes += bytes.size();
    if (const auto taken = is_binary ? take_snapshot(bytes) : take_text(bytes); !taken) take_end(taken.error());
}

// Only these two matter, and reading a crowd's rosters would cost more than all else.
tl::expected<void, std::string> LoadClient::take_text(std::string_view json) {
    const bool is_error = json.starts_with(R"({"type":"error")");
    if (!is_error && !(plays_ && json.starts_with(R"({"type":"welcome")"))) return {};
    const auto message = protocol::read_server_message(json);
    if (!message) return tl::unexpected{message.error().message};
    if (is_error) return tl::unexpected{std::get<protocol::Error>(*message).message};
    return take_welcome(std::get<protocol::Welcome>(*message));
}

tl::expected<void, std::string> LoadClient::take_welcome(const protocol::Welcome& welcome) {
    player_.reset();
    phase_.reset();
    seen_ = welcome.tick;
    if (!welcome.seat) return {};
    const auto arena = arena::read_whole_arena(welcome.arena_json);
    if (arena) player_ = ScriptedPlayer::make(*arena, *welcome.seat);
    if (!player_) return tl::unexpected{std::string{"the room's arena cannot be read"}};
    decoder_.expect_tick(welcome.tick);
    return {};
}

tl::expected<void, std::string> LoadClient::take_snapshot(std::string_view message) {
    const Clock::time_point now = Clock::now();
    Traffic& traffic = tally_.traffic;
    ++traffic.snapshots;
    seen_ = tick_of(message, seen_);
    if (std::exchange(state_, State::joined) == State::joined) {
        traffic.gaps.add(now - last_heard_at_);
    } else {
        --tally_.joining;
        ++tally_.joined;
    }
    last_heard_at_ = now;
    ping_if_due(now);
    if (!player_) return {};

    if (const auto decoded = decoder_.decode(message); !decoded) return tl::unexpected{decoded.error().message};
    const game::Snapshot& snapshot = decoder_.snapshot();
    if (const auto delay = player_->see(snapshot, now)) traffic.input_delays.add(*delay);
    const bool between_games = snapshot.phase == game::Phase::waiting || snapshot.phase == game::Phase::finished;
    if (std::exchange(phase_, snapshot.phase) != snapshot.phase && between_games) send(protocol::Ready{});
    return {};
}

void LoadClient::ping_if_due(Clock::time_point now) {
    const Ticks period = protocol::spectator_ping_period(plays_ ? 0 : tally_.joined);
    if (is_due(next_ping_at_, std::chrono::duration_cast<Clock::duration>(period), now)) {
        send(protocol::Ping{.seen = seen_});
    }
}

void LoadClient::send_input_if_due(Clock::time_point now) {
    if (!is_due(next_input_at_, input_period_, now) || state_ != State::joined || !player_) return;
    socket_.send(LoadSocket::Opcode::binary, write_binary_input(player_->steer(Clock::now())));
}

}  // namespace carom::tools
