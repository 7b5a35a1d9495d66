#include "shared/arena/writer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "shared/arena/keys.hpp"

namespace carom::arena {
namespace {

enum class Style : std::uint8_t { whole, for_people };

class Writer {
public:
    explicit Writer(Style style) : for_people_(style == Style::for_people) {}

    std::string text_of(const Arena& arena) && {
        write(arena);
        return for_people_ ? std::move(text_) + '\n' : std::move(text_);
    }

private:
    template <Described Object>
    void write(const Object& object) {
        static const Object defaults;
        open('{');
        for_each_key<Object>([&](const auto& key) {
            if (for_people_ && !key.rule.required && object.*key.member == defaults.*key.member) return;
            start_item(depth_ == 1);
            text_.append("\"").append(key.name).append(for_people_ ? "\": " : "\":");
            write(object.*key.member);
        });
        close('}', depth_ == 1);
    }

    template <class Item>
    void write(const std::vector<Item>& items) {
        open('[');
        for (const Item& item : items) {
            start_item(Described<Item>);
            write(item);
        }
        close(']', Described<Item>);
    }

    template <class Value>
    void write(const std::optional<Value>& value) {
        if (value) return write(*value);
        text_ += "null";
    }

    void write(Named auto value) { print(R"("{}")", names_of(value)[static_cast<std::size_t>(value)]); }
    void write(double value) { print("{}", value); }
    void write(int value) { print("{}", value); }
    void write(bool value) { print("{}", value); }
    void write(Color value) { print(R"("#{:06x}")", value); }
    void write(Vector value) { write(std::vector{value.x, value.y}); }
    void write(Range value) { write(std::vector{value.min, value.max}); }
    void write(const std::string& value) {
        text_ += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }

    void print(fmt::string_view format, auto value) {
        fmt::vformat_to(std::back_inserter(text_), format, fmt::make_format_args(value));
    }

    void open(char bracket) {
        text_ += bracket;
        ++depth_;
    }

    void start_item(bool on_its_own_line) {
        const bool first = text_.back() == '{' || text_.back() == '[';
        if (!first) text_ += for_people_ && !on_its_own_line ? ", " : ",";
        if (on_its_own_line) break_line();
    }

    void close(char bracket, bool on_its_own_line) {
        --depth_;
        if (on_its_own_line) break_line();
        text_ += bracket;
    }

    void break_line() {
        if (for_people_) text_.append("\n").append(2 * depth_, ' ');
    }

    bool for_people_;
    std::size_t depth_ = 0;
    std::string text_;
};

}  // namespace

std::string to_whole_text(const Arena& arena) {
    std::string text = Writer{Style::whole}.text_of(arena);
    text.shrink_to_fit();  // Every room keeps one.
    return text;
}

nlohmann::json to_json(const Arena& arena) { return nlohmann::json::parse(to_whole_text(arena)); }

std::string to_file_text(const Arena& arena) { return Writer{Style::for_people}.text_of(arena); }

}  // namespace carom::arena
