#pragma once

#include <SFML/Graphics/Image.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "shared/embedded_file.hpp"

namespace carom {

// In order of preference: Nanum has Hangul, DejaVu the accented Latin letters and the symbols that Nanum lacks.
std::span<const EmbeddedFile> font_files();

}  // namespace carom

namespace carom::desktop {

// Whether the text is beyond ImGui, which sets one letter after another, left to right, from the built-in fonts.
[[nodiscard]] bool needs_shaping(std::string_view text);

struct ShapedLine {
    // A letter with its marks, or a ligature.
    struct Cluster {
        std::size_t first_byte;
        float width_px;
    };

    struct Glyph {
        std::size_t font;
        unsigned index;
        sf::Vector2f offset_px;  // From the left end of the baseline.
    };

    int height_px = 0;
    float width_px = 0;
    std::vector<Cluster> clusters;  // In the order of reading.
    std::vector<Glyph> glyphs;      // From left to right.
};

// Lays out a line in any script and direction, opening the system's fonts as they are needed.
class Shaper {
public:
    Shaper();
    ~Shaper();

    [[nodiscard]] ShapedLine shape(std::string_view text, int height_px);

    // White on nothing, with `margin_px` all round for what reaches beyond the line.
    [[nodiscard]] sf::Image draw(const ShapedLine& line);
    [[nodiscard]] static int margin_px(const ShapedLine& line) { return line.height_px / 3; }

private:
    struct Faces;
    std::unique_ptr<Faces> faces_;
};

}  // namespace carom::desktop
