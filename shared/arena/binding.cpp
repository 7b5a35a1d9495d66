#include "shared/arena/binding.hpp"

#include <fmt/format.h>

#include <cmath>
#include <variant>

#include "shared/arena/keys.hpp"
#include "shared/arena/spelling.hpp"

namespace carom::arena {
namespace {

using Node = Document::Node;
using Type = Document::Type;

template <Described Object>
constexpr auto key_names = std::apply([](const auto&... each) { return names(each.name...); }, keys_of<Object>);

std::size_t count_children(const Node& node) {
    std::size_t count = 0;
    for (const Node* child = node.first_child(); child != node.next(); child = child->next()) ++count;
    return count;
}

class Binder {
public:
    Binder(const Document& document, Unknown unknown, Faults& faults)
        : document_(document), unknown_(unknown), faults_(faults) {}

    template <Described Object>
    void read(const Node& node, Object& object, const Rule& /*rule*/) {
        if (!expect(node, Type::object, "an object in { }")) return;
        std::array<const Node*, key_names<Object>.size()> values{};
        match_keys(node, key_names<Object>, values);

        auto value = values.begin();
        for_each_key<Object>([&](const auto& key) {
            path_.emplace_back(key.name);
            if (*value) read(**value, object.*key.member, key.rule);
            if (!*value && key.rule.required) report("is required, and missing");
            path_.pop_back();
            ++value;
        });
    }

private:
    template <class Item>
    void read(const Node& node, std::vector<Item>& items, const Rule& rule) {
        if (!expect(node, Type::list, "a list in [ ]")) return;
        const std::size_t count = count_children(node);
        if (static_cast<double>(count) > rule.max) return report("has {} entries; the limit is {}", count, rule.max);
        items.resize(count);
        const Node* child = node.first_child();
        for (std::size_t i = 0; i < count; ++i, child = child->next()) {
            path_.emplace_back(i);
            read(*child, items[i], {});
            path_.pop_back();
        }
    }

    template <class Value>
    void read(const Node& node, std::optional<Value>& value, const Rule& rule) {
        value.reset();
        if (node.type != Type::null) read(node, value.emplace(Value{}), rule);
    }

    template <Named Enum>
    void read(const Node& node, Enum& value, const Rule& /*rule*/) {
        if (!expect(node, Type::text, "a name in quotes")) return;
        const auto known = names_of(value);
        const auto found = std::ranges::find(known, lower_case(text_of(node)));
        if (found != known.end()) {
            value = static_cast<Enum>(found - known.begin());
        } else if (unknown_ == Unknown::refuse) {
            report(R"("{}" is unknown; did you mean "{}"?)", printable(text_of(node)), nearest(text_of(node), known));
        }
    }

    void read(const Node& node, double& value, const Rule& rule) {
        if (is_number_within(node, rule)) value = node.number;
    }

    void read(const Node& node, int& value, const Rule& rule) {
        if (!is_number_within(node, rule)) return;
        if (node.number != std::floor(node.number)) return report("must be a whole number, not {}", node.number);
        value = static_cast<int>(node.number);
    }

    void read(const Node& node, bool& value, const Rule& /*rule*/) {
        if (expect(node, Type::boolean, "true or false")) value = node.number != 0;
    }

    void read(const Node& node, std::string& value, const Rule& rule) {
        if (!expect(node, Type::text, "a text in quotes")) return;
        const std::string_view text = text_of(node);
        if (text.size() > max_text_bytes) return report("is longer than the limit of {} bytes", max_text_bytes);
        if (has_control_character(text)) return report("must not hold control characters");
        value = rule.identifier ? lower_case(text) : std::string{text};
    }

