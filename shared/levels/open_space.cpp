#include "shared/levels/open_space.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace carom::levels {
namespace {

using physics::Rect;

// With more distinct edges than this on an axis, those close to another are dropped, and obstacles shrink to the rest.
constexpr std::size_t max_lines = 1024;
// A ball gets through a gap of exactly its own width, and does not touch what is exactly its radius away.
constexpr double slightly_less = 0.999;

Rect grown(const Rect& rect, double x, double y) {
    return {rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

// The points within `radius` of a rectangle make a larger one with round corners. Three rectangles fill most of that.
std::vector<Rect> surroundings(std::span<const Rect> rects, double radius) {
    const double diagonal = radius / std::numbers::sqrt2;
    std::vector<Rect> around;
    for (const Rect& rect : rects) {
        around.insert(around.end(), {grown(rect, radius, 0), grown(rect, 0, radius), grown(rect, diagonal, diagonal)});
    }
    return around;
}

}  // namespace

void OpenSpace::Axis::settle(double low, double high) {
    std::erase_if(lines, [&](double line) { return line <= low || line >= high; });
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    std::vector<double> kept{low};
    const double closest = lines.size() > max_lines ? (high - low) / max_lines : 0;
    for (const double line : lines) {
        if (line - kept.back() > closest) kept.push_back(line);
    }
    kept.push_back(high);
    lines = std::move(kept);
}

OpenSpace::CellRange OpenSpace::Axis::within(double low, double high) const {
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(lines, low) - lines.begin());
    const auto past = static_cast<std::size_t>(std::ranges::upper_bound(lines, high) - lines.begin());
    return first < past ? CellRange{first, past - 1} : CellRange{0, 0};
}

OpenSpace::CellRange OpenSpace::Axis::meeting(double low, double high) const {
    const auto first =
        static_cast<std::size_t>(std::upper_bound(lines.begin() + 1, lines.end(), low) - lines.begin()) - 1;
    const auto last = static_cast<std::size_t>(std::lower_bound(lines.begin(), lines.end() - 1, high) - lines.begin());
    return {first, std::max(first, last)};
}

OpenSpace::OpenSpace(const Rect& field, double radius, std::span<const Rect> obstacles, std::span<const Rect> starts)
    : radius_(radius * slightly_less) {
    const std::vector<Rect> barred = surroundings(obstacles, radius_);
    for (const Rect& rect : barred) {
        across_.lines.insert(across_.lines.end(), {rect.x, rect.right()});
        down_.lines.insert(down_.lines.end(), {rect.y, rect.bottom()});
    }
    across_.settle(field.x + radius_, field.right() - radius_);
    down_.settle(field.y + radius_, field.bottom() - radius_);
    flood(count_cover(barred, true), count_cover(starts, false));
}

void OpenSpace::sum_from_top_left(std::vector<int>& table) const {
    for (std::size_t row = 0; row < down_.lines.size(); ++row) {
        int in_row = 0;
        for (std::size_t column = 0; column < across_.lines.size(); ++column) {
            in_row += table[index(column, row)];
            table[index(column, row)] = in_row + (row > 0 ? table[index(column, row - 1)] : 0);
        }
    }
}

// How many of the rectangles cover each cell. Marking only their corners makes the cost independent of their size.
std::vector<int> OpenSpace::count_cover(std::span<const Rect> rects, bool wholly) const {
    const auto cells_of = wholly ? &Axis::within : &Axis::meeting;
    std::vector<int> table(across_.lines.size() * down_.lines.size());
    for (const Rect& rect : rects) {
        const CellRange columns = (across_.*cells_of)(rect.x, rect.right());
        const CellRange rows = (down_.*cells_of)(rect.y, rect.bottom());
        ++table[index(columns.first, rows.first)];
        --table[index(columns.last, rows.first)];
        --table[index(columns.first, rows.last)];
        ++table[index(columns.last, rows.last)];
    }
    sum_from_top_left(table);
    return table;
}

void OpenSpace::flood(const std::vector<int>& blocked, const std::vector<int>& started) {
    reached_before_.assign(blocked.size(), 0);
    std::vector<std::pair<std::size_t, std::size_t>> frontier;
    // A step off the top or the left wraps around to a huge number, and so is out of range too.
    const auto reach = [&](std::size_t column, std::size_t row) {
        if (column >= across_.cells() || row >= down_.cells() || blocked[index(column, row)] > 0) return;
        if (std::exchange(reached_before_[index(column + 1, row + 1)], 1) == 0) frontier.emplace_back(column, row);
    };
    for (std::size_t cell = 0; cell < started.size(); ++cell) {
        if (started[cell] > 0) reach(cell % across_.lines.size(), cell / across_.lines.size());
    }
    while (!frontier.empty()) {
        const auto [column, row] = frontier.back();
        frontier.pop_back();
        reach(column - 1, row);
        reach(column + 1, row);
        reach(column, row - 1);
        reach(column, row + 1);
    }
    sum_from_top_left(reached_before_);
}

bool OpenSpace::can_touch(const Rect& rect) const {
    return std::ranges::any_of(surroundings({&rect, 1}, radius_ * slightly_less), [&](const Rect& near) {
        const CellRange columns = across_.meeting(near.x, near.right());
        const CellRange rows = down_.meeting(near.y, near.bottom());
        return reached_before_[index(columns.last, rows.last)] + reached_before_[index(columns.first, rows.first)] >
               reached_before_[index(columns.first, rows.last)] + reached_before_[index(columns.last, rows.first)];
    });
}

}  // namespace carom::levels
