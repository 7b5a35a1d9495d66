#include "shared/json/spelling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <vector>

namespace carom::json {
namespace {

constexpr std::size_t max_shown_bytes = 40;
// Lets "speed" find "max_speed", and keeps "time" from finding "title".
constexpr double max_slips_per_letter = 0.28;

bool is_control(char byte) { return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7f; }
bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

// Letters to add or drop to turn one word into the other. A changed letter counts as two, which lets "restitution"
// find "wall_restitution" and "widht" find "width".
std::size_t slips_between(std::string_view typed, std::string_view known) {
    std::vector<std::size_t> common(known.size() + 1);
    for (const char letter : typed) {
        std::size_t diagonal = 0;
        for (std::size_t i = 0; i < known.size(); ++i) {
            const std::size_t best = lower_case(letter) == known[i] ? diagonal + 1 : std::max(common[i], common[i + 1]);
            diagonal = std::exchange(common[i + 1], best);
        }
    }
    return typed.size() + known.size() - 2 * common.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lowered{text};
    for (char& letter : lowered) letter = lower_case(letter);
    return lowered;
}

std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known) {
    const auto slips_per_letter = [&](std::string_view name) {
        return static_cast<double>(slips_between(typed, name)) / static_cast<double>(typed.size() + name.size() + 1);
    };
    const auto best = std::ranges::min_element(known, {}, slips_per_letter);
    if (best == known.end() || slips_per_letter(*best) > max_slips_per_letter) return std::nullopt;
    return *best;
}

std::string explain_unknown(std::string_view typed, std::span<const std::string_view> known) {
    const std::optional<std::string_view> meant = nearest(typed, known);
    if (meant) return fmt::format(R"("{}" is unknown; did you mean "{}"?)", printable(typed), *meant);
    return fmt::format(R"("{}" is unknown; it must be one of: {})", printable(typed), fmt::join(known, ", "));
}

std::string printable(std::string_view typed) {
    std::size_t size = std::min(typed.size(), max_shown_bytes);
    while (size < typed.size() && continues_character(typed[size])) ++size;
    std::string shown{typed.substr(0, size)};
    std::ranges::replace_if(shown, is_control, '?');
    return size < typed.size() ? shown + "…" : shown;
}

bool has_control_character(std::string_view text) { return std::ranges::any_of(text, is_control); }

std::optional<std::uint32_t> parse_color(std::string_view typed) {
    if (!typed.starts_with('#')) {
        for (const auto& [name, color] : color_names) {
            if (spells(typed, name)) return color;
        }
        return std::nullopt;
    }
    const std::string_view hex = typed.substr(1);
    const char* const end = hex.data() + hex.size();
    std::uint32_t value = 0;
    if (std::from_chars(hex.data(), end, value, 16).ptr != end) return std::nullopt;
    if (hex.size() == 3) return (((value & 0xf00) << 8) | ((value & 0xf0) << 4) | (value & 0xf)) * 0x11;
    return hex.size() == 6 ? std::optional{value} : std::nullopt;
}

}  // namespace carom::json
