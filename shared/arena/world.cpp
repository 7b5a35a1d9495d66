#include "shared/arena/world.hpp"

#include <algorithm>

namespace carom::arena {
namespace {

// The groups that nothing names in its `meets` share the last bit.
std::uint32_t bits_of(const Arena& arena, const Groups& groups) {
    std::uint32_t bits = 0;
    for (const std::string& group : groups) {
        const auto* const fixed = std::ranges::find(fixed_groups, group);
        const auto own = std::ranges::find(arena.own_groups, group);
        const auto own_bit =
            own == arena.own_groups.end() ? 31 : std::ssize(fixed_groups) + (own - arena.own_groups.begin());
        bits |= 1U << (fixed != fixed_groups.end() ? fixed - fixed_groups.begin() : own_bit);
    }
    return bits;
}

physics::Joint joint_of(const Joint& joint) {
    return {joint.ball,        joint.to_ball,     joint.to.value_or(Vec2{}),
            joint.length->min, joint.length->max, joint.stiffness};
}

}  // namespace

physics::Settings settings_of(const Arena& arena) {
    const Physics& values = arena.physics;
    const physics::Wall side{values.side_restitution.value_or(values.wall_restitution)};
    const physics::Wall floor_or_ceiling{values.wall_restitution};
    return {.width = arena.width,
            .height = arena.height,
            .gravity = values.gravity,
            .drag = {values.drag + values.horizontal_drag, values.drag},
            .walls = {side, side, floor_or_ceiling, floor_or_ceiling},
            .ball_restitution = values.ball_restitution,
            .ball_collisions = values.ball_collisions,
            .rest_speed_px_per_s = values.rest_speed,
            .speed_cap_px_per_s = values.max_speed};
}

physics::Census census_of(const Arena& arena) {
    physics::Census census{
        .balls = arena.balls.size(),
        .solids = arena.blocks.size() + arena.bricks.size(),
        .movers = arena.paddles.size(),
        .shapes = arena.bumpers.size() + arena.walls.size() + arena.half_planes.size() + arena.goals.size(),
        .joints = arena.joints.size(),
        .has_traits =
            std::ranges::any_of(arena.balls, [&](const Ball& ball) { return traits_of(arena, ball).has_value(); })};
    if (arena.players) {
        census.balls += arena.seats;
        census.has_traits = true;
    }
    for (const Spawner& spawner : arena.spawners) census.balls += spawner.count;
    return census;
}

physics::World make_world(const Arena& arena) {
    physics::World world{settings_of(arena)};
    world.reserve(census_of(arena));
    const double usual_restitution = arena.physics.wall_restitution;
    for (const Block& block : arena.blocks) {
        world.add_solid({block.x, block.y, block.width, block.height}, block.restitution.value_or(usual_restitution));
    }
    for_each_surface(arena, [&](const auto& surface) {
        const physics::Filter filter =
            filter_of(arena, surface.groups.empty() ? Groups{"wall"} : surface.groups, surface.meets);
        world.add_shape(shape_of(surface), surface.restitution.value_or(usual_restitution), filter);
    });
    for (const Goal& goal : arena.goals) world.add_sensor(goal.from, goal.to);
    for (const Joint& joint : arena.joints) world.add_joint(joint_of(joint));
    return world;
}

std::optional<physics::Traits> traits_of(const Arena& arena, const Ball& ball) {
    physics::Traits traits{.restitution = ball.restitution, .gravity = ball.gravity};
    if (ball.drag) traits.drag = physics::Vec2{*ball.drag + arena.physics.horizontal_drag, *ball.drag};
    if (!ball.groups.empty()) traits.filter.groups = bits_of(arena, ball.groups);
    if (ball.meets) traits.filter.meets = bits_of(arena, *ball.meets);
    return traits == physics::Traits{} ? std::nullopt : std::optional{traits};
}

physics::Filter filter_of(const Arena& arena, const Groups& groups, const std::optional<Groups>& meets) {
    return {bits_of(arena, groups), meets ? bits_of(arena, *meets) : physics::Filter{}.meets};
}

int points_of(const Arena& arena, const physics::Impact& impact) {
    std::size_t index = impact.index;
    if (impact.surface == physics::Surface::solid) return index < arena.blocks.size() ? arena.blocks[index].points : 0;
    if (impact.surface != physics::Surface::shape) return 0;
    if (index < arena.bumpers.size()) return arena.bumpers[index].points;
    index -= arena.bumpers.size();
    return index < arena.walls.size() ? arena.walls[index].points
                                      : arena.half_planes[index - arena.walls.size()].points;
}

physics::Shape shape_of(const Wall& wall) {
    return physics::Shape::wall(wall.from, wall.to, wall.curve, wall.thickness, wall.one_way);
}

physics::Shape shape_of(const Bumper& bumper) { return physics::Shape::bumper({bumper.x, bumper.y}, bumper.radius); }

physics::Shape shape_of(const HalfPlane& half_plane) {
    return physics::Shape::half_plane({half_plane.x, half_plane.y}, half_plane.normal);
}

}  // namespace carom::arena
