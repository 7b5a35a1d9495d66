#include "server/store/cursor.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace carom::server::store {

std::string to_string(const Cursor& cursor) { return std::to_string(cursor.number) + '.' + cursor.key; }

std::optional<Cursor> parse_cursor(std::string_view text) {
    Cursor cursor;
    const char* end = text.data() + text.size();
    const auto [dot, error] = std::from_chars(text.data(), end, cursor.number);
    if (error != std::errc{} || dot == end || *dot != '.') return std::nullopt;
    cursor.key.assign(dot + 1, end);
    return looks_like_id(cursor.key) ? std::optional{cursor} : std::nullopt;
}

bool looks_like_id(std::string_view text) {
    constexpr std::size_t longest_id = 64;
    return !text.empty() && text.size() <= longest_id && std::ranges::all_of(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    });
}

}  // namespace carom::server::store
