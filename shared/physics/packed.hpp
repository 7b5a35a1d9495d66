#pragma once

#include <bit>

#include "shared/physics/geometry.hpp"

// Arithmetic for the hottest loops, with no branch that the balls would make unpredictable.
namespace carom::physics {

// A Vec2 in one register: GCC seldom pairs the two halves by itself.
using Packed = double __attribute__((vector_size(sizeof(Vec2))));
[[nodiscard]] inline Packed packed(const Vec2& v) { return Packed{v.x, v.y}; }
[[nodiscard]] inline Vec2 unpacked(Packed v) { return std::bit_cast<Vec2>(v); }
[[nodiscard]] inline double dot(Packed a, Packed b) {
    const Packed products = a * b;
    return products[0] + products[1];
}

// std::min and std::max return references, which GCC often selects with a branch.
[[nodiscard]] constexpr double lesser(double a, double b) { return a < b ? a : b; }
[[nodiscard]] constexpr double greater(double a, double b) { return a > b ? a : b; }
[[nodiscard]] inline Packed lesser(Packed a, Packed b) { return a < b ? a : b; }
[[nodiscard]] inline Packed greater(Packed a, Packed b) { return a > b ? a : b; }
[[nodiscard]] inline Packed magnitudes(Packed v) { return greater(v, -v); }
[[nodiscard]] inline bool is_positive(Packed v) { return lesser(v[0], v[1]) > 0; }

// A Rect by its corners.
struct Box {
    Packed low{}, high{};
};

[[nodiscard]] inline Box to_box(const Rect& rect) {
    return {Packed{rect.x, rect.y}, Packed{rect.right(), rect.bottom()}};
}
[[nodiscard]] inline Box widened(const Box& box, double margin) { return {box.low - margin, box.high + margin}; }
[[nodiscard]] inline Box box_around(Packed centre, double reach) { return widened({centre, centre}, reach); }
[[nodiscard]] inline bool overlaps(const Box& a, const Box& b) {
    return is_positive(lesser(a.high - b.low, b.high - a.low));
}
[[nodiscard]] inline bool contains(const Box& outer, const Box& inner) {
    return is_positive(lesser(inner.low - outer.low, outer.high - inner.high));
}

}  // namespace carom::physics
