#pragma once

#include <cmath>

#include "client/desktop/gui/shape_batch.hpp"
#include "shared/arena/arena.hpp"

namespace carom::desktop {

// Where a field lies in the window: as large as its space allows, in the middle of it, keeping its shape.
class Viewport {
public:
    Viewport(const arena::Arena& arena, Box space)
        : scale_{std::min(std::max(space.width, 1.0F) / arena.width, std::max(space.height, 1.0F) / arena.height)} {
        const Point size{length(arena.width), length(arena.height)};
        const Point corner = centre_of(space) - size / 2.0F;
        field_ = {{std::round(corner.x), std::round(corner.y)}, size};
    }

    [[nodiscard]] Box field() const { return field_; }
    [[nodiscard]] float length(double field_px) const { return static_cast<float>(field_px * scale_); }
    [[nodiscard]] Point point(double x, double y) const { return {field_.left + length(x), field_.top + length(y)}; }
    [[nodiscard]] Box box(const auto& rectangle) const {
        return {point(rectangle.x, rectangle.y), {length(rectangle.width), length(rectangle.height)}};
    }
    [[nodiscard]] arena::Vector to_field(Point in_window) const {
        return {(in_window.x - field_.left) / scale_, (in_window.y - field_.top) / scale_};
    }

private:
    double scale_;
    Box field_;
};

}  // namespace carom::desktop
