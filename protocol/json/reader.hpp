#pragma once

#include <cstdint>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/client_messages.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/tree.hpp"

namespace carom::protocol {

// Fills a described value from one node of a tree. Readers of one tree share the first fault, which names its path.
class JsonReader {
public:
    JsonReader(const nlohmann::json& root, std::optional<Error>& fault) : node_{&root}, fault_{&fault} {}

    void required(std::string_view key, auto& value, auto... bounds) {
        JsonReader field = member(key);
        if (field.node_ == nullptr) return field.fail("is missing");
        field.read(value, bounds...);
    }

    void optional(std::string_view key, auto& value, auto... bounds) {
        if (has(key)) member(key).read(value, bounds...);
    }

    void sparse(std::string_view key, auto& value, auto... bounds) { optional(key, value, bounds...); }

    // Whether the key is there and not null.
    [[nodiscard]] bool has(std::string_view key) const;

    // For a rule that spans fields.
    void refuse(std::string message);

    template <class T>
        requires std::is_class_v<T>
    void read(T& object) {
        if (expect_object()) describe(*this, object);
    }

private:
    void read(bool& value);
    void read(double& value, Range range = {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()});
    void read(int& value, Range range = {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()});
    void read(std::int64_t& value, Range range = safe_integer);
    void read(std::uint64_t& value);
    void read(std::uint32_t& value, Colour);
    void read(std::string& value, Length length = {0, std::numeric_limits<std::size_t>::max()});
    void read(std::string& value, Verbatim);
    void read(ArenaChoice& value);

    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(Enum& value, Names names) {
        value = static_cast<Enum>(read_name(names));
    }

    template <class T>
    void read(std::optional<T>& value, auto... bounds) {
        read(value.emplace(), bounds...);
    }

    template <class T>
    void read(std::vector<T>& items, auto... bounds) {
        const std::size_t count = expect_list();
        for (std::size_t index = 0; index < count && !*fault_; ++index)
            item(index).read(items.emplace_back(), bounds...);
    }

    [[nodiscard]] std::size_t read_name(Names names);
    [[nodiscard]] bool expect(bool holds, std::string_view what);
    [[nodiscard]] bool expect_object();
    [[nodiscard]] std::size_t expect_list();
    [[nodiscard]] JsonReader member(std::string_view key) const;
    [[nodiscard]] JsonReader item(std::size_t index) const;
    [[nodiscard]] std::string path() const;
    void fail(std::string_view problem);

    const nlohmann::json* node_;
    std::optional<Error>* fault_;
    const JsonReader* parent_ = nullptr;
    std::string_view key_;  // Empty for an item of a list.
    std::size_t index_ = 0;
};

template <class T>
[[nodiscard]] Result<T> read_json(std::string_view text, JsonLimits limits) {
    const auto tree = parse_json(text, limits);
    if (!tree) return tl::unexpected{tree.error()};
    T value;
    std::optional<Error> fault;
    JsonReader{**tree, fault}.read(value);
    if (fault) return tl::unexpected{std::move(*fault)};
    return value;
}

}  // namespace carom::protocol
