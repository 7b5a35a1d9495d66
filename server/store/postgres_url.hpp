#pragma once

#include <string>

namespace carom::server::store {

class PostgresUrl {
public:
    // Throws a StoreError that quotes no part of the URL: in a mistyped one, any part may be the password.
    explicit PostgresUrl(std::string url);

    // The URL with timeouts wherever it sets none. That also gives it a query, without which SOCI garbles it.
    [[nodiscard]] const std::string& with_timeouts() const { return url_; }
    [[nodiscard]] std::string without_password(std::string message) const;

private:
    std::string url_;
    std::string password_;
};

}  // namespace carom::server::store
