#include "server/lobby/password.hpp"

#include <sodium.h>

#include <array>

#include "server/rooms/secrets.hpp"

namespace carom::server {
namespace {

constexpr std::size_t memory_bytes = std::size_t{8} << 20;
constexpr unsigned passes = 3;

std::mutex turn_to_hash;

}  // namespace

std::optional<std::string> hash_password(std::string_view password) {
    const std::scoped_lock turn{turn_to_hash};
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str(hash.data(), password.data(), password.size(), passes, memory_bytes) != 0)
        return std::nullopt;
    return hash.data();
}

bool PasswordCheck::accepts(const std::optional<std::string>& attempt) {
    if (!hash_) return true;
    if (!attempt) return false;
    const std::string quick_attempt = hash_token(*hash_ + *attempt);
    const std::scoped_lock lock{mutex_};
    if (!quick_hash_.empty()) return sodium_memcmp(quick_hash_.data(), quick_attempt.data(), quick_hash_.size()) == 0;

    const std::scoped_lock turn{turn_to_hash};
    if (crypto_pwhash_str_verify(hash_->c_str(), attempt->data(), attempt->size()) != 0) return false;
    quick_hash_ = quick_attempt;
    return true;
}

}  // namespace carom::server
