#pragma once

#include <memory>

#include "client/net/in_process_server.hpp"
#include "server/rooms/room.hpp"

namespace carom::client {

// A room whose members are all in this program. It keeps only its last game's replay.
class OfflineRoom : public std::enable_shared_from_this<OfflineRoom>, private server::RoomListener {
public:
    explicit OfflineRoom(server::RoomSpec spec) : room_{std::move(spec), *this} {}

    // It speaks the binary subprotocol, and keeps the room alive.
    [[nodiscard]] std::unique_ptr<Socket> connect();
    void tick();

    [[nodiscard]] protocol::RoomInfo describe() const;
    [[nodiscard]] const server::ReplayChunk& replay() const { return replay_; }
    [[nodiscard]] bool is_deserted() const { return was_entered_ && !room_.needs_ticks(); }

private:
    class Connection;

    void summary_changed(const std::string& /*room_id*/, const server::RoomSummary& /*summary*/) override {}
    void save(const std::string& room_id, server::RoomSave save) override;

    server::ReplayChunk recording_, replay_;  // Each with its chunks joined.
    bool was_entered_ = false;
    server::Room room_;
};

// A built-in arena or campaign.
[[nodiscard]] protocol::Result<server::ArenaChoice> find_arena(std::string_view name);

}  // namespace carom::client
