#include "protocol/json/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "shared/arena/syntax_fault.hpp"

namespace carom::protocol {
namespace {

using nlohmann::json;

// Lets the builder see how far the parser has read, which the library's events do not say.
struct TrackedIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** reached;

    reference operator*() const { return *at; }
    bool operator==(const TrackedIterator& other) const { return at == other.at; }
    TrackedIterator& operator++() {
        *reached = ++at;
        return *this;
    }
};

class TreeBuilder final : public json::json_sax_t {
public:
    TreeBuilder(std::string_view text, JsonLimits limits) : text_{text}, limits_{limits}, reached_{text.data()} {}

    Result<std::shared_ptr<const json>> build() {
        const TrackedIterator first{text_.data(), &reached_};
        const TrackedIterator last{text_.data() + text_.size(), &reached_};
        // Comments are let through because an arena file may be pasted into a request as it is.
        json::sax_parse(first, last, this, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        if (fault_) return tl::unexpected{*fault_};
        return std::make_shared<const json>(std::move(root_));
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t&) override { return false; }

    bool key(string_t& name) override {
        if (!in_arena()) key_ = std::move(name);
        return true;
    }

    bool start_object(std::size_t) override {
        if (depth_ == 1 && open_.back()->is_object() && key_ == "arena") arena_start_ = reached_ - 1;
        return open(json::value_t::object);
    }
    bool start_array(std::size_t) override { return open(json::value_t::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t position, const std::string&, const json::exception& error) override {
        const auto fault = arena::explain_syntax_error(text_, std::max<std::size_t>(position, 1) - 1, error.what());
        return fail(ErrorCode::bad_message, "malformed JSON at " + to_string(fault));
    }

private:
    [[nodiscard]] bool in_arena() const { return arena_start_ != nullptr; }

    template <class Value>
    bool add(Value&& value) {
        if (in_arena()) return true;
        if (++values_ > limits_.max_values) {
            return fail(ErrorCode::too_large, fmt::format("the JSON holds more than {} values", limits_.max_values));
        }
        last_ = next_place();
        *last_ = std::forward<Value>(value);
        return true;
    }

    json* next_place() {
        if (open_.empty()) return &root_;
        json& parent = *open_.back();
        return parent.is_array() ? &parent.emplace_back() : &parent[key_];
    }

    bool open(json::value_t type) {
        if (++depth_ > limits_.max_depth) {
            return fail(ErrorCode::too_large,
                        fmt::format("the JSON is nested past the depth limit of {}", limits_.max_depth));
        }
        if (in_arena()) return true;
        if (!add(type)) return false;
        open_.push_back(last_);
        return true;
    }

    bool close() {
        --depth_;
        if (!in_arena()) {
            open_.pop_back();
            return true;
        }
        if (depth_ > 1) return true;
        return add(json::binary(std::vector<std::uint8_t>(std::exchange(arena_start_, nullptr), reached_)));
    }

    bool fail(ErrorCode code, std::string message) {
        fault_ = Error{code, std::move(message)};
        return false;
    }

    std::string_view text_;
    JsonLimits limits_;
    const char* reached_;
    const char* arena_start_ = nullptr;
    json root_;
    json* last_ = nullptr;
    std::vector<json*> open_;
    std::string key_;
    int depth_ = 0;
    std::size_t values_ = 0;
    std::optional<Error> fault_;
};

}  // namespace

Result<std::shared_ptr<const json>> parse_json(std::string_view text, JsonLimits limits) {
    return TreeBuilder{text, limits}.build();
}

}  // namespace carom::protocol
