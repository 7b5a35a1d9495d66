#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace carom::server {

// 144 random bits as text that is safe in a URL.
[[nodiscard]] std::string random_token();

// 100 random bits, in letters and digits that survive any link, chat program or command line.
[[nodiscard]] std::string random_id();
[[nodiscard]] std::uint64_t random_seed();

// What is stored in place of a random secret. A password needs a slow hash instead.
[[nodiscard]] std::string hash_token(std::string_view token);

}  // namespace carom::server
