#include "shared/arena/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "shared/arena/limits.hpp"
#include "shared/arena/syntax_fault.hpp"
#include "shared/physics/settings.hpp"

namespace carom::arena {
namespace {

using nlohmann::json;
using Type = Document::Type;

// How far the parser has read, and may read. It keeps all that it has read since the last string or number, and copies
// that eightfold into an error, so it is only let a bounded way ahead.
struct Window {
    std::string_view text;
    std::size_t position = 0;
    std::size_t end = 0;

    void slide() { end = std::min(text.size(), position + max_gap_bytes); }
    [[nodiscard]] bool cut_short() const { return position == end && end < text.size(); }
};

struct WindowIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    Window* window = nullptr;

    char operator*() const { return window->text[window->position]; }
    WindowIterator& operator++() {
        ++window->position;
        return *this;
    }
    bool operator==(const WindowIterator& /*end*/) const { return window->position == window->end; }
};

// Receives nlohmann's SAX events.
class Builder {
public:
    explicit Builder(std::string_view text) : window_{text} { window_.slide(); }

    tl::expected<Document, Fault> build() {
        const WindowIterator input{&window_};
        const bool ignore_comments = true;
        const bool parsed = json::sax_parse(input, input, this, json::input_format_t::json, true, ignore_comments);
        if (window_.cut_short()) refuse(fmt::format("a comment, blank or text is over {} KiB", max_gap_bytes >> 10));
        if (!parsed || window_.cut_short()) return tl::unexpected(fault_);
        return std::move(document_);
    }

    bool null() { return add({.type = Type::null}); }
    bool boolean(bool value) { return add({.type = Type::boolean, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add_number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add_number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*spelling*/) { return add_number(value); }
    bool string(const std::string& text) { return add({.type = Type::text, .text = keep(text)}); }
    static bool binary(const json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Type::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        key_ = keep(name);
        return true;
    }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const json::exception& error) {
        fault_ = explain_syntax_error(window_.text, bytes_read - 1, error.what());
        return false;
    }

private:
    // One byte more than the limit is enough to refuse a text for its length.
    Document::Slice keep(std::string_view text) {
        window_.slide();
        text = text.substr(0, max_text_bytes + 1);
        const auto start = static_cast<std::uint32_t>(document_.strings.size());
        document_.strings += text;
        return {start, static_cast<std::uint32_t>(text.size())};
    }

    bool add_number(double value) {
        window_.slide();
        return add({.type = Type::number, .number = value});
    }

    bool add(Document::Node node) {
        if (document_.nodes.size() == max_values) {
            return refuse(fmt::format("the arena has more than {} values, which is the limit (it may hold {} balls)",
                                      max_values, physics::max_balls));
        }
        node.key = key_;
        document_.nodes.push_back(node);
        return true;
    }

    bool open(Type type) {
        if (open_.size() == max_depth) return refuse(fmt::format("brackets are nested more than {} deep", max_depth));
        open_.push_back(document_.nodes.size());
        return add({.type = type});
    }

    bool close() {
        document_.nodes[open_.back()].extent = static_cast<std::uint32_t>(document_.nodes.size() - open_.back());
        open_.pop_back();
        return true;
    }

    bool refuse(std::string cause) {
        fault_ = {line_and_column(window_.text, window_.position - 1), std::move(cause)};
        return false;
    }

    Window window_;
    Document document_;
    Document::Slice key_;
    std::vector<std::size_t> open_;
    Fault fault_;
};

}  // namespace

tl::expected<Document, Fault> parse_document(std::string_view text) {
    if (text.size() > max_file_bytes) {
        return tl::unexpected(Fault{"", fmt::format("the arena is over the limit of {} MiB", max_file_bytes >> 20)});
    }
    // The parser would take a zero byte for the end of the text.
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        return tl::unexpected(Fault{line_and_column(text, zero), "a zero byte, as in UTF-16; save the file as UTF-8"});
    }
    return Builder{text}.build();
}

}  // namespace carom::arena
