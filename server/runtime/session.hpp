#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/runtime/membership.hpp"
#include "server/runtime/room_socket.hpp"
#include "server/runtime/snapshot_window.hpp"

namespace carom::server {

// One person's WebSocket. Its messages go to the Room on its thread, or else through the Relay there.
class Session final : public RoomSocket, public Membership {
public:
    Session(Upgraded upgraded, const Services& services, std::shared_ptr<HostedRoom> hosted, std::string address);

    void check(Clock::time_point now) override;
    [[nodiscard]] bool backed_up() const override;
    void close(CloseCode code, std::string_view reason) override;
    [[nodiscard]] bool has_found_its_place() const override { return has_found_its_place_; }

    // For the Relay: the room has answered the `join`.
    void resume() { end_hold(); }
    // For a Relay on a thread for crowds, which is no place for a player. The session claims its seat from the crowd's
    // home. `old_place` is kept for as long as the session, in case it never gets there.
    void leave_crowd(std::string token, std::shared_ptr<void> old_place);

private:
    void socket_ready() override;
    void receive(std::string_view message, bool is_text) override;
    void receive_large(std::string message, Budget::Share memory) override;
    [[nodiscard]] bool has_joined() const override { return member_ || relayed_as_; }
    [[nodiscard]] bool is_one_of_a_crowd() const override;
    void depart(Departure departure) override;

    void receive_binary(std::string_view message);
    void pass_on(const protocol::ClientMessage& message);
    [[nodiscard]] Tick least_ping_period() const;
    void find_place(const protocol::Join& request);
    void join_at(std::shared_ptr<HostedRoom> place, protocol::Join request);
    void join_here(const protocol::Join& request);

    bool has_found_its_place_ = false;
    std::optional<std::int64_t> relayed_as_;
    mutable SnapshotWindow window_;
    Clock::time_point join_deadline_;
    std::shared_ptr<void> old_place_;
};

}  // namespace carom::server
