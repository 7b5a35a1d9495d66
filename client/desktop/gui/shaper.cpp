#include "client/desktop/gui/shaper.hpp"

#include <fribidi.h>
#include <hb-ft.h>

#include <SFML/System/Utf.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

#include "client/desktop/devices/system_fonts.hpp"

namespace carom::desktop {
namespace {

struct Letters {
    char32_t first, last;
};

// Latin, Greek and Cyrillic without their combining marks, punctuation, arrows, and whole Hangul syllables.
constexpr auto plain_letters = std::to_array<Letters>({{0, 0x2ff},
                                                       {0x370, 0x482},
                                                       {0x48a, 0x52f},
                                                       {0x1e00, 0x1fff},
                                                       {0x2010, 0x2027},
                                                       {0x2190, 0x21ff},
                                                       {0xac00, 0xd7a3}});
// Joiners, direction marks and variation selectors, which belong to the font of the letter before them.
constexpr auto unseen_letters = std::to_array<Letters>({{0x200b, 0x200f}, {0x2060, 0x2069}, {0xfe00, 0xfe0f}});

constexpr std::size_t max_faces = 32;
constexpr std::size_t max_missing_letters = 2000;  // After so many, the system is not searched again.
constexpr float max_image_width_px = 4096;
constexpr float freetype_units_per_px = 64;

bool is_among(const auto& ranges, char32_t letter) {
    return std::ranges::any_of(ranges,
                               [letter](Letters range) { return letter >= range.first && letter <= range.last; });
}

// Calls `visit(letter, first_byte)` for each.
void for_each_letter(std::string_view text, const auto& visit) {
    for (const auto* next = text.begin(); next != text.end();) {
        const auto first_byte = static_cast<std::size_t>(next - text.begin());
        sf::Uint32 letter = 0;
        next = sf::Utf8::decode(next, text.end(), letter, '?');
        visit(char32_t{letter}, first_byte);
    }
}

// A stretch of letters in one direction, script and font.
struct Run {
    std::size_t start = 0, length = 0;
    FriBidiLevel level = 0;
    hb_script_t script = HB_SCRIPT_COMMON;
    std::size_t font = 0;
};

// From left to right.
std::vector<Run> runs_of(const std::vector<std::uint32_t>& letters, const std::vector<std::size_t>& fonts) {
    std::vector<FriBidiStrIndex> left_to_right(letters.size());
    std::vector<FriBidiLevel> levels(letters.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    const auto count = static_cast<FriBidiStrIndex>(letters.size());
    if (fribidi_log2vis(letters.data(), count, &direction, nullptr, nullptr, left_to_right.data(), levels.data()) ==
        0) {
        return {};
    }

    std::vector<Run> runs;
    std::vector<std::size_t> run_of_letter;
    for (std::size_t at = 0; at < letters.size(); ++at) {
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letters[at]);
        if (at > 0 && (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED)) script = runs.back().script;
        if (at == 0 || runs.back().level != levels[at] || runs.back().script != script ||
            runs.back().font != fonts[at]) {
            runs.push_back({at, 0, levels[at], script, fonts[at]});
        }
        ++runs.back().length;
        run_of_letter.push_back(runs.size() - 1);
    }

    std::vector<Run> ordered;
    for (const FriBidiStrIndex at : left_to_right) {
        const Run& run = runs.at(run_of_letter.at(static_cast<std::size_t>(at)));
        if (run.start == static_cast<std::size_t>(at)) ordered.push_back(run);
    }
    return ordered;
}

// Adds the run's glyphs at the right of the line, and their widths to those of their letters.
void add_run(ShapedLine& line, const Run& run, FT_Face face, const std::vector<std::uint32_t>& letters,
             std::map<std::size_t, float>& widths_px) {
    const std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font{hb_ft_font_create(face, nullptr), hb_font_destroy};
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer{hb_buffer_create(), hb_buffer_destroy};
    hb_buffer_add_utf32(buffer.get(), letters.data(), static_cast<int>(letters.size()),
                        static_cast<unsigned>(run.start), static_cast<int>(run.length));
    hb_buffer_set_direction(buffer.get(), run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    hb_buffer_set_script(buffer.get(), run.script);
    hb_shape(font.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const auto to_px = [](hb_position_t units) { return static_cast<float>(units) / freetype_units_per_px; };
    for (unsigned at = 0; at < count; ++at) {
        const sf::Vector2f offset{line.width_px + to_px(places[at].x_offset), -to_px(places[at].y_offset)};
        line.glyphs.push_back({run.font, glyphs[at].codepoint, offset});
        line.width_px += to_px(places[at].x_advance);
        widths_px[glyphs[at].cluster] += to_px(places[at].x_advance);
    }
}

void blend(sf::Image& image, const FT_Bitmap& bitmap, sf::Vector2i corner) {
    const sf::IntRect bounds{{}, sf::Vector2i{image.getSize()}};
    for (int y = 0; y < static_cast<int>(bitmap.rows); ++y) {
        for (int x = 0; x < static_cast<int>(bitmap.width); ++x) {
            if (!bounds.contains(corner.x + x, corner.y + y)) continue;
            const sf::Vector2u at{corner + sf::Vector2i{x, y}};
            const sf::Uint8 cover = std::max(image.getPixel(at.x, at.y).a, bitmap.buffer[y * bitmap.pitch + x]);
            image.setPixel(at.x, at.y, {255, 255, 255, cover});
        }
    }
}

}  // namespace

bool needs_shaping(std::string_view text) {
    bool needs = false;
    for_each_letter(text,
                    [&](char32_t letter, std::size_t /*first_byte*/) { needs |= !is_among(plain_letters, letter); });
    return needs;
}

struct Shaper::Faces {
    Faces() {
        if (FT_Init_FreeType(&library) != 0) throw std::runtime_error{"cannot start FreeType"};
        for (const EmbeddedFile& file : font_files()) {
            const auto* bytes = reinterpret_cast<const FT_Byte*>(file.bytes.data());
            if (FT_New_Memory_Face(library, bytes, std::ssize(file.bytes), 0, &open.emplace_back()) != 0) {
                throw std::runtime_error{"cannot read a built-in font"};
            }
        }
    }
    Faces(const Faces&) = delete;
    Faces& operator=(const Faces&) = delete;
    ~Faces() { FT_Done_FreeType(library); }

    // If no font has the letter, one that will draw a box.
    std::size_t with(char32_t letter) {
        const auto known =
            std::ranges::find_if(open, [letter](FT_Face face) { return FT_Get_Char_Index(face, letter) != 0; });
        if (known != open.end()) return static_cast<std::size_t>(known - open.begin());
        if (open.size() < max_faces && missing.size() < max_missing_letters && !missing.contains(letter)) {
            const std::optional<FontFile> file = system_font_with(letter);
            FT_Face face = nullptr;
            if (file && FT_New_Face(library, file->path.c_str(), file->index, &face) == 0) {
                if (FT_IS_SCALABLE(face) && FT_Get_Char_Index(face, letter) != 0) {
                    open.push_back(face);
                    return open.size() - 1;
                }
                FT_Done_Face(face);
            }
            missing.insert(letter);
        }
        return font_files().size() - 1;
    }

    // As in ImGui, the height is the first font's from ascender to descender.
    void resize(int height_px) const {
        const float em_px = static_cast<float>(height_px * open.front()->units_per_EM) / extent_units();
        for (FT_Face face : open) FT_Set_Char_Size(face, 0, std::lround(em_px * freetype_units_per_px), 0, 0);
    }

    [[nodiscard]] float extent_units() const {
        return static_cast<float>(open.front()->ascender - open.front()->descender);
    }

    FT_Library library = nullptr;
    std::vector<FT_Face> open;
    std::set<char32_t> missing;
};

Shaper::Shaper() : faces_{std::make_unique<Faces>()} {}
Shaper::~Shaper() = default;

ShapedLine Shaper::shape(std::string_view text, int height_px) {
    std::vector<std::uint32_t> letters;
    std::vector<std::size_t> first_bytes;
    std::vector<std::size_t> fonts;
    for_each_letter(text, [&](char32_t letter, std::size_t first_byte) {
        letters.push_back(letter);
        first_bytes.push_back(first_byte);
        const bool unseen = is_among(unseen_letters, letter);
        fonts.push_back(unseen && !fonts.empty() ? fonts.back() : faces_->with(unseen ? U' ' : letter));
    });
    faces_->resize(height_px);

    ShapedLine line{.height_px = height_px};
    std::map<std::size_t, float> widths_px;
    for (const Run& run : runs_of(letters, fonts)) add_run(line, run, faces_->open.at(run.font), letters, widths_px);
    for (const auto& [letter, width_px] : widths_px) line.clusters.push_back({first_bytes.at(letter), width_px});
    return line;
}

sf::Image Shaper::draw(const ShapedLine& line) {
    const int margin = margin_px(line);
    const auto width = static_cast<int>(std::clamp(line.width_px, 1.0F, max_image_width_px));
    sf::Image image;
    image.create(width + 2 * margin, line.height_px + 2 * margin, {255, 255, 255, 0});
    faces_->resize(line.height_px);
    const float baseline = static_cast<float>(line.height_px * faces_->open.front()->ascender) / faces_->extent_units();
    for (const ShapedLine::Glyph& glyph : line.glyphs) {
        FT_Face face = faces_->open.at(glyph.font);
        if (FT_Load_Glyph(face, glyph.index, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) continue;
        const sf::Vector2i origin{margin + static_cast<int>(std::lround(glyph.offset_px.x)),
                                  margin + static_cast<int>(std::ceil(baseline + glyph.offset_px.y))};
        blend(image, face->glyph->bitmap, origin + sf::Vector2i{face->glyph->bitmap_left, -face->glyph->bitmap_top});
    }
    return image;
}

}  // namespace carom::desktop
