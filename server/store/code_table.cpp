#include "server/store/code_table.hpp"

#include <fmt/core.h>

namespace carom::server::store {
namespace {

constexpr std::size_t code_length = 6;  // 30 bits.
constexpr std::chrono::seconds code_life = std::chrono::hours{1};

std::string as_code(std::string_view typed) {
    std::string code;
    for (const char letter : typed) {
        if (letter >= 'a' && letter <= 'z') code += static_cast<char>(letter - 'a' + 'A');
        if ((letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9')) code += letter;
    }
    return code;
}

protocol::ShortCode describe_code(std::string code, const std::string& page, int seconds_left,
                                  std::string_view link_url) {
    protocol::ShortCode found{std::move(code), seconds_left, fmt::format("{}/{}", link_url, page)};
    (page.starts_with("r/") ? found.room : found.tournament) = page.substr(2);
    return found;
}

}  // namespace

protocol::ShortCode renew_code(Database& database, const std::string& page, std::string_view random_letters,
                               std::string_view link_url) {
    Transaction transaction{database, Survives::crash};
    const auto code = database.select_one<std::string>(
        "INSERT INTO short_codes (code, page, expires_at) VALUES (?, ?, now_ms() + 1000 * ?) "
        "ON CONFLICT (page) DO UPDATE SET expires_at = excluded.expires_at RETURNING code",
        {as_code(random_letters.substr(0, code_length)), page, code_life.count()});
    transaction.commit();
    return describe_code(code.value(), page, static_cast<int>(code_life.count()), link_url);
}

protocol::Result<protocol::ShortCode> find_code(Database& database, std::string_view typed, std::string_view link_url) {
    const auto found = database.select<std::string, int>(
        "SELECT page, (expires_at - now_ms()) / 1000 FROM short_codes WHERE code = ? AND expires_at > now_ms()",
        {as_code(typed)});
    if (found.empty()) {
        return refuse(protocol::ErrorCode::not_found, "No room or tournament has that code. It may have expired.");
    }
    return describe_code(as_code(typed), std::get<0>(found.front()), std::get<1>(found.front()), link_url);
}

void forget_expired_codes(Database& database) {
    database.execute("DELETE FROM short_codes WHERE expires_at < now_ms()");
}

}  // namespace carom::server::store
