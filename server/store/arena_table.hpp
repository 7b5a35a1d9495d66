#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/database.hpp"

// Each arena is stored once, under the hash of its text, however many rooms play it.
namespace carom::server::store {

struct ArenaRow {
    std::string name;
    std::string levels;  // One arena file on each line.
};

[[nodiscard]] bool has_arena(Database& database, const std::string& hash);
void insert_arena(Database& database, const std::string& hash, const ArenaRow& arena);
[[nodiscard]] std::optional<ArenaRow> find_arena(Database& database, const std::string& hash);

// Removes the arenas that no room uses. While the rest take more than `most_bytes`, the sleeping rooms with the largest
// arenas go too, a hundred arenas at each call.
void forget_arenas(Database& database, std::int64_t most_bytes);

}  // namespace carom::server::store
