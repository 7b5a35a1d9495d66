#include "server/lobby/identifiers.hpp"

#include <sodium.h>

#include <array>

#include "server/rooms/secrets.hpp"
#include "server/rooms/user_text.hpp"

namespace carom::server {

std::string random_id() {
    constexpr std::string_view alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
    static_assert(256 % alphabet.size() == 0, "Every letter must be as likely as any other.");
    std::array<unsigned char, 20> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    std::string id;
    for (const unsigned char byte : bytes) id += alphabet[byte % alphabet.size()];
    return id;
}

std::uint64_t random_seed() { return randombytes_random(); }

std::string name_key(std::string_view name) { return hash_token(name_skeleton(name)); }

}  // namespace carom::server
