#pragma once

#include <string_view>

#include "protocol/stream.hpp"
#include "server/rooms/audience.hpp"
#include "shared/game/game.hpp"

namespace carom::server {

// Sends a room's state to its members. Each form of it is encoded and framed at most once, however many they are.
class Feed {
public:
    void restart(const arena::Arena& arena);
    // The roster goes out ahead of each member's next snapshot.
    void set_roster(const protocol::Roster& roster, const Audience& audience);
    void send_snapshot(game::Game& game, Tick tick, const Audience& audience);

    // What was last sent, for relays and the replay. The first two last until the thread's next `send_snapshot`.
    [[nodiscard]] const game::Snapshot& snapshot() const;
    [[nodiscard]] std::string_view delta() const;
    [[nodiscard]] const protocol::StreamEncoder& encoder() const { return encoder_; }
    [[nodiscard]] const SharedFrame& roster() const { return roster_; }
    // Only during `send_snapshot`.
    [[nodiscard]] const SharedFrame& keyframe();
    [[nodiscard]] const SharedFrame& json();

private:
    void frame_delta();
    void send_to(Member& member, const SharedFrame& delta);

    protocol::StreamEncoder encoder_;
    SharedFrame roster_, keyframe_, json_;
};

}  // namespace carom::server
