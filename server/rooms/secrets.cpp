#include "server/rooms/secrets.hpp"

#include <sodium.h>

#include <array>

namespace carom::server {
namespace {

[[maybe_unused]] const int sodium_started = sodium_init();

template <std::size_t Size>
std::string as_text(const std::array<unsigned char, Size>& bytes) {
    constexpr int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    std::array<char, 2 * Size> text{};
    return sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), variant);
}

}  // namespace

std::string random_token() {
    std::array<unsigned char, 18> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return as_text(bytes);
}

std::string hash_token(std::string_view token) {
    std::array<unsigned char, crypto_generichash_BYTES> hash{};
    crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(token.data()), token.size(),
                       nullptr, 0);
    return as_text(hash);
}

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

}  // namespace carom::server
