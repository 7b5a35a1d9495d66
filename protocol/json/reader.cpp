#include "protocol/json/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/json/names.hpp"

namespace carom::protocol {

bool JsonReader::has(std::string_view key) const {
    const nlohmann::json* found = member(key).node_;
    return found != nullptr && !found->is_null();
}

void JsonReader::refuse(std::string message) {
    if (!*fault_) *fault_ = Error{ErrorCode::bad_message, std::move(message)};
}

void JsonReader::read(bool& value) {
    if (expect(node_->is_boolean(), "true or false")) value = node_->get<bool>();
}

void JsonReader::read(double& value, Range range) {
    if (!expect(node_->is_number(), "a number")) return;
    const auto number = node_->get<double>();
    if (number < range.least || number > range.most) {
        return fail(fmt::format("must be from {} to {}, not {}", range.least, range.most, number));
    }
    value = number;
}

void JsonReader::read(std::int64_t& value, Range range) {
    double number = 0;
    read(number, range);
    if (number != std::trunc(number)) return fail(fmt::format("must be a whole number, not {}", number));
    value = static_cast<std::int64_t>(number);
}

void JsonReader::read(int& value, Range range) {
    std::int64_t wide = 0;
    read(wide, range);
    value = static_cast<int>(wide);
}

void JsonReader::read(std::uint64_t& value) {
    if (node_->is_number_unsigned()) {
        value = node_->get<std::uint64_t>();
        return;
    }
    std::int64_t narrow = 0;
    read(narrow, Range{0, safe_integer.most});
    value = static_cast<std::uint64_t>(narrow);
}

void JsonReader::read(std::uint32_t& value, Colour) {
    std::string text;
    read(text);
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, value, 16).ptr != end) {
        fail("must be a colour such as #e4572e");
    }
}

void JsonReader::read(std::string& value, Length length) {
    if (!expect(node_->is_string(), "a string")) return;
    const auto& text = node_->get_ref<const std::string&>();
    if (text.size() < length.least_bytes || text.size() > length.most_bytes) {
        return fail(
            fmt::format("must be {} to {} bytes long, not {}", length.least_bytes, length.most_bytes, text.size()));
    }
    value = text;
}

void JsonReader::read(std::string& value, Verbatim) {
    if (expect(node_->is_binary(), "an object")) value.assign(node_->get_binary().begin(), node_->get_binary().end());
}

void JsonReader::read(ArenaChoice& value) {
    if (node_->is_binary()) return read(value.whole_json, Verbatim{});
    if (expect(node_->is_string(), "an arena's name or a whole arena")) read(value.name, arena_name_length);
}

std::size_t JsonReader::read_name(Names names) {
    std::string text;
    read(text);
    const auto found = std::ranges::find(names.names, text);
    if (found != names.names.end()) return static_cast<std::size_t>(found - names.names.begin());
    if (names.last_stands_for_others) return names.names.size() - 1;
    fail(fmt::format("must be one of: {}", fmt::join(names.names, ", ")));
    return 0;
}

bool JsonReader::expect(bool holds, std::string_view what) {
    if (!holds) fail(fmt::format("must be {} (found: {})", what, node_->is_binary() ? "object" : node_->type_name()));
    return holds;
}

bool JsonReader::expect_object() { return expect(node_->is_object(), "an object"); }

std::size_t JsonReader::expect_list() { return expect(node_->is_array(), "an array") ? node_->size() : 0; }

JsonReader JsonReader::member(std::string_view key) const {
    JsonReader field{*node_, *fault_};
    const auto found = node_->find(key);
    field.node_ = found == node_->end() ? nullptr : &*found;
    field.parent_ = this;
    field.key_ = key;
    return field;
}

JsonReader JsonReader::item(std::size_t index) const {
    JsonReader element{(*node_)[index], *fault_};
    element.parent_ = this;
    element.index_ = index;
    return element;
}

std::string JsonReader::path() const {
    if (parent_ == nullptr) return "";
    const std::string above = parent_->path();
    if (key_.empty()) return fmt::format("{}[{}]", above, index_);
    return fmt::format("{}{}{}", above, above.empty() ? "" : ".", key_);
}

void JsonReader::fail(std::string_view problem) {
    refuse(parent_ == nullptr ? fmt::format("the JSON {}", problem) : fmt::format("`{}` {}", path(), problem));
}

}  // namespace carom::protocol
