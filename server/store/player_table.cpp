#include "server/store/player_table.hpp"

namespace carom::server::store {

std::optional<std::string> owner_of_name(Database& database, const std::string& name_key) {
    return database.select_one<std::string>("SELECT key_hash FROM players WHERE name_key = ?", {name_key});
}

std::string claim_name(Database& database, const std::string& name_key, const std::string& key_hash) {
    database.execute(
        "INSERT INTO players (name_key, key_hash, unranked_since) VALUES (?, ?, now_ms()) ON CONFLICT DO NOTHING",
        {name_key, key_hash});
    return owner_of_name(database, name_key).value_or(key_hash);
}

NameOwners claim_ranked_names(Database& database, const NameOwners& claims) {
    Rows rows;  // In the map's order, so that two servers lock the same names in the same order.
    for (const auto& [name_key, key_hash] : claims) rows.push_back({name_key, key_hash});

    return database.select_map(
        "INSERT INTO players (name_key, key_hash) VALUES @rows "
        "ON CONFLICT (name_key) DO UPDATE SET unranked_since = NULL RETURNING name_key, key_hash",
        rows);
}

bool release_name(Database& database, const std::string& name_key) {
    return database.execute("DELETE FROM players WHERE name_key = ?", {name_key}) > 0;
}

void forget_unranked_names(Database& database, std::chrono::milliseconds after) {
    database.execute("DELETE FROM players WHERE unranked_since < now_ms() - ?", {after.count()});
}

}  // namespace carom::server::store
