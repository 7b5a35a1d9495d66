#pragma once

#include "protocol/tournament.hpp"
#include "server/store/database.hpp"

// Short codes, each of which stands for one page of the site: "r/ID" for a room, or "t/ID" for a tournament.
namespace carom::server::store {

// Gives the page's code, made from `random_letters` unless it has one, and lets it last for an hour from now.
[[nodiscard]] protocol::ShortCode renew_code(Database& database, const std::string& page,
                                             std::string_view random_letters, std::string_view link_url);
// Takes the code in either letter case, with any spaces and dashes.
[[nodiscard]] protocol::Result<protocol::ShortCode> find_code(Database& database, std::string_view typed,
                                                              std::string_view link_url);
void forget_expired_codes(Database& database);

}  // namespace carom::server::store
