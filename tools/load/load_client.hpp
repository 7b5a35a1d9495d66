#pragma once

#include <optional>
#include <string>

#include "protocol/server_messages.hpp"
#include "protocol/stream.hpp"
#include "tools/load/load_socket.hpp"
#include "tools/load/scripted_player.hpp"
#include "tools/load/tally.hpp"

namespace carom::tools {

// One connection of a load test. A player plays game after game; a spectator counts snapshots without decoding them.
class LoadClient final : LoadSocket::Reader {
public:
    LoadClient(boost::asio::io_context& io, Tally& tally, const std::string& url, protocol::Role role, int number,
               Clock::duration input_period);

    void send_input_if_due(Clock::time_point now);
    // Call now and then.
    void check_silence(Clock::time_point now);
    void leave() { socket_.leave(); }

private:
    enum class State : std::uint8_t { joining, joined, ended };

    void take_message(std::string_view bytes, bool is_binary) override;
    void take_end(const std::string& cause) override;
    [[nodiscard]] tl::expected<void, std::string> take_text(std::string_view json);
    [[nodiscard]] tl::expected<void, std::string> take_welcome(const protocol::Welcome& welcome);
    [[nodiscard]] tl::expected<void, std::string> take_snapshot(std::string_view message);
    void send(const protocol::ClientMessage& message);
    void ping_if_due(Clock::time_point now);

    LoadSocket socket_;
    Tally& tally_;
    bool plays_;
    State state_ = State::joining;
    Clock::duration input_period_;
    Clock::time_point next_input_at_, next_ping_at_, last_heard_at_;
    Tick seen_ = 0;
    std::unique_ptr<ScriptedPlayer> player_;
    protocol::StreamDecoder decoder_;
    std::optional<game::Phase> phase_;
};

}  // namespace carom::tools
