#include "server/runtime/json_shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace carom::server {
namespace {

using nlohmann::json;

class ShapeCounter final : public json::json_sax_t {
public:
    explicit ShapeCounter(const Limits& limits) : limits_(limits) {}

    [[nodiscard]] bool too_deep() const { return depth_ > limits_.json_depth; }
    [[nodiscard]] bool too_many() const { return values_ > limits_.json_values; }

    bool null() override { return count(); }
    bool boolean(bool) override { return count(); }
    bool number_integer(number_integer_t) override { return count(); }
    bool number_unsigned(number_unsigned_t) override { return count(); }
    bool number_float(number_float_t, const string_t&) override { return count(); }
    bool string(string_t&) override { return count(); }
    bool binary(binary_t&) override { return count(); }
    bool key(string_t&) override { return true; }
    bool start_object(std::size_t) override { return descend(); }
    bool start_array(std::size_t) override { return descend(); }
    bool end_object() override { return ascend(); }
    bool end_array() override { return ascend(); }
    bool parse_error(std::size_t, const std::string&, const json::exception&) override { return false; }

private:
    bool count() { return ++values_ <= limits_.json_values; }
    bool descend() { return ++depth_ <= limits_.json_depth && count(); }
    bool ascend() {
        --depth_;
        return true;
    }

    const Limits& limits_;
    std::size_t depth_ = 0;
    std::size_t values_ = 0;
};

tl::unexpected<protocol::Error> too_large(std::string message) {
    return tl::unexpected{protocol::Error{protocol::ErrorCode::too_large, std::move(message)}};
}

}  // namespace

protocol::Result<void> check_json_shape(std::string_view text, const Limits& limits) {
    // Spares everyday messages a second parse.
    const auto brackets = std::ranges::count_if(text, [](char letter) { return letter == '[' || letter == '{'; });
    if (text.size() <= limits.json_values && static_cast<std::size_t>(brackets) <= limits.json_depth) return {};

    ShapeCounter counter{limits};
    json::sax_parse(text, &counter, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    if (counter.too_deep()) {
        return too_large(fmt::format("The JSON is nested over {} deep (--max-json-depth).", limits.json_depth));
    }
    if (counter.too_many()) {
        return too_large(fmt::format("The JSON holds over {} values (--max-json-values).", limits.json_values));
    }
    return {};
}

bool is_typed_as_join(std::string_view text) {
    const json message = json::parse(text, nullptr, /*allow_exceptions=*/false);
    return message.contains("type") && message["type"] == "join";
}

}  // namespace carom::server
