#pragma once

#include <memory>

#include "server/runtime/relay_pipe.hpp"
#include "server/runtime/room_socket.hpp"

namespace carom::server {

class HostedRoom;

// The WebSocket of a relay on another server, on the room's thread. It carries a pipe's records in binary messages.
class RelaySocket final : public RoomSocket, public std::enable_shared_from_this<RelaySocket> {
public:
    RelaySocket(Upgraded upgraded, Quotas& quotas, HostedRoom& hosted, std::shared_ptr<RelayPipe> pipe)
        : RoomSocket(std::move(upgraded), quotas), hosted_(hosted), pipe_(std::move(pipe)) {}
    ~RelaySocket() override { pipe_->to_relay.set_reader(nullptr); }

    void start() override;
    void check(Clock::time_point now) override;
    void close(CloseCode code, std::string_view reason) override;

private:
    void socket_ready() override { serve(); }
    void serve() override;
    void receive(std::string_view message, bool /*is_text*/) override { pipe_->to_room.put_bytes(message); }
    void receive_large(std::string message, Budget::Share /*memory*/) override { receive(message, true); }
    [[nodiscard]] bool has_joined() const override { return true; }
    [[nodiscard]] bool is_one_of_a_crowd() const override { return false; }
    void depart(Departure departure) override;
    void send_records();

    HostedRoom& hosted_;
    std::shared_ptr<RelayPipe> pipe_;
};

}  // namespace carom::server
