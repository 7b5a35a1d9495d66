#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// The store holds only 64-bit integers, text and NULL, which both databases treat alike.
namespace carom::server::store {

template <class T>
concept StoredAsInteger = std::integral<T> || std::is_enum_v<T>;

// A statement's parameter.
struct Value {
    Value(std::nullopt_t /*null*/) {}
    Value(StoredAsInteger auto number) : content(static_cast<long long>(number)) {}
    Value(std::string text) : content(std::move(text)) {}
    Value(std::string_view text) : content(std::string{text}) {}
    Value(const char* text) : content(std::string{text}) {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value{*maybe} : Value{std::nullopt}) {}

    std::variant<std::monostate, long long, std::string> content;
};

using Values = std::vector<Value>;
using Rows = std::vector<Values>;

// Unlike a braced list, moves long texts into place without copying them again.
template <class... Column>
[[nodiscard]] Values row_of(Column&&... columns) {
    Values row;
    row.reserve(sizeof...(Column));
    (row.emplace_back(std::forward<Column>(columns)), ...);
    return row;
}

// One column of one row of an answer.
using Cell = std::optional<std::string>;

template <class T>
[[nodiscard]] T from_cell(Cell cell) {
    if constexpr (std::same_as<T, std::string>) {
        return std::move(cell).value_or("");
    } else if constexpr (StoredAsInteger<T>) {
        long long number = 0;
        if (cell) std::from_chars(cell->data(), cell->data() + cell->size(), number);
        return static_cast<T>(number);
    } else {
        return cell ? T{from_cell<typename T::value_type>(std::move(cell))} : std::nullopt;
    }
}

// For `IN (@rows)`.
[[nodiscard]] inline Rows as_rows(const std::vector<std::string>& texts) {
    Rows rows;
    rows.reserve(texts.size());
    for (const std::string& text : texts) rows.push_back({text});
    return rows;
}

}  // namespace carom::server::store
