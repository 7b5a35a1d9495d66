#include "shared/arena/keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <vector>

#include "shared/json/spelling.hpp"

namespace carom::arena {
namespace {

using Type = json::Reader::Type;

std::optional<std::pair<double, double>> read_pair(json::Reader& reader, std::string_view shape, json::Range each) {
    if (!reader.expect(Type::list, shape)) return std::nullopt;
    const std::size_t earlier_faults = reader.fault_count();
    std::pair<double, double> pair;
    if (const std::size_t count = reader.child_count(); count != 2) {
        reader.fail(fmt::format("must be two numbers, {}, but has {}{}", shape, count,
                                count > 2 ? "; write a decimal comma as a point" : ""));
    } else {
        reader.read(pair, each);
    }
    return reader.fault_count() == earlier_faults ? std::optional{pair} : std::nullopt;
}

// A codec that lists every key, with the path of the object that has it.
struct KeyList {
    std::vector<std::string_view> keys;
    std::vector<std::string> places;
    std::string place;

    void required(std::string_view key, const auto& value, auto... /*bounds*/) { optional(key, value); }

    template <class T>
    void optional(std::string_view key, const T& /*value*/, auto... /*bounds*/) {
        keys.push_back(key);
        places.push_back(place);
        enter<T>(place + std::string{key});
    }

    template <class T>
    void enter(const std::string& path) {
        if constexpr (Described<T>) {
            const T record{};
            const std::string outer = std::exchange(place, path.empty() ? "" : path + ".");
            describe(*this, record);
            place = outer;
        } else if constexpr (requires { typename T::value_type; }) {
            enter<typename T::value_type>(std::ranges::range<T> ? path + "[]" : path);
        }
    }
};

}  // namespace

void read_value(json::Reader& reader, std::string& text, Text form) {
    if (!reader.expect(Type::text)) return;
    std::string typed;
    reader.read(typed);
    if (typed.size() > max_text_bytes)
        return reader.fail(fmt::format("is longer than the limit of {} bytes", max_text_bytes));
    if (json::has_control_character(typed)) return reader.fail("must not hold control characters");
    text = form.is_identifier ? json::lower_case(typed) : typed;
}

void read_value(json::Reader& reader, Range& range, json::Range each) {
    if (!reader.is(Type::list)) {
        const std::size_t earlier_faults = reader.fault_count();
        reader.read(range.min, each);
        if (reader.fault_count() == earlier_faults) range.max = range.min;
    } else if (const auto pair = read_pair(reader, "[low, high]", each)) {
        range = {pair->first, pair->second};
        if (range.min > range.max)
            reader.fail(fmt::format("must be [low, high], but {} is above {}", range.min, range.max));
    }
}

void write_value(json::Writer& writer, const std::string& text, Text /*form*/) { writer.write(text); }
void write_value(json::Writer& writer, Range range, json::Range /*each*/) {
    writer.write(std::pair{range.min, range.max});
}

std::string suggest_place(std::string_view key) {
    KeyList list;
    list.enter<Arena>("");
    const std::optional<std::string_view> meant = json::nearest(key, list.keys);
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < list.keys.size(); ++i) {
        if (!meant || (list.keys[i] != *meant && !list.keys[i].ends_with(fmt::format("_{}", *meant)))) continue;
        // What holds for the whole field is the likeliest.
        if (list.places[i] == "physics.") return fmt::format(R"(did you mean "physics.{}"?)", list.keys[i]);
        paths.push_back(fmt::format(R"("{}{}"{})", list.places[i], list.keys[i],
                                    list.places[i].empty() ? " at the top level" : ""));
    }
    return paths.empty() ? "" : fmt::format("did you mean {}?", fmt::join(paths, " or "));
}

}  // namespace carom::arena

void carom::physics::read_value(json::Reader& reader, Vec2& vector, json::Range each) {
    if (const auto pair = arena::read_pair(reader, "[x, y]", each)) vector = {pair->first, pair->second};
}

void carom::physics::write_value(json::Writer& writer, Vec2 vector, json::Range /*each*/) {
    writer.write(std::pair{vector.x, vector.y});
}
