#pragma once

#include <span>
#include <vector>

#include "shared/physics/geometry.hpp"

namespace carom::levels {

// Where a ball can go among obstacles. In doubt, a gap counts as wide enough.
class OpenSpace {
public:
    // The ball's centre sets out from anywhere in `starts`.
    OpenSpace(const physics::Rect& field, double radius, std::span<const physics::Rect> obstacles,
              std::span<const physics::Rect> starts);

    [[nodiscard]] bool can_touch(const physics::Rect& rect) const;

private:
    // The cells from `first` up to, and not including, `last`.
    struct CellRange {
        std::size_t first, last;
    };

    // The lines that cut one axis into cells.
    struct Axis {
        std::vector<double> lines;

        void settle(double low, double high);
        [[nodiscard]] std::size_t cells() const { return lines.size() - 1; }
        [[nodiscard]] CellRange within(double low, double high) const;
        [[nodiscard]] CellRange meeting(double low, double high) const;
    };

    [[nodiscard]] std::size_t index(std::size_t column, std::size_t row) const {
        return row * across_.lines.size() + column;
    }
    void sum_from_top_left(std::vector<int>& table) const;
    [[nodiscard]] std::vector<int> count_cover(std::span<const physics::Rect> rects, bool wholly) const;
    void flood(const std::vector<int>& blocked, const std::vector<int>& started);

    double radius_;
    Axis across_, down_;
    std::vector<int> reached_before_;  // At each crossing of lines, the cells reached above and to the left.
};

}  // namespace carom::levels
