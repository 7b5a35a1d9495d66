#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/error.hpp"
#include "server/rooms/person.hpp"
#include "server/store/database.hpp"
#include "shared/json/writer.hpp"

namespace carom::server::store {

// Shuts out a key from any address, an address, or both.
struct Ban {
    std::string id;
    std::string address;                  // Empty for none.
    std::optional<std::string> name_key;  // If set, the address is shut only to that name.
    std::optional<std::string> key_hash;
    std::string name;
    std::string reason;
    std::optional<std::int64_t> expires_at;  // Seconds since 1970.

    [[nodiscard]] bool covers(const Person& person) const {
        if (key_hash && key_hash == person.key_hash) return true;
        return !address.empty() && address == person.address &&
               (!name_key || name_key == server::name_key(person.name));
    }

    [[nodiscard]] protocol::Error refusal() const {
        return {protocol::ErrorCode::banned,
                "You are banned from this server" + (reason.empty() ? "." : ": " + reason)};
    }
};

// As the administrator is shown it: with an address only if it covers everyone there.
inline void describe(json::Writer& out, const Ban& ban) {
    out.required("id", ban.id);
    out.required("address", ban.address.empty() || ban.name_key ? std::nullopt : std::optional{ban.address});
    out.required("name", ban.name);
    out.required("reason", ban.reason);
    out.required("expires_at", ban.expires_at);
}

void insert_ban(Database& database, const Ban& ban);
// False if there was none with that id.
[[nodiscard]] bool remove_ban(Database& database, const std::string& id);
[[nodiscard]] std::vector<Ban> bans_in_force(Database& database);
// Those in force that name the address or the key, and so may cover their holder.
[[nodiscard]] std::vector<Ban> bans_naming(Database& database, const std::string& address,
                                           const std::optional<std::string>& key_hash);
void forget_expired_bans(Database& database);

}  // namespace carom::server::store
