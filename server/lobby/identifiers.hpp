#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace carom::server {

// 100 random bits, in letters and digits that survive any link, chat program or command line.
[[nodiscard]] std::string random_id();
[[nodiscard]] std::uint64_t random_seed();

// What a player's name is stored under: equal for names that look alike, and safe in a cursor.
[[nodiscard]] std::string name_key(std::string_view name);

}  // namespace carom::server
