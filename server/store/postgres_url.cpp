#include "server/store/postgres_url.hpp"

#include <fmt/format.h>
#include <libpq-fe.h>

#include <array>
#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "server/store/database.hpp"

namespace carom::server::store {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::array<std::pair<const char*, const char*>, 3> defaults{
    {{"connect_timeout", "3"}, {"tcp_user_timeout", "5000"}, {"application_name", "carom"}}};

[[noreturn]] void refuse(std::string_view cause) {
    throw StoreError{fmt::format("the URL {}. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE", cause)};
}

// libpq ends the password at the first @ or /, and would report the rest of it as a host or a database.
void check_shape(std::string_view url) {
    if (!url.starts_with("postgresql://") && !url.starts_with("postgres://")) refuse("is not a PostgreSQL URL");
    if (url.find_first_of(blanks) != std::string_view::npos) refuse("holds a space, which must be written %20");
    const std::string_view rest = url.substr(url.find("//") + 2);
    const auto last_at = rest.rfind('@');
    if (last_at != std::string_view::npos && rest.find_first_of("@/") < last_at) {
        refuse("holds an @ or / that must be written %40 or %2F");
    }
}

std::map<std::string, std::string> parse_options(const std::string& url) {
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed{PQconninfoParse(url.c_str(), nullptr),
                                                                              PQconninfoFree};
    if (!parsed) refuse("has an unknown option, an unclosed bracket or a % that must be written %25");
    std::map<std::string, std::string> options;
    for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
        if (option->val != nullptr) options[option->keyword] = option->val;
    }
    return options;
}

}  // namespace

PostgresUrl::PostgresUrl(std::string url) : url_(std::move(url)) {
    // A secret that comes from a file usually ends in a newline.
    url_.erase(url_.find_last_not_of(blanks) + 1).erase(0, url_.find_first_not_of(blanks));
    check_shape(url_);
    auto options = parse_options(url_);
    if (options["port"].find_first_not_of("0123456789,") != std::string::npos) refuse("has a port that is no number");
    password_ = options["password"];

    const auto last_at = url_.rfind('@');
    const bool has_query = url_.find('?', last_at == std::string::npos ? 0 : last_at) != std::string::npos;
    if (!has_query) url_ += '?';
    for (const auto& [keyword, value] : defaults) {
        if (options.contains(keyword)) continue;
        url_ += fmt::format("{}{}={}", url_.ends_with('?') || url_.ends_with('&') ? "" : "&", keyword, value);
    }
}

std::string PostgresUrl::without_password(std::string message) const {
    if (password_.empty()) return message;
    constexpr std::string_view mask = "***";
    for (auto at = message.find(password_); at != std::string::npos; at = message.find(password_, at + mask.size())) {
        message.replace(at, password_.size(), mask);
    }
    return message;
}

}  // namespace carom::server::store
