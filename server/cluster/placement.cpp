#include "server/cluster/placement.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace carom::server::cluster {

Placement::Placement(store::Database& database, const ServerIdentity& self, ServerState state, int sample)
    : database_(database) {
    // A server that has let half of its lease go by is probably dead, and a new room would only wait with its others.
    for (auto& [id, rooms, max_rooms, draining, has_room_to_spare] : database.select<std::string, int, int, bool, bool>(
             "SELECT id, (SELECT COUNT(*) FROM rooms WHERE owner = chosen.id AND rooms.id <> ?), max_rooms, draining, "
             "has_room_to_spare FROM (SELECT * FROM servers WHERE id = ? OR lease_until > now_ms() + ? "
             "ORDER BY id <> ?, RANDOM() LIMIT ?) AS chosen ORDER BY id <> ?, id",
             {plaza_id, self.id, self.lease.count() / 2, self.id, sample, self.id})) {
        const ServerState current = id == self.id ? state : ServerState{draining, has_room_to_spare};
        if (!current.draining) candidates_.push_back({std::move(id), rooms, max_rooms, current.has_room_to_spare});
    }
}

std::optional<std::string> Placement::server_for_new_room() {
    Candidate* server = least_used();
    if (server == nullptr || server->rooms >= server->max_rooms || !server->has_room_to_spare) return std::nullopt;
    ++server->rooms;
    return server->id;
}

void Placement::place_orphans() {
    if (candidates_.empty()) return;
    std::map<std::string, store::Rows> shares;
    for (const std::string& room_id :
         database_.select_column<std::string>("SELECT id FROM rooms WHERE owner IS NULL AND asleep_since IS NULL")) {
        Candidate& server = *least_used();
        if (room_id != plaza_id) {
            if (server.rooms >= server.max_rooms) continue;
            ++server.rooms;
        }
        shares[server.id].push_back({room_id});
    }
    for (const auto& [server_id, rooms] : shares) {
        database_.execute("UPDATE rooms SET owner = ?, epoch = epoch + 1 WHERE id IN (@rows)", {server_id}, rooms);
    }
}

std::size_t Placement::vacancies() const {
    std::size_t total = 0;
    for (const Candidate& server : candidates_) total += std::max(server.max_rooms - server.rooms, 0);
    return total;
}

Placement::Candidate* Placement::least_used() {
    const auto best = std::ranges::min_element(candidates_, {}, [](const Candidate& server) {
        return std::tuple{server.rooms >= server.max_rooms, !server.has_room_to_spare,
                          static_cast<double>(server.rooms) / std::max(server.max_rooms, 1)};
    });
    return best == candidates_.end() ? nullptr : &*best;
}

// Counting every server's rooms would cost more with each server, and the least used of a few is nearly as good.
std::optional<std::string> choose_server(store::Database& database, store::Transaction& transaction,
                                         const ServerIdentity& self, ServerState state) {
    constexpr int a_few = 4;
    for (const int sample : {a_few, std::numeric_limits<int>::max()}) {
        auto id = Placement{database, self, state, sample}.server_for_new_room();
        if (!id) continue;
        transaction.wait_for(store::Transaction::Turn::server, *id);
        const auto still_has_space = database.select_one<int>(
            "SELECT 1 FROM servers WHERE id = ? AND max_rooms > "
            "(SELECT COUNT(*) FROM rooms WHERE owner = servers.id AND rooms.id <> ?)",
            {*id, plaza_id});
        if (still_has_space) return id;
    }
    return std::nullopt;
}

void wake_room(store::Database& database, const std::string& room_id, const std::string& server_id,
               const std::string& sponsor) {
    database.execute(
        "UPDATE rooms SET owner = ?, epoch = epoch + 1, asleep_since = NULL, sponsor = ? "
        "WHERE id = ? AND asleep_since IS NOT NULL",
        {server_id, sponsor, room_id});
}

void release_rooms(store::Database& database, const std::vector<std::string>& room_ids) {
    database.execute("UPDATE rooms SET owner = NULL WHERE id IN (@rows)", {}, store::as_rows(room_ids));
}

// Every server counts from the same place in the same list, so a small crowd is kept to a few relays.
std::optional<std::string> choose_relay(const std::string& room_id, int spectators,
                                        const std::vector<std::string>& other_urls) {
    constexpr int spectators_per_relay = 100;
    const std::size_t servers = other_urls.size();
    const auto in_use = std::min<std::size_t>(spectators / spectators_per_relay, servers);
    if (in_use == 0) return std::nullopt;
    const std::size_t drawn = std::random_device{}() % (in_use + 1);
    if (drawn == in_use) return std::nullopt;
    return other_urls[(std::hash<std::string>{}(room_id) % servers + drawn) % servers];
}

}  // namespace carom::server::cluster
