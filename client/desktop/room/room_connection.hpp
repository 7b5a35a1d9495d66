#pragma once

#include "client/core/room_session.hpp"
#include "client/desktop/lobby/request.hpp"
#include "client/desktop/screens/screens.hpp"

namespace carom::desktop {

// Carries a RoomSession's messages: looks the room up, opens its socket, and does both again when the session says so.
// Destroying it leaves the room on purpose, unless an error is the cause.
class RoomConnection {
public:
    RoomConnection(App& app, Visit visit);
    RoomConnection(const RoomConnection&) = delete;
    RoomConnection& operator=(const RoomConnection&) = delete;
    ~RoomConnection();

    // At the start and at the end of each frame.
    void receive();
    void flush();

    [[nodiscard]] client::RoomSession& session() { return session_; }
    [[nodiscard]] const Visit& visit() const { return visit_; }
    [[nodiscard]] const protocol::RoomInfo& room() const { return room_; }  // As last looked up.

private:
    void connect(const protocol::Result<protocol::RoomInfo>& room);
    void take(const client::SocketEvent& event);
    void give_up_or_retry(const protocol::Error& error);
    void closed(std::optional<int> code);

    App& app_;
    Visit visit_;
    client::RoomSession session_;
    Request lookup_;
    std::optional<client::Seconds> look_up_at_;
    std::shared_ptr<client::Socket> socket_;
    protocol::RoomInfo room_;
};

}  // namespace carom::desktop
