#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace carom::server {

// A slow, salted hash. Takes 8 MiB, so calls wait for one another. None if there is no memory for it.
[[nodiscard]] std::optional<std::string> hash_password(std::string_view password);

// Checks attempts at one password. After the first right one it knows a quick hash too, and a crowd gets in at once.
class PasswordCheck {
public:
    explicit PasswordCheck(std::optional<std::string> hash) : hash_(std::move(hash)) {}

    [[nodiscard]] bool accepts(const std::optional<std::string>& attempt);

private:
    std::optional<std::string> hash_;
    std::mutex mutex_;
    std::string quick_hash_;
};

}  // namespace carom::server