    void read(const Node& node, Color& value, const Rule& /*rule*/) {
        const std::optional<Color> color = node.type == Type::text ? parse_color(text_of(node)) : std::nullopt;
        if (!color) return report(R"(must be a colour such as "#e4572e" or "red", not {})", describe(node));
        value = *color;
    }

    void read(const Node& node, Vector& value, const Rule& rule) { read_pair(node, "[x, y]", value.x, value.y, rule); }

    void read(const Node& node, Range& value, const Rule& rule) {
        if (node.type != Type::list) {
            if (is_number_within(node, rule)) value = {node.number, node.number};
        } else if (read_pair(node, "[low, high]", value.min, value.max, rule) && value.min > value.max) {
            report("must be [low, high], but {} is above {}", value.min, value.max);
        }
    }

    bool read_pair(const Node& node, std::string_view shape, double& first, double& second, const Rule& rule) {
        if (!expect(node, Type::list, shape)) return false;
        if (const std::size_t count = count_children(node); count != 2) {
            report("must be two numbers, {}, but has {}{}", shape, count,
                   count > 2 ? "; write a decimal comma as a point" : "");
            return false;
        }
        const Node& first_node = *node.first_child();
        if (!is_number_within(first_node, rule) || !is_number_within(*first_node.next(), rule)) return false;
        first = first_node.number;
        second = first_node.next()->number;
        return true;
    }

    // Points each of `values` at the child with the key of the same place in `known`.
    void match_keys(const Node& object, std::span<const std::string_view> known, std::span<const Node*> values) {
        for (const Node* child = object.first_child(); child != object.next(); child = child->next()) {
            const std::string_view typed = document_.view(child->key);
            const auto found = std::ranges::find_if(known, [&](std::string_view name) { return spells(typed, name); });
            const bool is_for_editors = path_.empty() && typed == "$schema";
            path_.emplace_back(typed);
            if (found != known.end()) {
                if (std::exchange(values[found - known.begin()], child)) report("is a repeated key; keep only one");
            } else if (unknown_ == Unknown::refuse && !is_for_editors && !is_full()) {
                report(R"(is an unknown key; did you mean "{}"?)", nearest(typed, known));
            }
            path_.pop_back();
        }
    }

    bool is_number_within(const Node& node, const Rule& rule) {
        if (node.type == Type::text) {
            report("must be a number, but {} is in quotes", describe(node));
            return false;
        }
        if (!expect(node, Type::number, "a number")) return false;
        if (node.number >= rule.min && node.number <= rule.max) return true;
        report("must be at least {} and at most {}, not {}", rule.min, rule.max, node.number);
        return false;
    }

    bool expect(const Node& node, Type type, std::string_view wanted) {
        if (node.type != type) report("must be {}, not {}", wanted, describe(node));
        return node.type == type;
    }

    [[nodiscard]] std::string describe(const Node& node) const {
        if (node.type == Type::text) return fmt::format(R"("{}")", printable(text_of(node)));
        if (node.type == Type::number) return fmt::to_string(node.number);
        if (node.type == Type::boolean) return fmt::to_string(node.number != 0);
        if (node.type == Type::null) return "null";
        return node.type == Type::list ? "a list" : "an object";
    }

    [[nodiscard]] std::string_view text_of(const Node& node) const { return document_.view(node.text); }
    [[nodiscard]] bool is_full() const { return faults_.size() > max_faults; }

    template <class... Arguments>
    void report(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
        if (!is_full()) faults_.push_back({path(), fmt::format(cause, std::forward<Arguments>(arguments)...)});
    }

    [[nodiscard]] std::string path() const {
        std::string joined;
        for (const auto& step : path_) {
            if (const auto* key = std::get_if<std::string_view>(&step)) {
                joined += (joined.empty() ? "" : ".") + printable(*key);
            } else {
                joined += fmt::format("[{}]", std::get<std::size_t>(step));
            }
        }
        return joined;
    }

    const Document& document_;
    Unknown unknown_;
    Faults& faults_;
    std::vector<std::variant<std::string_view, std::size_t>> path_;
};

// A newer file's other faults would only be noise.
std::optional<Fault> check_frame(const Document& document) {
    const Node& root = document.nodes.front();
    if (root.type != Type::object) return Fault{"", "an arena must be a JSON object, in { }"};
    for (const Node* child = root.first_child(); child != root.next(); child = child->next()) {
        if (spells(document.view(child->key), "format") && child->number > format_version) {
            return Fault{"format", fmt::format("{} is newer than format {}, which this version of Carom reads",
                                               child->number, format_version)};
        }
    }
    return std::nullopt;
}

}  // namespace

Arena bind_arena(const Document& document, Unknown unknown, Faults& faults) {
    Arena arena;
    if (const std::optional<Fault> fault = check_frame(document)) {
        faults.push_back(*fault);
    } else {
        Binder{document, unknown, faults}.read(document.nodes.front(), arena, {});
    }
    return arena;
}

}  // namespace carom::arena
