#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/api.hpp"
#include "protocol/tournament.hpp"
#include "server/lobby/lobby_settings.hpp"
#include "server/lobby/room_hosting.hpp"
#include "server/store/ban_table.hpp"
#include "server/store/match_table.hpp"

namespace carom::server {

class Catalog;

// Who is asking, and the addresses by which they know us. Neither URL ends in a slash.
struct Caller {
    std::string address;     // As limits and bans count it: an IPv6 address by its /64.
    std::string server_url;  // This server's, http or https. Rooms that run here get their `url` from it.
    std::string link_url;    // Invitations start with it.
};

// Where a relay connects to a room that runs on another server.
struct RoomOrigin {
    std::string url;
    std::string secret;
};

struct LobbyHealth {
    bool draining = false;
    std::optional<std::string> store_fault;  // Why the last write failed, until one succeeds.
    std::int64_t store_failures = 0;
    std::int64_t store_statements = 0;
    std::int64_t unsaved_bytes = 0;
    int rooms = 0;  // Awake on this server.
};

// Finds, creates and places rooms, and keeps what they save. Safe to call from any thread but a room's: a call may wait
// a few seconds for the database, and fails with `unavailable` without it. An empty cursor asks for the first page.
class Lobby {
public:
    template <class T>
    using Result = protocol::Result<T>;

    // Opens the store and starts the stored rooms, so `hosting` must be running. It and `catalog` outlive the lobby.
    // The error is a sentence for the server's host.
    [[nodiscard]] static tl::expected<std::unique_ptr<Lobby>, std::string> open(LobbySettings settings,
                                                                                const Catalog& catalog,
                                                                                RoomHosting& hosting);
    ~Lobby();

    [[nodiscard]] Result<protocol::RoomInfo> create_room(const protocol::CreateRoom& request, const Caller& caller);
    [[nodiscard]] Result<protocol::RoomInfo> quick_match(const protocol::QuickMatch& request, const Caller& caller);
    // Wakes a sleeping room, and takes over one whose server is gone.
    [[nodiscard]] Result<protocol::RoomInfo> find_room(const std::string& id, const Caller& caller);
    // The same, for someone who is about to connect. In a crowd, its `url` may be that of a server that relays it.
    [[nodiscard]] Result<protocol::RoomInfo> look_up_room(const std::string& id, const Caller& caller);
    // None for a room that is unlisted or has a password. It wakes nothing.
    [[nodiscard]] std::optional<protocol::RoomInfo> find_public_room(const std::string& id, const Caller& caller);
    [[nodiscard]] Result<protocol::RoomPage> list_rooms(std::string_view cursor, const Caller& caller);

    [[nodiscard]] Result<protocol::TournamentInfo> create_tournament(const protocol::CreateTournament& request,
                                                                     const Caller& caller);
    [[nodiscard]] Result<protocol::TournamentInfo> find_tournament(const std::string& id, const Caller& caller,
                                                                   std::optional<int> round);
    [[nodiscard]] Result<protocol::TournamentInfo> change_tournament(const std::string& id,
                                                                     const protocol::TournamentChange& request,
                                                                     const Caller& caller);

    // The short code for the page "r/ID" or "t/ID", which lasts an hour from now.
    [[nodiscard]] Result<protocol::ShortCode> renew_code(const std::string& page, const Caller& caller);
    [[nodiscard]] Result<protocol::ShortCode> find_code(std::string_view typed, const Caller& caller);

    // Call before a WebSocket upgrade. Succeeds once the room runs on this server, and keeps it awake for the join.
    // Does not touch the database if the room already runs here. Fails with `unavailable` if it runs elsewhere.
    [[nodiscard]] Result<void> enter_room(const std::string& id, const Caller& caller);
    // None unless the room runs on another server, and this one may relay it.
    [[nodiscard]] std::optional<RoomOrigin> find_origin(const std::string& id);
    // What the `secret` of that origin is, if the room runs here.
    [[nodiscard]] std::string relay_secret(const std::string& id) const;
    // Checks a join's password, host key and player key. Fails with `banned`, or `unavailable` if the room has left.
    // Works without the database, so that players can come back to a running game.
    [[nodiscard]] Result<Admission> admit(const std::string& room_id, const protocol::Join& join,
                                          const std::string& address);
    // Finds or reads the arena that a request names.
    [[nodiscard]] Result<ArenaChoice> resolve_arena(const protocol::ArenaChoice& arena) const;
    // Gives the server's own arena again, which is ranked, if the rules go back to what they were.
    [[nodiscard]] ArenaChoice change_rules(const ArenaChoice& arena, const game::Rules& rules) const;

    [[nodiscard]] Result<protocol::MatchPage> matches(store::MatchFilter filter, std::string_view cursor);
    // The compressed file.
    [[nodiscard]] Result<std::string> replay(std::string_view match_id, std::string_view pass);
    [[nodiscard]] Result<protocol::LeaderboardPage> leaderboard(std::string_view arena, std::string_view cursor);

    // For the server's administrator. These two cover the rooms that run here, unlisted ones too.
    [[nodiscard]] protocol::RoomPage list_own_rooms(std::string_view cursor, const Caller& caller) const;
    [[nodiscard]] Result<void> close_room(const std::string& id);
    // Fills in the ban's id and end.
    [[nodiscard]] Result<store::Ban> add_ban(store::Ban ban, std::optional<std::chrono::seconds> length);
    [[nodiscard]] Result<std::vector<store::Ban>> bans();
    [[nodiscard]] Result<void> lift_ban(const std::string& id);
    [[nodiscard]] Result<void> release_name(std::string_view name);

    // A draining server takes no new rooms. It hands its own to the cluster's others, or alone lets them play on.
    void set_draining(bool draining);
    // Suspends every room, saves it and leaves the cluster, or gives up on the database: false if that loses a game or
    // a result. Call once, while `hosting` still runs.
    bool shut_down();

    // These two never wait.
    [[nodiscard]] LobbyHealth health() const;
    // The public URLs of the cluster's servers, whose pages may use this one.
    [[nodiscard]] std::vector<std::string> cluster_urls() const;

private:
    struct Parts;
    explicit Lobby(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace carom::server
