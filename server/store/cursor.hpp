#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::server::store {

constexpr std::size_t page_size = 100;

// The last row of a page, in a list sorted by a number and then a key. The next page is found through an index, so it
// costs as little as the first, and rows that come or go meanwhile never repeat or hide others.
struct Cursor {
    std::int64_t number = 0;
    std::string key;
};

[[nodiscard]] std::string to_string(const Cursor& cursor);
[[nodiscard]] std::optional<Cursor> parse_cursor(std::string_view text);

// Whether the text could be an id or a key of ours. No other text from a URL is shown to the database.
[[nodiscard]] bool looks_like_id(std::string_view text);

// Cuts a page that was fetched with one row to spare, and says whether another follows.
template <class Row>
[[nodiscard]] bool cut_to_page(std::vector<Row>& rows) {
    if (rows.size() <= page_size) return false;
    rows.resize(page_size);
    return true;
}

}  // namespace carom::server::store
