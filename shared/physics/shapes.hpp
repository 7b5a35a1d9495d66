#pragma once

#include <vector>

#include "shared/physics/shape_sweep.hpp"
#include "shared/physics/solids.hpp"
#include "shared/physics/traits.hpp"

namespace carom::physics {

// A world's shapes and sensors, which are found through their bounding boxes.
class Shapes {
public:
    struct Entry {
        Shape shape;
        Filter filter;
        bool is_sensor = false;
        std::uint32_t number = 0;  // Among the shapes, or among the sensors.

        [[nodiscard]] double time_to(const Body& body, double horizon_s, std::int64_t& work) const {
            return is_sensor ? time_to_cross(body, shape, horizon_s, work)
                             : time_to_shape(body, shape, horizon_s, work);
        }
    };

    void reserve(std::size_t entries) {
        entries_.reserve(entries);
        boxes_.reserve(entries);
    }

    std::size_t add(Entry entry, double restitution) {
        entry.number = entry.is_sensor ? sensors_++ : static_cast<std::uint32_t>(size()) - sensors_;
        const Shape& shape = entry.shape;
        if (shape.endless) endless_.push_back(static_cast<std::uint32_t>(size()));
        boxes_.add({.rect = shape.bounds(), .restitution = restitution, .present = !shape.endless});
        return entries_.emplace_back(entry).number;
    }

    std::int64_t index() { return boxes_.index(); }

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] const Entry& operator[](std::size_t place) const { return entries_[place]; }
    // It holds the entry's restitution, and who was let through.
    [[nodiscard]] Solid& box(std::size_t place) { return boxes_[place]; }

    // Calls `visit(place)` for each entry that may be in `area`, and that is a sensor or a shape that `filter` meets.
    // Returns the work of finding them.
    [[nodiscard]] std::int64_t for_each_in(const Box& area, Filter filter, auto&& visit) const {
        const auto visit_if_met = [&](std::size_t place) {
            if (entries_[place].is_sensor || collide(filter, entries_[place].filter)) visit(place);
        };
        for (const std::uint32_t place : endless_) {
            const Shape& plane = entries_[place].shape;
            const Packed front = packed(plane.front), deepest_corner = front > 0 ? area.low : area.high;
            if (dot(deepest_corner - packed(plane.from), front) < 0) visit_if_met(place);
        }
        return std::ssize(endless_) * work_of::tree_node + boxes_.for_each_in(area, visit_if_met);
    }

private:
    std::vector<Entry> entries_;
    Solids boxes_;
    std::vector<std::uint32_t> endless_;  // The half-planes, which no box holds.
    std::uint32_t sensors_ = 0;
};

}  // namespace carom::physics
