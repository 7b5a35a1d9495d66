#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/view/color.hpp"
#include "shared/physics/geometry.hpp"

namespace carom::view {

using physics::Rect;
using physics::Vec2;

// What a shape's values mean. client/web/src/draw/painter.ts knows these by number.
enum class Figure : std::uint32_t {
    box,      // left, top, width, height, corner radius
    disc,     // x, y, radius
    ellipse,  // left, top, width, height
    glow,     // left, top, width, height: an ellipse that fades to nothing at its edge
    arc,      // x, y, radius, thickness, first angle, last angle, clockwise in radians
    line,     // x, y, x, y, thickness
    quad,     // the x and y of four corners
    text,     // the centre's x and y, height, greatest width, and the start and length of its bytes in `text`
};

struct Shape {
    Figure figure;
    std::uint32_t rgba;
    std::array<float, 8> values;
};

// A picture of a field in the field's own coordinates, back to front. A client paints it and decides nothing.
class DrawList {
public:
    // Starts a picture of that part of the field. Every shape is moved by `shift`.
    void begin(Rect visible, Vec2 shift = {});

    void box(Rect box, Rgba color, double corner_radius = 0);
    void disc(Vec2 centre, double radius, Rgba color);
    void ellipse(Rect box, Rgba color);
    void glow(Rect box, Rgba color);
    void arc(Vec2 centre, double radius, double thickness, double from_radians, double to_radians, Rgba color);
    void ring(Vec2 centre, double radius, double thickness, Rgba color);
    void line(Vec2 from, Vec2 to, double thickness, Rgba color);
    void quad(const std::array<Vec2, 4>& corners, Rgba color);
    void text(std::string_view words, Vec2 centre, double height, double max_width, Rgba color);

    [[nodiscard]] Rect visible() const { return visible_; }
    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] std::string_view words_of(const Shape& shape) const;

    // As the browser reads it: `visible` in four floats, the number of shapes, the shapes, and their text.
    void write(std::string& out) const;

private:
    void add(Figure figure, Rgba color, Vec2 place, auto... values);

    Rect visible_;
    Vec2 shift_;
    std::vector<Shape> shapes_;
    std::string text_;
};

[[nodiscard]] constexpr Rect grown(Rect box, double margin) {
    return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

[[nodiscard]] constexpr Rect centred_box(Vec2 centre, double width, double height) {
    return {centre.x - width / 2, centre.y - height / 2, width, height};
}

}  // namespace carom::view
