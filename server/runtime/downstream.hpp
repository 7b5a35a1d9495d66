#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "server/runtime/membership.hpp"
#include "server/runtime/relay_pipe.hpp"

namespace carom::server {

// The room's end of the pipe to one relay, on the room's thread. To the Room, each of the relay's connections is a
// member's link like any other.
class Downstream final : public RelayLink, public std::enable_shared_from_this<Downstream> {
public:
    Downstream(std::shared_ptr<RelayPipe> pipe, HostedRoom& hosted, const Services& services);
    ~Downstream() override;

    void start();
    // The room has ended, and has forgotten every link.
    void end(CloseCode code, std::string_view reason);
    // Call a few times a second.
    void check();
    [[nodiscard]] bool finished() const { return is_lost_ && peers_.empty(); }

    void show_level(const protocol::Welcome& welcome, std::string_view json_arena,
                    std::string_view binary_arena) override;
    void broadcast(const SharedFrame& frame) override;
    void send_snapshot(Feed& feed) override;

private:
    class RelayedPeer;

    void read_soon();
    void read();
    void act_on(const RelayRecord& record);

    std::shared_ptr<RelayPipe> pipe_;
    HostedRoom& hosted_;
    Services services_;
    std::map<std::int64_t, std::shared_ptr<RelayedPeer>> peers_;
    int json_peers_ = 0;
    std::string records_;
    std::string_view unread_;
    bool needs_keyframe_ = false;
    bool missed_snapshot_ = false;
    bool is_lost_ = false;
};

}  // namespace carom::server
