#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/store/database.hpp"

namespace carom::server::cluster {

struct ServerIdentity {
    std::string id;  // New at each start.
    std::string url;
    int max_rooms = 0;
    std::chrono::milliseconds lease{};
};

struct ServerState {
    bool draining = false;
    bool has_room_to_spare = true;
};

struct Peer {
    std::string id;
    std::string url;
};

struct Survey {
    std::vector<std::string> urls;
    std::vector<std::string> relay_urls;  // Of those that are alive, not draining and not too busy.
    std::vector<Peer> disconnected;       // PostgreSQL has no connection from them.
    bool has_orphans = false;             // Rooms that are awake and have no server.
};

// The epochs of a server's rooms, by room id.
using OwnedRooms = std::unordered_map<std::string, std::int64_t>;

// A server's row in the database, on the database's clock. Ending a lease deletes the row, which orphans its rooms.
// A lone server on SQLite is a cluster of one.
class Lease {
public:
    explicit Lease(ServerIdentity identity) : identity_(std::move(identity)) {}

    // Ends the leases that cannot still be alive: any at this server's URL, and all if the database is not shared.
    void begin(store::Database& database, bool shared);

    // The fence. Until the caller's transaction ends, nobody can end this lease, so the rooms returned stay this
    // server's. If the lease was ended meanwhile it begins anew, with no rooms.
    [[nodiscard]] OwnedRooms renew(store::Database& database, ServerState state);

    // Call after each renewal has been committed. Ends the leases that have run out, but only once this server has
    // been in touch with the database for a whole lease: after an outage, everyone gets the time to renew.
    [[nodiscard]] Survey survey(store::Database& database);
    // Call when the database could not be reached.
    void lose_touch() { in_touch_.reset(); }

    void end(store::Database& database) const;
    // For servers that are known to be dead. One that has connected again meanwhile keeps its lease.
    static void end_early(store::Database& database, const std::vector<std::string>& server_ids);

    [[nodiscard]] const ServerIdentity& identity() const { return identity_; }

private:
    struct Span {
        std::int64_t since_ms = 0;
        std::int64_t until_ms = 0;
    };

    void write_row(store::Database& database, ServerState state) const;
    [[nodiscard]] bool has_stayed_in_touch(std::int64_t now_ms);

    ServerIdentity identity_;
    std::optional<Span> in_touch_;
};

}  // namespace carom::server::cluster
