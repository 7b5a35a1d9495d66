#include "shared/json/writer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace carom::json {
namespace {

// Formatting through a back_inserter resizes the string for every piece; this appends once.
template <class Format>
void append_number(std::string& out, Format format, auto... parts) {
    std::array<char, 32> digits;
    out.append(digits.data(),
               static_cast<std::size_t>(fmt::format_to(digits.data(), format, parts...) - digits.data()));
}

void append_hundredths(std::string& out, std::int64_t hundredths) {
    if (hundredths < 0) out += '-';
    const std::int64_t whole = std::abs(hundredths) / 100;
    const std::int64_t fraction = std::abs(hundredths) % 100;
    append_number(out, FMT_COMPILE("{}"), whole);
    if (fraction == 0) return;
    out += '.';
    out += static_cast<char>('0' + fraction / 10);
    if (fraction % 10 != 0) out += static_cast<char>('0' + fraction % 10);
}

// The length of the string that starts `text`, with its quotes.
std::size_t quoted_length(std::string_view text) {
    std::size_t end = 1;
    while (text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

}  // namespace

void Writer::write_real(double value) {
    if (!std::isfinite(value)) {
        out_ += "null";
    } else if (precision_ == Precision::hundredths && std::abs(value) < safe_integer.most / 100) {
        append_hundredths(out_, std::llrint(value * 100));
    } else if (value == 0) {
        out_ += precision_ == Precision::exact && std::signbit(value) ? "-0.0" : "0";
    } else {
        append_number(out_, FMT_COMPILE("{}"), value);
    }
}

void Writer::write_whole(std::int64_t value) { append_number(out_, FMT_COMPILE("{}"), value); }

void Writer::write_whole(std::uint64_t value) { append_number(out_, FMT_COMPILE("{}"), value); }

void Writer::write_plain(std::uint32_t value, Colour /*form*/) {
    append_number(out_, FMT_COMPILE("\"#{:06x}\""), value & 0xffffff);
}

void Writer::write_plain(std::string_view text) {
    const auto needs_no_escape = [](char letter) {
        return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    if (std::ranges::all_of(text, needs_no_escape)) {
        out_.append("\"").append(text).append("\"");
        return;
    }
    // A WebSocket peer must hang up on text that is not UTF-8, so a stray byte becomes U+FFFD.
    out_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string lay_out(std::string_view compact) {
    std::string text;
    std::vector<bool> has_lines;  // For each open bracket.
    const auto break_line = [&] { text.append("\n").append(2 * has_lines.size(), ' '); };
    while (!compact.empty()) {
        const char letter = compact.front();
        if (letter == '}' || letter == ']') {
            const bool had_lines = has_lines.back();
            has_lines.pop_back();
            if (had_lines) break_line();
        }
        const std::size_t length = letter == '"' ? quoted_length(compact) : 1;
        text += compact.substr(0, length);
        if (letter == '{' || letter == '[') has_lines.push_back(has_lines.empty() || compact.starts_with("[{"));
        if ((letter == '{' || letter == '[' || letter == ',') && has_lines.back()) {
            break_line();
        } else if (letter == ',' || letter == ':') {
            text += ' ';
        }
        compact.remove_prefix(length);
    }
    return text + '\n';
}

}  // namespace carom::json
