#pragma once

#include <map>
#include <memory>
#include <string>

#include "client/net/in_process_server.hpp"

namespace carom::client {

class OfflineRoom;

// The part of a server's routes that people at one computer need: the built-in arenas, and rooms to play them in.
class OfflineServer final : public InProcessServer {
public:
    [[nodiscard]] HttpResponse answer(const HttpRequest& request, const Address& address) override;
    [[nodiscard]] std::unique_ptr<Socket> connect(const Address& address) override;
    Time advance(Time now) override;

private:
    [[nodiscard]] protocol::Result<std::string> route(const HttpRequest& request, const Address& address);
    [[nodiscard]] protocol::Result<protocol::RoomInfo> create_room(const protocol::CreateRoom& request,
                                                                   const std::string& id);
    [[nodiscard]] protocol::Result<protocol::RoomInfo> find_room(const std::string& id);

    std::map<std::string, std::shared_ptr<OfflineRoom>> rooms_;
    int rooms_made_ = 0;
    Time next_tick_;
};

}  // namespace carom::client
