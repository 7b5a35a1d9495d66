#pragma once

#include <imgui.h>

#include <string_view>

#include "client/desktop/gui/fonts.hpp"
#include "client/desktop/gui/shape_batch.hpp"

// Text and plain shapes in the current ImGui window. Text is never read as a format or a label, so it can be anyone's.
namespace carom::desktop {

// Layout units to window pixels.
[[nodiscard]] float px(float units);
[[nodiscard]] Point px(float x_units, float y_units);

[[nodiscard]] inline ImVec2 to_gui(Point point) { return {point.x, point.y}; }
[[nodiscard]] inline Point from_gui(ImVec2 point) { return {point.x, point.y}; }

[[nodiscard]] constexpr ImU32 packed(Rgba color) {
    return IM_COL32(color.red(), color.green(), color.blue(), color.alpha());
}

[[nodiscard]] Box whole_window();
[[nodiscard]] Box last_item();

// Each takes a strip so many units thick off a box, and returns it. The gap after it goes too.
Box cut_top(Box& box, float units, float gap_units = 0);
Box cut_bottom(Box& box, float units, float gap_units = 0);
Box cut_left(Box& box, float units, float gap_units = 0);
Box cut_right(Box& box, float units, float gap_units = 0);

struct TextStyle {
    Font font = Font::body;
    Rgba color = palette::text;
    float scale = 1;
};

constexpr TextStyle heading_style{Font::heading};
constexpr TextStyle muted_style{Font::body, palette::muted};
constexpr TextStyle caption_style{Font::small, palette::muted};
constexpr TextStyle problem_style{Font::body, palette::danger};

enum class Align : std::uint8_t { left, centre, right };

[[nodiscard]] Point text_size(std::string_view words, TextStyle style = {});

// One line, in the middle of the box's height, cut short with an ellipsis if it is too long.
void draw_text(Box box, Align align, std::string_view words, TextStyle style = {});
void draw_text(Point centre, std::string_view words, TextStyle style = {});

// These flow with the widgets, and wrap.
void text(std::string_view words, TextStyle style = {});
void centred_text(std::string_view words, TextStyle style = {});

void fill(Box box, Rgba color, float corner_units = 10);
void fill_disc(Point centre, float radius_px, Rgba color);

}  // namespace carom::desktop
