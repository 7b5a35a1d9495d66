#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/client_messages.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/snapshot_json.hpp"

namespace carom::protocol {

// Appends a described value to a string as JSON, with no tree in between.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out, Precision precision = Precision::full) : out_{out}, precision_{precision} {}

    void required(std::string_view key, const auto& value, auto... bounds) {
        if (out_.back() != '{') out_ += ',';
        out_ += '"';
        out_ += key;
        out_ += '"';
        out_ += ':';
        write(value, bounds...);
    }

    void optional(std::string_view key, const auto& value, auto... bounds) { required(key, value, bounds...); }

    template <class T>
    void sparse(std::string_view key, const T& value, auto... bounds) {
        if (value != T{}) required(key, value, bounds...);
    }

    template <class T>
        requires std::is_class_v<T>
    void write(const T& object) {
        out_ += '{';
        describe(*this, object);
        out_ += '}';
    }

private:
    void write(bool value) { out_ += value ? "true" : "false"; }
    void write(double value, Range = {});
    void write(int value, Range = {}) { write(std::int64_t{value}); }
    void write(std::int64_t value, Range = {});
    void write(std::uint64_t value);
    void write(std::uint32_t value, Colour);
    void write(std::string_view text);
    void write(const std::string& text, Length = {}) { write(std::string_view{text}); }
    void write(const std::string& json, Verbatim) { out_ += json; }
    void write(const ArenaChoice& arena);

    template <class Enum>
        requires std::is_enum_v<Enum>
    void write(Enum value, Names names) {
        write(names.names[static_cast<std::size_t>(value)]);
    }

    template <class T>
    void write(const std::optional<T>& value, auto... bounds) {
        if (value) return write(*value, bounds...);
        out_ += "null";
    }

    template <class T>
    void write(const std::vector<T>& items, auto... bounds) {
        out_ += '[';
        for (const T& item : items) {
            if (&item != items.data()) out_ += ',';
            write(item, bounds...);
        }
        out_ += ']';
    }

    std::string& out_;
    Precision precision_;
};

[[nodiscard]] std::string write_json(const auto& value) {
    std::string out;
    JsonWriter{out}.write(value);
    return out;
}

}  // namespace carom::protocol
