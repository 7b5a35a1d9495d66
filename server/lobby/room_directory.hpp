#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/api.hpp"
#include "server/lobby/lobby.hpp"
#include "server/lobby/lobby_state.hpp"
#include "server/store/cursor.hpp"

namespace carom::server {

// A room that has been asked for and checked, with the slow work done, before any transaction.
struct NewRoom {
    store::RoomRow row;
    ArenaChoice arena;
    ArenaCache::Packed packed;
    std::optional<std::string> host_key;
};

// Makes, finds and lists the cluster's rooms. Calls that take a database may throw store::StoreError.
class RoomDirectory {
public:
    using RoomResult = protocol::Result<protocol::RoomInfo>;

    explicit RoomDirectory(LobbyState& state) : state_(state) {}

    void ensure_plaza(store::Database& database, const ArenaChoice& arena);

    [[nodiscard]] NewRoom plain_room(const ArenaChoice& arena);
    [[nodiscard]] protocol::Result<NewRoom> prepare(const protocol::CreateRoom& request, const ArenaChoice& arena);
    [[nodiscard]] RoomResult create(store::Database& database, NewRoom room, const Caller& caller);
    [[nodiscard]] RoomResult quick_match(store::Database& database, const ArenaChoice& arena, int rating,
                                         const Caller& caller);
    // Gives the room a server if it has none, and starts it if that is this one.
    [[nodiscard]] RoomResult locate(store::Database& database, const std::string& id, const Caller& caller);
    [[nodiscard]] protocol::RoomPage list(store::Database& database, const std::optional<store::Cursor>& after,
                                          const Caller& caller) const;

    // With the latest numbers, if the room runs here.
    [[nodiscard]] protocol::RoomInfo describe(const store::RoomRow& row, const Caller& caller) const;

private:
    [[nodiscard]] protocol::Result<std::string> choose_server(store::Database& database,
                                                              store::Transaction& transaction,
                                                              const Caller& caller) const;
    [[nodiscard]] protocol::Result<void> insert(store::Database& database, store::Transaction& transaction,
                                                NewRoom& room, const Caller& caller) const;
    [[nodiscard]] protocol::Result<void> wake(store::Database& database, const std::string& id, const Caller& caller);
    [[nodiscard]] RoomResult open(store::Database& database, const NewRoom& room, const Caller& caller);

    LobbyState& state_;
};

[[nodiscard]] protocol::Error no_such_room();
[[nodiscard]] std::string socket_url(std::string_view server_url, const std::string& room_id,
                                     std::string_view route = "ws");

// Where quick match has left two people waiting in two rooms, closes the later one. Its clients look it up again, as
// after any move, and are given the earlier one. Call just after a save, so that the closed room loses nothing.
void bring_strangers_together(store::Database& database, LobbyState& state);

}  // namespace carom::server
