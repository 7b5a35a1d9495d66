#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

// A message is described once, by a function `describe(codec, message)` that JsonReader and JsonWriter both walk:
//
//     codec.required(key, member, bounds)   must be there
//     codec.optional(key, member, bounds)   absent or null leaves the member as it is; always written
//     codec.sparse(key, member, bounds)     read as an optional one; left out when it is zero, empty or none
//
// The bounds, where there are any, are one of the types below. Those of a list apply to its items.
namespace carom::protocol {

// Matches T for reading and const T for writing.
template <class Self, class T>
concept Either = std::is_same_v<std::remove_const_t<Self>, T>;

struct Range {
    double least, most;
};

struct Length {
    std::size_t least_bytes, most_bytes;
};

// An enumeration's names, in the order of its values.
struct Names {
    std::span<const std::string_view> names;
    bool last_stands_for_others = false;
};

// 0xRRGGBB as "#rrggbb".
struct Colour {};

// An object kept as its JSON text. Only for the outermost key `arena`.
struct Verbatim {};

// Whole numbers past this are not exact in JavaScript.
constexpr Range safe_integer{-9007199254740991.0, 9007199254740991.0};
constexpr Range tick_range{0, safe_integer.most};

}  // namespace carom::protocol
