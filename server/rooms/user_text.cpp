#include "server/rooms/user_text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "server/rooms/look_alikes.hpp"
#include "server/rooms/secrets.hpp"

namespace carom::server {
namespace {

using CodePoint = utf8proc_int32_t;
using CodePoints = std::vector<CodePoint>;

// Room for emoji and Indic syllables, but not for towers of accents.
constexpr std::size_t most_bytes_per_character = 12;
constexpr CodePoint ideographic_space = 0x3000;
// Unicode counts these as letters or symbols, but they draw nothing.
constexpr std::array<CodePoint, 7> blank_fillers{0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0, 0xFFFC, 0x1D159};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::optional<CodePoints> decompose(std::string_view text, int options) {
    const auto into = [&](CodePoints& points) {
        return utf8proc_decompose(bytes_of(text), std::ssize(text), points.data(), std::ssize(points),
                                  static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE));
    };
    CodePoints points;
    const utf8proc_ssize_t count = into(points);
    if (count < 0) return std::nullopt;
    points.resize(static_cast<std::size_t>(count));
    into(points);
    return points;
}

std::string compose(CodePoints points) {
    const utf8proc_ssize_t count = std::ssize(points);
    points.push_back(0);  // utf8proc writes the bytes in place, with a terminator.
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    const utf8proc_ssize_t size = utf8proc_reencode(points.data(), count, options);
    return {reinterpret_cast<const char*>(points.data()), static_cast<std::size_t>(size)};
}

bool in_categories(CodePoint point, utf8proc_category_t first, utf8proc_category_t last) {
    const utf8proc_category_t category = utf8proc_category(point);
    return category >= first && category <= last;
}

bool is_space(CodePoint point) {
    return (point >= '\t' && point <= '\r') || in_categories(point, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_mark(CodePoint point) { return in_categories(point, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME); }

bool is_hidden(CodePoint point) {
    return in_categories(point, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CF) ||
           utf8proc_get_property(point)->ignorable != 0 || std::ranges::count(blank_fillers, point) > 0;
}

// Persian, Sinhala, Mongolian, Japanese names and emoji need joiners and variation selectors to be spelled right.
bool shapes_its_neighbour(CodePoint point) {
    const auto within = [&](CodePoint first, CodePoint last) { return point >= first && point <= last; };
    return within(0x200C, 0x200D) || within(0x180B, 0x180F) || within(0xFE00, 0xFE0F) || within(0xE0100, 0xE01EF);
}

CodePoints visible_part(const CodePoints& typed) {
    constexpr CodePoint first_beyond_ascii = 0x80;
    CodePoints kept;
    for (const CodePoint point : typed) {
        const bool inside_word = !kept.empty() && !is_space(kept.back());
        if (is_space(point)) {
            if (inside_word) kept.push_back(point == ideographic_space ? point : ' ');
        } else if (shapes_its_neighbour(point)) {
            if (inside_word && kept.back() >= first_beyond_ascii && kept.back() != point) kept.push_back(point);
        } else if (!is_hidden(point) && (inside_word || !is_mark(point))) {
            kept.push_back(point);
        }
    }
    if (!kept.empty() && is_space(kept.back())) kept.pop_back();
    return kept;
}

// A joiner or a variation selector does not begin a new letter, so it cannot be used to start the count again.
void drop_piled_marks(CodePoints& points) {
    std::size_t marks = 0;
    CodePoints kept;
    for (const CodePoint point : points) {
        marks = is_mark(point) || shapes_its_neighbour(point) ? marks + 1 : 0;
        if (marks <= most_combining_marks) kept.push_back(point);
    }
    points = std::move(kept);
}

std::size_t count_characters(const CodePoints& points) {
    std::size_t count = 1;
    utf8proc_int32_t state = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        count += utf8proc_grapheme_break_stateful(points[i - 1], points[i], &state) ? 1 : 0;
    }
    return count;
}

}  // namespace

tl::expected<std::string, std::string> clean_text(std::string_view text, std::size_t longest) {
    const auto too_long = [&] { return tl::unexpected(fmt::format("is longer than {} characters", longest)); };
    if (text.size() > longest * most_bytes_per_character) return too_long();
    const std::optional<CodePoints> typed = decompose(text, 0);
    if (!typed) return tl::unexpected<std::string>("is not UTF-8");
    CodePoints visible = visible_part(*typed);
    drop_piled_marks(visible);
    if (visible.empty()) return tl::unexpected<std::string>("is empty or has nothing visible in it");
    if (count_characters(visible) > longest) return too_long();
    return compose(std::move(visible));
}

std::string name_skeleton(std::string_view name) {
    return merge_look_alikes(compose(decompose(name, UTF8PROC_COMPAT | UTF8PROC_IGNORE).value_or(CodePoints{})));
}

std::string search_form(std::string_view text) {
    return compose(decompose(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK).value_or(CodePoints{}));
}

std::string name_key(std::string_view name) { return hash_token(name_skeleton(name)); }

}  // namespace carom::server
