#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>

#include "shared/arena/arena.hpp"
#include "shared/arena/limits.hpp"
#include "shared/physics/settings.hpp"

// Every key of the file, once. The reader, the writers and the JSON Schema all walk these tables, and a key's default
// is its member's initial value.
namespace carom::arena {

struct Rule {
    double min = 0, max = 0;  // Of a number, of both numbers in a pair, or of a list's length.
    bool required = false;
    bool derived = false;     // The initial value stands for "not given", and is no default.
    bool identifier = false;  // A text that is matched in any letter case, and so kept in lower case.
};

template <class Owner, class Value>
struct Key {
    std::string_view name;
    Value Owner::* member;
    Rule rule;
};

template <class Owner, class Value>
constexpr Key<Owner, Value> key(std::string_view name, Value Owner::* member, Rule rule = {}) {
    return {name, member, rule};
}

namespace rules {

constexpr Rule required(Rule rule) {
    rule.required = true;
    return rule;
}

constexpr Rule derived(Rule rule) {
    rule.derived = true;
    return rule;
}

constexpr Rule up_to(double max) { return {0, max}; }
constexpr Rule either_way(double max) { return {-max, max}; }

constexpr Rule share = up_to(1);
constexpr Rule coordinate = either_way(physics::max_field_px);
constexpr Rule size{physics::min_radius_px, physics::max_field_px};
constexpr Rule field_size{1, physics::max_field_px};
constexpr Rule velocity = either_way(physics::max_speed_px_per_s);
constexpr Rule speed = up_to(physics::max_speed_px_per_s);
constexpr Rule top_speed{1, physics::max_speed_px_per_s};
constexpr Rule drag = up_to(physics::max_drag_per_s / 2);
constexpr Rule duration = up_to(max_duration_s);
constexpr Rule ball_count{1, physics::max_balls};
constexpr Rule identifier{.identifier = true};

}  // namespace rules

template <class Object>
inline constexpr auto keys_of = std::tuple{};

template <class Object>
concept Described = (std::tuple_size_v<decltype(keys_of<Object>)> > 0);

template <Described Object>
constexpr void for_each_key(auto&& visit) {
    std::apply([&](const auto&... each) { (visit(each), ...); }, keys_of<Object>);
}

template <>
inline constexpr auto keys_of<Physics> = std::tuple{
    key("gravity", &Physics::gravity, rules::either_way(physics::max_gravity_px_per_s2)),
    key("drag", &Physics::drag, rules::drag),
    key("horizontal_drag", &Physics::horizontal_drag, rules::drag),
    key("wall_restitution", &Physics::wall_restitution, rules::share),
    key("side_restitution", &Physics::side_restitution, rules::share),
    key("ball_restitution", &Physics::ball_restitution, rules::share),
    key("ball_collisions", &Physics::ball_collisions),
    key("rest_speed", &Physics::rest_speed, rules::speed),
    key("max_speed", &Physics::max_speed, rules::derived(rules::top_speed)),
    key("min_axis_speed", &Physics::min_axis_speed, rules::speed),
};

template <>
inline constexpr auto keys_of<Look> = std::tuple{
    key("background", &Look::background),
    key("text", &Look::text),
    key("frame", &Look::frame),
    key("ball_shape", &Look::ball_shape),
    key("ball_outline", &Look::ball_outline),
    key("brick_outline", &Look::brick_outline),
    key("outline_width", &Look::outline_width, rules::up_to(100)),
    key("trail_half_life", &Look::trail_half_life, rules::up_to(10)),
    key("cleared_text", &Look::cleared_text),
    key("lost_text", &Look::lost_text),
};

template <>
inline constexpr auto keys_of<Ball> = std::tuple{
    key("x", &Ball::x, rules::required(rules::coordinate)),
    key("y", &Ball::y, rules::required(rules::coordinate)),
    key("vx", &Ball::vx, rules::velocity),
    key("vy", &Ball::vy, rules::velocity),
    key("radius", &Ball::radius, rules::size),
    key("mass", &Ball::mass, rules::derived({physics::min_mass, physics::max_mass})),
    key("color", &Ball::color),
};

template <class Object>
constexpr auto rectangle_with(auto more_keys) {
    return std::tuple_cat(std::tuple{key("x", &Object::x, rules::required(rules::coordinate)),
                                     key("y", &Object::y, rules::required(rules::coordinate)),
                                     key("width", &Object::width, rules::required(rules::size)),
                                     key("height", &Object::height, rules::required(rules::size))},
                          more_keys);
}

template <>
inline constexpr auto keys_of<Slab> = std::tuple{
    key("offset", &Slab::offset, rules::coordinate),
    key("underside", &Slab::underside),
    key("end", &Slab::end),
};

template <>
inline constexpr auto keys_of<Block> = rectangle_with<Block>(std::tuple{
    key("color", &Block::color),
    key("slab", &Block::slab),
});

template <>
inline constexpr auto keys_of<Brick> = rectangle_with<Brick>(std::tuple{
    key("hits", &Brick::hits, {1, max_hits}),
    key("points", &Brick::points, rules::up_to(max_points)),
    key("color", &Brick::color),
    key("invisible", &Brick::invisible),
    key("armored", &Brick::armored),
    key("chaotic", &Brick::chaotic),
    key("explosive", &Brick::explosive),
    key("grows", &Brick::grows),
    key("heal_every", &Brick::heal_every, rules::duration),
    key("heal_to", &Brick::heal_to, {1, max_hits}),
    key("bonus", &Brick::bonus, rules::identifier),
});

template <>
inline constexpr auto keys_of<Spawner> = std::tuple{
    key("count", &Spawner::count, rules::up_to(physics::max_balls)),
    key("every", &Spawner::every, rules::duration),
    key("keep", &Spawner::keep, rules::ball_count),
    key("x", &Spawner::x, rules::coordinate),
    key("y", &Spawner::y, rules::coordinate),
    key("radius", &Spawner::radius, rules::size),
    key("vx", &Spawner::vx, rules::velocity),
    key("vy", &Spawner::vy, rules::velocity),
    key("speed", &Spawner::speed, rules::speed),
    key("angle", &Spawner::angle, rules::either_way(720)),
    key("turn_time", &Spawner::turn_time, rules::duration),
    key("colors", &Spawner::colors, rules::up_to(max_colors)),
    key("colors_in_turn", &Spawner::colors_in_turn),
};

template <>
inline constexpr auto keys_of<Visitors> = std::tuple{
    key("button", &Visitors::button),
    key("fling", &Visitors::fling),
    key("max_speed", &Visitors::max_speed, rules::speed),
    key("per_second", &Visitors::per_second, {0.01, 60}),
    key("lifetime", &Visitors::lifetime, rules::duration),
    key("max_balls", &Visitors::max_balls, rules::ball_count),
};

template <>
inline constexpr auto keys_of<Paddle> = rectangle_with<Paddle>(std::tuple{
    key("side", &Paddle::side),
    key("rail", &Paddle::rail, rules::derived(rules::coordinate)),
    key("speed", &Paddle::speed, rules::derived(rules::top_speed)),
    key("color", &Paddle::color),
});

template <>
inline constexpr auto keys_of<Returns> = std::tuple{
    key("keep", &Returns::keep, rules::share),
    key("steer", &Returns::steer, rules::speed),
    key("carry", &Returns::carry, rules::up_to(10)),
    key("speedup", &Returns::speedup, {0.5, 2}),
};

template <>
inline constexpr auto keys_of<Serve> = std::tuple{
    key("x", &Serve::x, rules::derived(rules::coordinate)),
    key("y", &Serve::y, rules::derived(rules::coordinate)),
    key("delay", &Serve::delay, rules::up_to(10)),
    key("center_paddle", &Serve::center_paddle),
};

template <>
inline constexpr auto keys_of<Bonus> = std::tuple{
    key("name", &Bonus::name, rules::required(rules::identifier)),
    key("label", &Bonus::label, rules::derived({})),
    key("effect", &Bonus::effect, rules::required({})),
    key("kind", &Bonus::kind),
    key("color", &Bonus::color),
    key("amount", &Bonus::amount, rules::either_way(max_points)),
    key("seconds", &Bonus::seconds, rules::up_to(600)),
    key("fall_speed", &Bonus::fall_speed, rules::top_speed),
    key("drops", &Bonus::drops, rules::identifier),
};

template <>
inline constexpr auto keys_of<BuriedBonus> = std::tuple{
    key("x", &BuriedBonus::x, rules::required(rules::coordinate)),
    key("y", &BuriedBonus::y, rules::required(rules::coordinate)),
    key("bonus", &BuriedBonus::bonus, rules::required(rules::identifier)),
};

template <>
inline constexpr auto keys_of<Arena> = std::tuple{
    key("format", &Arena::format, rules::required({1, format_version})),
    key("name", &Arena::name),
    key("title", &Arena::title),
    key("author", &Arena::author),
    key("mode", &Arena::mode, rules::identifier),
    key("width", &Arena::width, rules::required(rules::field_size)),
    key("height", &Arena::height, rules::required(rules::field_size)),
    key("physics", &Arena::physics),
    key("look", &Arena::look),
    key("balls", &Arena::balls, rules::up_to(physics::max_balls)),
    key("blocks", &Arena::blocks, rules::up_to(max_blocks)),
    key("bricks", &Arena::bricks, rules::up_to(max_bricks)),
    key("spawners", &Arena::spawners, rules::up_to(max_spawners)),
    key("visitors", &Arena::visitors),
    key("restart_after", &Arena::restart_after, rules::duration),
    key("steady_energy", &Arena::steady_energy),
    key("seats", &Arena::seats, rules::derived(rules::up_to(max_seats))),
    key("paddles", &Arena::paddles, rules::derived(rules::up_to(max_seats))),
    key("returns", &Arena::returns, rules::derived({})),
    key("serve", &Arena::serve),
    key("lives", &Arena::lives, {1, max_lives}),
    key("points_to_win", &Arena::points_to_win, {1, max_points}),
    key("scoring", &Arena::scoring),
    key("bonuses", &Arena::bonuses, rules::derived(rules::up_to(max_bonuses))),
    key("buried_bonuses", &Arena::buried_bonuses, rules::up_to(max_bricks)),
};

// The names of an enumeration's values, in order.
template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> names(Names... each) {
    return {each...};
}

constexpr auto names_of(BallShape /*type*/) { return names("circle", "square"); }
constexpr auto names_of(Side /*type*/) { return names("left", "right", "top", "bottom"); }
constexpr auto names_of(Scoring /*type*/) { return names("bricks", "returns"); }
constexpr auto names_of(BonusKind /*type*/) { return names("helpful", "harmful", "neutral"); }
constexpr auto names_of(Effect /*type*/) {
    return names("points", "resize_paddle", "extra_life", "extra_ball", "extend_effects", "end_effects", "random",
                 "joker", "sticky_paddle", "gun", "frozen_paddle", "ghost_paddle", "attract_helpful", "attract_harmful",
                 "gold_rush", "energy_ball", "explosive_ball", "weak_ball", "slow_ball", "fast_ball", "chaos", "floor",
                 "darkness");
}
static_assert(names_of(Effect{}).size() == static_cast<std::size_t>(Effect::darkness) + 1);

template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

}  // namespace carom::arena
