#include "server/runtime/json_shape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/json/reader.hpp"

namespace carom::server {
namespace {

tl::unexpected<protocol::Error> too_large(std::string message) {
    return refuse(protocol::ErrorCode::too_large, std::move(message));
}

}  // namespace

protocol::Result<void> check_json_shape(std::string_view text, const Limits& limits) {
    // Spares everyday messages a second parse.
    const auto brackets = std::ranges::count_if(text, [](char letter) { return letter == '[' || letter == '{'; });
    if (text.size() <= limits.json_values && static_cast<std::size_t>(brackets) <= limits.json_depth) return {};

    const auto document = json::parse(text, {.max_depth = limits.json_depth, .max_values = limits.json_values});
    if (document) return {};
    if (document.error().kind == json::Fault::Kind::too_deep) {
        return too_large(fmt::format("The JSON is nested over {} deep (--max-json-depth).", limits.json_depth));
    }
    if (document.error().kind == json::Fault::Kind::too_many_values) {
        return too_large(fmt::format("The JSON holds over {} values (--max-json-values).", limits.json_values));
    }
    return {};
}

bool is_typed_as_join(std::string_view text) {
    std::string type;
    return json::read_into(text, [&](json::Reader& message) { message.required("type", type); }) && type == "join";
}

}  // namespace carom::server
