#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shared/physics/geometry.hpp"
#include "shared/physics/settings.hpp"
#include "shared/physics/shape.hpp"
#include "shared/physics/traits.hpp"

namespace carom::physics {

struct Ball {
    std::int64_t id = 0;
    Vec2 position{};
    Vec2 velocity{};
    double radius = 1;
    double mass = 1;
    std::uint32_t color = 0;  // Carried for the caller; it affects nothing.

    bool operator==(const Ball&) const = default;
};

// The walls are the field's four sides. Blocks and bricks are solids, paddles are movers and goal lines are sensors.
// Each kind is numbered from 0 in the order added.
enum class Surface : std::uint8_t { wall, solid, mover, shape, sensor };

// A ball meeting a surface, part of the way through a step.
struct Impact {
    std::size_t ball = 0;  // The ball's index, not its id.
    Surface surface = Surface::wall;
    std::size_t index = 0;  // Which of its kind; for a wall, its Side.
    Vec2 position{};        // Of the ball's centre.
    Vec2 normal{};          // Unit length, from the surface to the ball. Exactly along an axis on a rectangle's side.
    Vec2 incoming{};
    Vec2 outgoing{};  // The plain bounce.
    Rect rect{};      // Where the solid or mover is at that moment.
    Vec2 surface_velocity{};
};

// Two balls meeting, by their indices.
struct Collision {
    std::size_t a = 0, b = 0;
    Vec2 position{};  // Where they touch.
    Vec2 normal{};    // Unit length, from `b` to `a`.
    double approach_px_per_s = 0;
};

class ImpactListener {
public:
    virtual ~ImpactListener() = default;

    // Returns the velocity with which the ball spends the rest of the step (`impact.outgoing` for a plain bounce), or
    // nothing to let it pass through. A ball that passes is reported again in each step that finds it moving inwards.
    // A sensor takes no answer, and a ball that rests on a shape or rolls along it is not reported.
    // The only change to the world allowed from here is set_solid_present.
    virtual std::optional<Vec2> on_impact(const Impact& impact) = 0;
    // Called only where one of the balls has traits. It must not change the world.
    virtual void on_collision(const Collision& /*collision*/) {}
};

// How much a world holds.
struct Census {
    std::size_t balls = 0, solids = 0, movers = 0;
    std::size_t shapes = 0;  // With the sensors.
    std::size_t joints = 0;
    bool has_traits = false;  // Whether any ball has.
};

// Balls in a walled field among rectangles and shapes. The same calls give the same bits on every machine, and only the
// calls that add something, or give a ball traits, allocate.
class World {
public:
    explicit World(const Settings& settings);
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] const Settings& settings() const;
    void set_wall(Side side, Wall wall);

    // Makes room at once, and so no more than is needed.
    void reserve(const Census& census);
    [[nodiscard]] Census room() const;
    // The work of the last step, and of the searches since.
    [[nodiscard]] std::int64_t work() const;

    // Balls keep the order in which they were added, so removing one lowers the index of those after it.
    void add_ball(const Ball& ball);
    void remove_ball(std::size_t index);
    void clear_balls();
    [[nodiscard]] std::size_t ball_count() const;
    [[nodiscard]] Ball ball(std::size_t index) const;
    void set_position(std::size_t index, Vec2 position);
    void set_velocity(std::size_t index, Vec2 velocity);
    void set_traits(std::size_t index, const Traits& traits);
    [[nodiscard]] std::optional<Traits> traits(std::size_t index) const;

    std::size_t add_shape(const Shape& shape, double restitution = 1, Filter filter = {.groups = ~0U});
    // A line that reports each ball whose centre crosses it, either way, and stops none.
    std::size_t add_sensor(Vec2 from, Vec2 to);
    void add_joint(const Joint& joint);

    std::size_t add_solid(const Rect& rect, double restitution = 1);
    // An absent solid keeps its number, and may come back.
    void set_solid_present(std::size_t solid, bool present);
    [[nodiscard]] Rect solid(std::size_t solid) const;
    // Appends the present solids that overlap `area`, in rising order.
    void find_solids(const Rect& area, std::vector<std::size_t>& found);

    // A mover gives way to nothing but a ball with nowhere to go: rather than press it into another surface, it
    // passes over it.
    std::size_t add_mover(const Rect& rect, double restitution = 1);
    // The mover takes the new size at once and slides its centre there during the next step.
    void slide_mover(std::size_t mover, const Rect& to);
    // The mover is there at once, and still.
    void place_mover(std::size_t mover, const Rect& at);
    void set_mover_present(std::size_t mover, bool present);

    // Advances by one tick.
    void step(ImpactListener* listener = nullptr);
    void prefetch() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace carom::physics
