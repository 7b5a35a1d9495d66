#include "protocol/json/writer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace carom::protocol {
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

}  // namespace

void JsonWriter::write(double value, Range) {
    if (!std::isfinite(value)) {
        out_ += "null";
    } else if (precision_ == Precision::hundredths && std::abs(value) < safe_integer.most / 100) {
        append_hundredths(out_, std::llrint(value * 100));
    } else {
        append_number(out_, FMT_COMPILE("{}"), value == 0 ? 0.0 : value);  // Never "-0".
    }
}

void JsonWriter::write(std::int64_t value, Range) { append_number(out_, FMT_COMPILE("{}"), value); }

void JsonWriter::write(std::uint64_t value) { append_number(out_, FMT_COMPILE("{}"), value); }

void JsonWriter::write(std::uint32_t value, Colour) {
    append_number(out_, FMT_COMPILE("\"#{:06x}\""), value & 0xffffff);
}

void JsonWriter::write(std::string_view text) {
    // A WebSocket peer must hang up on text that is not UTF-8, so a stray byte becomes U+FFFD.
    out_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void JsonWriter::write(const ArenaChoice& arena) {
    if (arena.whole_json.empty()) return write(arena.name);
    write(arena.whole_json, Verbatim{});
}

}  // namespace carom::protocol
