#pragma once

#include <bit>
#include <cstdint>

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
[[nodiscard]] inline Packed magnitudes(Packed v) {
    using Bits = std::uint64_t __attribute__((vector_size(sizeof(Packed))));
    return std::bit_cast<Packed>(std::bit_cast<Bits>(v) & ~std::uint64_t{0} >> 1);
}
[[nodiscard]] inline bool is_positive(Packed v) { return lesser(v[0], v[1]) > 0; }

struct Float2 {
    float x = 0, y = 0;
};

using PackedFloats = float __attribute__((vector_size(sizeof(Float2))));
[[nodiscard]] inline Float2 to_floats(Packed v) {
    return std::bit_cast<Float2>(__builtin_convertvector(v, PackedFloats));
}
template <typename FourFloats>
[[nodiscard]] FourFloats to_floats(Packed a, Packed b) {
    using Doubles = double __attribute__((vector_size(2 * sizeof(Packed))));
    using Floats = float __attribute__((vector_size(2 * sizeof(Float2))));
    const Floats four = __builtin_convertvector((Doubles{a[0], a[1], b[0], b[1]}), Floats);
    return {four[0], four[1], four[2], four[3]};
}
[[nodiscard]] inline Packed to_doubles(Float2 v) { return Packed{v.x, v.y}; }

// A Rect by its corners.
struct Box {
    Packed low{}, high{};
};

// Inside out, so that it overlaps nothing.
constexpr Box no_box{Packed{HUGE_VAL, HUGE_VAL}, Packed{-HUGE_VAL, -HUGE_VAL}};

struct Edges {
    float left = 0, top = 0, right = 0, bottom = 0;
};

[[nodiscard]] inline Edges to_edges(const Box& box) { return to_floats<Edges>(box.low, box.high); }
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
