#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"

// A message is a variant, whose alternative is named by the key `type`.
namespace carom::protocol {

template <class Variant, std::size_t index = 0>
[[nodiscard]] Variant make_alternative(std::size_t wanted) {
    if constexpr (index + 1 < std::variant_size_v<Variant>) {
        if (wanted != index) return make_alternative<Variant, index + 1>(wanted);
    }
    return Variant{std::in_place_index<index>};
}

template <class... Messages>
void describe_tagged(JsonReader& reader, std::variant<Messages...>& message, Names types) {
    enum class Type : std::uint8_t {} type{};
    reader.required("type", type, types);
    message = make_alternative<std::variant<Messages...>>(static_cast<std::size_t>(type));
    std::visit([&](auto& alternative) { describe(reader, alternative); }, message);
}

template <class... Messages>
void describe_tagged(JsonWriter& writer, const std::variant<Messages...>& message, Names types) {
    writer.required("type", types.names[message.index()]);
    std::visit([&](const auto& alternative) { describe(writer, alternative); }, message);
}

}  // namespace carom::protocol
