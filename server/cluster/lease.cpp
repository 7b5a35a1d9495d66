#include "server/cluster/lease.hpp"

#include <fmt/format.h>

namespace carom::server::cluster {
namespace {

// Each connection on which a server has renewed its lease shares a lock, which PostgreSQL frees when it closes.
// The first key is "CARP": other programs' advisory locks have other ones.
constexpr std::string_view hold_presence = "SELECT pg_advisory_lock_shared(1128354384, hashtext(?))";
constexpr std::string_view is_disconnected = "pg_try_advisory_xact_lock(1128354384, hashtext(id))";

}  // namespace

void Lease::begin(store::Database& database, bool shared) {
    store::Transaction transaction{database};
    database.execute("DELETE FROM servers WHERE url = ? OR ? = 0", {identity_.url, shared});
    write_row(database, {});
    transaction.commit();
}

OwnedRooms Lease::renew(store::Database& database, ServerState state) {
    write_row(database, state);
    OwnedRooms owned;
    for (auto& [id, epoch] :
         database.select<std::string, std::int64_t>("SELECT id, epoch FROM rooms WHERE owner = ?", {identity_.id})) {
        owned.emplace(std::move(id), epoch);
    }
    return owned;
}

Survey Lease::survey(store::Database& database) {
    const auto servers = database.select<std::string, std::string, std::int64_t, std::int64_t, bool, bool, bool>(
        fmt::format("SELECT id, url, lease_until, now_ms(), "
                    "(SELECT 1 FROM rooms WHERE owner IS NULL AND asleep_since IS NULL LIMIT 1), CASE WHEN {} THEN 1 "
                    "END, has_room_to_spare * (1 - draining) FROM servers ORDER BY url",
                    database.is_postgres() ? is_disconnected : "1 = 0"));

    Survey found;
    store::Rows lapsed;
    std::int64_t database_time_ms = 0;
    for (const auto& [id, url, lease_until, now_ms, has_orphans, disconnected, is_open] : servers) {
        found.urls.push_back(url);
        if (is_open && lease_until >= now_ms && (!disconnected || id == identity_.id)) found.relay_urls.push_back(url);
        found.has_orphans = has_orphans;
        database_time_ms = now_ms;
        if (id == identity_.id) continue;
        if (lease_until < now_ms) lapsed.push_back({id});
        if (disconnected) found.disconnected.push_back({id, url});
    }
    if (has_stayed_in_touch(database_time_ms) && !lapsed.empty()) {
        found.has_orphans = true;
        database.execute("DELETE FROM servers WHERE lease_until < now_ms() AND id IN (@rows)", {}, lapsed);
    }
    return found;
}

void Lease::end(store::Database& database) const {
    database.execute("DELETE FROM servers WHERE id = ?", {identity_.id});
}

void Lease::end_early(store::Database& database, const std::vector<std::string>& server_ids) {
    database.execute(fmt::format("DELETE FROM servers WHERE {} AND id IN (@rows)", is_disconnected), {},
                     store::as_rows(server_ids));
}

void Lease::write_row(store::Database& database, ServerState state) const {
    if (database.is_postgres()) database.execute(hold_presence, {identity_.id});
    database.execute(
        "INSERT INTO servers (id, url, lease_until, draining, has_room_to_spare, max_rooms) "
        "VALUES (?, ?, now_ms() + ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until, "
        "draining = excluded.draining, has_room_to_spare = excluded.has_room_to_spare",
        {identity_.id, identity_.url, identity_.lease.count(), state.draining, state.has_room_to_spare,
         identity_.max_rooms});
}

// A connection that stays open proves nothing, as the database or this process may have been frozen. A gap shows it.
bool Lease::has_stayed_in_touch(std::int64_t now_ms) {
    const std::int64_t longest_gap_ms = identity_.lease.count() * 7 / 10;
    if (!in_touch_ || now_ms - in_touch_->until_ms > longest_gap_ms) in_touch_ = Span{.since_ms = now_ms};
    in_touch_->until_ms = now_ms;
    return now_ms - in_touch_->since_ms >= identity_.lease.count();
}

}  // namespace carom::server::cluster
