#include "client/desktop/gui/drawing.hpp"

#include <cfloat>
#include <cmath>

#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {
namespace {

constexpr std::string_view ellipsis = "...";

// Bounds the work that a server's text can cause in each frame.
constexpr std::size_t max_text_bytes = 2000;

ImFont& face_of(TextStyle style) { return *ImGui::GetIO().Fonts->Fonts[static_cast<int>(style.font)]; }
float height_of(TextStyle style) { return face_of(style).FontSize * style.scale; }

std::string_view first_line(std::string_view words) {
    return words.substr(0, std::min(words.find('\n'), max_text_bytes));
}

int whole_height_of(TextStyle style) { return std::max(1, static_cast<int>(std::lround(height_of(style)))); }

const ShapedLine& shaped(std::string_view words, TextStyle style) {
    return Gui::current().fonts().shaped(words, whole_height_of(style));
}

void put(Point corner, std::string_view words, TextStyle style) {
    corner = {std::round(corner.x), std::round(corner.y)};
    const Point far{whole_window().width, corner.y + height_of(style)};
    if (words.empty() || !ImGui::IsRectVisible(to_gui(corner), to_gui(far))) return;
    Fonts& fonts = Gui::current().fonts();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (!needs_shaping(words)) {
        fonts.require(style.font, words);
        return list.AddText(&face_of(style), height_of(style), to_gui(corner), packed(style.color), words.begin(),
                            words.end());
    }
    sf::Texture& texture = fonts.shaped_texture(words, whole_height_of(style));
    const auto margin = static_cast<float>(Shaper::margin_px(shaped(words, style)));
    corner -= {margin, margin};
    list.AddImage(&texture, to_gui(corner), to_gui(corner + Point{texture.getSize()}), {0, 0}, {1, 1},
                  packed(style.color));
}

std::string_view part_that_fits(std::string_view words, TextStyle style, float width) {
    if (needs_shaping(words)) {
        for (const ShapedLine::Cluster& cluster : shaped(words, style).clusters) {
            width -= cluster.width_px;
            if (width < 0) return words.substr(0, cluster.first_byte);
        }
        return words;
    }
    const char* end = words.end();
    face_of(style).CalcTextSizeA(height_of(style), width, 0, words.begin(), words.end(), &end);
    return {words.begin(), end};
}

// Takes one line's worth off the front. It ends at a space if it has one.
std::string_view take_line(std::string_view& words, TextStyle style, float width) {
    const std::string_view paragraph = first_line(words);
    std::string_view line = part_that_fits(paragraph, style, width);
    if (line.size() < paragraph.size() && paragraph[line.size()] != ' ') line = line.substr(0, line.rfind(' '));
    if (line.empty()) line = paragraph;
    words.remove_prefix(line.size());
    words.remove_prefix(std::min(words.size(), words.find_first_not_of(" \n")));
    return line;
}

void flow(std::string_view words, TextStyle style, Align align) {
    const Point start = from_gui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const float line_height = std::round(height_of(style) * 1.2F);
    Point size;
    for (words = words.substr(0, max_text_bytes); !words.empty(); size.y += line_height) {
        const std::string_view line = take_line(words, style, width);
        const Point extent = text_size(line, style);
        const float indent = align == Align::centre ? (width - extent.x) / 2 : 0;
        put(start + Point{indent, size.y + (line_height - extent.y) / 2}, line, style);
        size.x = std::max(size.x, indent + extent.x);
    }
    ImGui::Dummy(to_gui(size));
}

}  // namespace

float px(float units) { return std::round(units * Gui::current().pixels_per_unit()); }
Point px(float x_units, float y_units) { return {px(x_units), px(y_units)}; }

Box whole_window() { return {{}, from_gui(ImGui::GetIO().DisplaySize)}; }
Box last_item() { return {from_gui(ImGui::GetItemRectMin()), from_gui(ImGui::GetItemRectSize())}; }

Box cut_top(Box& box, float units, float gap_units) {
    const Box strip{box.left, box.top, box.width, px(units)};
    box.top += px(units) + px(gap_units);
    box.height -= px(units) + px(gap_units);
    return strip;
}

Box cut_bottom(Box& box, float units, float gap_units) {
    box.height -= px(units) + px(gap_units);
    return {box.left, far_corner(box).y + px(gap_units), box.width, px(units)};
}

Box cut_left(Box& box, float units, float gap_units) {
    const Box strip{box.left, box.top, px(units), box.height};
    box.left += px(units) + px(gap_units);
    box.width -= px(units) + px(gap_units);
    return strip;
}

Box cut_right(Box& box, float units, float gap_units) {
    box.width -= px(units) + px(gap_units);
    return {far_corner(box).x + px(gap_units), box.top, px(units), box.height};
}

Point text_size(std::string_view words, TextStyle style) {
    if (words.empty()) return {0, height_of(style)};
    const std::string_view line = first_line(words);
    if (needs_shaping(line)) return {shaped(line, style).width_px, height_of(style)};
    return {face_of(style).CalcTextSizeA(height_of(style), FLT_MAX, 0, line.begin(), line.end()).x, height_of(style)};
}

void draw_text(Box box, Align align, std::string_view words, TextStyle style) {
    words = first_line(words);
    const bool too_long = text_size(words, style).x > box.width + 1;
    const float tail = too_long ? text_size(ellipsis, style).x : 0;
    if (too_long) words = part_that_fits(words, style, box.width - tail);

    const Point size = text_size(words, style);
    const float indent = (box.width - size.x - tail) * static_cast<float>(align) / 2;
    const Point corner{box.left + indent, box.top + (box.height - size.y) / 2};
    put(corner, words, style);
    if (too_long) put(corner + Point{size.x, 0}, ellipsis, style);
}

void draw_text(Point centre, std::string_view words, TextStyle style) {
    put(centre - text_size(words, style) / 2.0F, first_line(words), style);
}

void text(std::string_view words, TextStyle style) { flow(words, style, Align::left); }
void centred_text(std::string_view words, TextStyle style) { flow(words, style, Align::centre); }

void fill(Box box, Rgba color, float corner_units) {
    ImGui::GetWindowDrawList()->AddRectFilled({box.left, box.top}, to_gui(far_corner(box)), packed(color),
                                              px(corner_units));
}

void fill_disc(Point centre, float radius_px, Rgba color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(to_gui(centre), radius_px, packed(color));
}

}  // namespace carom::desktop
