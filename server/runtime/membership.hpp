#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/runtime/peer.hpp"
#include "server/runtime/workers.hpp"

namespace carom::server {

class HostedRoom;
class Lobby;
class NoticeBoard;
class Relays;

// What a connection needs of the rest of the server.
struct Services {
    Quotas& quotas;
    Workers& workers;
    Lobby& lobby;
    const NoticeBoard& notices;
    Relays& relays;
};

// One peer's dealings with a Room, on the room's thread: it gets their `join` vetted, and then passes their messages
// on.
class Membership : public std::enable_shared_from_this<Membership> {
public:
    virtual ~Membership() = default;

protected:
    // `peer` is the object that derives from this.
    Membership(Peer& peer, const Services& services, std::shared_ptr<HostedRoom> hosted, std::string address)
        : hosted_(std::move(hosted)), services_(services), address_(std::move(address)), peer_(peer) {}

    void act_on(const protocol::ClientMessage& message);
    void leave_room(Departure departure);
    // Runs `work` on a worker, and then what it returns on the room's thread. Later messages wait their turn.
    void consult(Lane lane, std::function<Task()> work);
    // Messages wait for as long as any hold lasts.
    void add_hold();
    void end_hold();
    [[nodiscard]] Room& room() const;

    std::optional<MemberId> member_;
    std::shared_ptr<HostedRoom> hosted_;
    const Services services_;
    const std::string address_;

private:
    void join(protocol::Join request);
    void ask(const protocol::ClientMessage& message);
    void change_arena(std::function<protocol::Result<ArenaChoice>()> find);
    void change_password(std::string text);
    // Gives the function that ends the wait: with it, any thread has a task run on the room's, ahead of later messages.
    [[nodiscard]] std::function<void(Task)> hold_messages();

    Peer& peer_;
    int holds_ = 0;
};

}  // namespace carom::server
