#pragma once

#include <cstdint>
#include <vector>

#include "shared/physics/flight.hpp"
#include "shared/physics/settings.hpp"
#include "shared/physics/shapes.hpp"
#include "shared/physics/solids.hpp"
#include "shared/physics/work.hpp"

namespace carom::physics {

struct Mover {
    Rect from;
    Rect to;
    double restitution = 1;
    bool present = true;

    [[nodiscard]] Vec2 velocity() const { return Vec2{to.x - from.x, to.y - from.y} * ticks_per_s; }
    [[nodiscard]] Rect at(double time_s) const {
        const Vec2 moved = velocity() * time_s;
        return {from.x + moved.x, from.y + moved.y, from.width, from.height};
    }
};

struct BallTraits {
    Traits given;
    Flight flight;
    Box clear_of_shapes;  // While the ball stays inside it, no shape need be looked for.
};

// Everything in a world but its balls' motion.
struct Field {
    explicit Field(const Settings& given) : settings(given), flight(given) {}

    Settings settings;
    Flight flight;
    Solids solids;
    std::vector<Mover> movers;
    Shapes shapes;
    std::vector<BallTraits> traits;  // By a ball's index, and empty until one has any.
    Vec2 strongest_gravity = settings.gravity;
    bool may_be_embedded = false;  // Whether a ball may be inside a surface.
    std::uint64_t step_number = 0;
    StepWork work;
    std::uint32_t first_served = 0;  // The place of the ball that is first in line for this step's work.

    [[nodiscard]] const Flight& flight_of(const Body& body) const {
        return body.has_traits ? traits[body.index].flight : flight;
    }
    [[nodiscard]] Filter filter_of(const Body& body) const {
        return body.has_traits ? traits[body.index].given.filter : Filter{};
    }
    [[nodiscard]] double restitution_of(const Body& body) const {
        return body.has_traits ? traits[body.index].given.restitution : 1;
    }

    std::size_t add_shape(const Shapes::Entry& entry, double restitution) {
        for (BallTraits& ball : traits) ball.clear_of_shapes = {};
        return shapes.add(entry, restitution);
    }

    [[nodiscard]] bool has_movers_or_shapes() const { return !movers.empty() || !shapes.empty(); }

    // Calls `visit(place)` for each of `balls` places.
    void in_turn(std::size_t balls, auto&& visit) const {
        for (std::size_t place = first_served, left = balls; left > 0; --left) {
            visit(place);
            if (++place == balls) place = 0;
        }
    }

    // The distance from a wall to a point, negative outside the field.
    [[nodiscard]] double distance_to(Side side, Vec2 point) const {
        const std::array distances{point.x, settings.width - point.x, point.y, settings.height - point.y};
        return distances[static_cast<std::size_t>(side)];
    }

    [[nodiscard]] Box walls() const { return {Packed{}, Packed{settings.width, settings.height}}; }

    // Names one ball in the current step.
    [[nodiscard]] std::uint64_t passage_of(std::size_t ball) const { return step_number << 16 | ball; }
};

// A wall's or mover's bit in a StepRecord.
[[nodiscard]] constexpr std::uint8_t bit_of(std::size_t index) { return static_cast<std::uint8_t>(1U << index % 8); }

// A ball that gravity presses on a support settles there if it arrives slower than it would after this long a fall.
constexpr double settling_fall_s = 0.1;

}  // namespace carom::physics
