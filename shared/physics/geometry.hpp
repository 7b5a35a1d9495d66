#pragma once

#include <algorithm>
#include <cmath>

namespace carom::physics {

// A point, a displacement or a velocity. The origin is the field's top-left corner and y points down.
struct Vec2 {
    double x = 0, y = 0;

    bool operator==(const Vec2&) const = default;
};

[[nodiscard]] constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
[[nodiscard]] constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
[[nodiscard]] constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
[[nodiscard]] constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

// A quarter turn anticlockwise on the screen.
[[nodiscard]] constexpr Vec2 left_of(Vec2 a) { return {a.y, -a.x}; }
// Clockwise on the screen. The C library's sine and cosine differ between machines, and this does not.
[[nodiscard]] Vec2 turned(Vec2 vector, double degrees);

// An upright rectangle, placed by its top-left corner.
struct Rect {
    double x = 0, y = 0;
    double width = 0, height = 0;

    [[nodiscard]] constexpr double right() const { return x + width; }
    [[nodiscard]] constexpr double bottom() const { return y + height; }
    [[nodiscard]] constexpr Vec2 centre() const { return {x + width / 2, y + height / 2}; }

    bool operator==(const Rect&) const = default;
};

[[nodiscard]] constexpr Rect rect_of(const auto& shape) { return {shape.x, shape.y, shape.width, shape.height}; }

[[nodiscard]] constexpr Rect box_around(Vec2 centre, double reach) {
    return {centre.x - reach, centre.y - reach, 2 * reach, 2 * reach};
}

[[nodiscard]] constexpr Rect around(const Rect& a, const Rect& b) {
    const double x = std::min(a.x, b.x);
    const double y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

[[nodiscard]] constexpr Vec2 nearest_point(const Rect& rect, Vec2 to) {
    return {std::min(std::max(to.x, rect.x), rect.right()), std::min(std::max(to.y, rect.y), rect.bottom())};
}

// Shapes that only touch do not overlap.
[[nodiscard]] constexpr bool overlaps(const Rect& rect, Vec2 centre, double radius) {
    const Vec2 offset = centre - nearest_point(rect, centre);
    return dot(offset, offset) < radius * radius;
}

[[nodiscard]] constexpr bool overlaps(const Rect& a, const Rect& b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

}  // namespace carom::physics
