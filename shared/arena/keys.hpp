#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "shared/arena/arena.hpp"
#include "shared/arena/limits.hpp"
#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"
#include "shared/physics/settings.hpp"

// Every key of the file, once. The reader, the writers and the JSON Schema all walk these descriptions, and a key's
// default is its member's initial value.
namespace carom::physics {

// In an arena, a vector is [x, y].
void read_value(json::Reader& reader, Vec2& vector, json::Range each);
void write_value(json::Writer& writer, Vec2 vector, json::Range each);

}  // namespace carom::physics

namespace carom::arena {

// One short line.
struct Text {
    bool is_identifier = false;  // Matched in any letter case, and so kept in lower case.
};

void read_value(json::Reader& reader, std::string& text, Text form);
void write_value(json::Writer& writer, const std::string& text, Text form);
void read_value(json::Reader& reader, Range& range, json::Range each);
void write_value(json::Writer& writer, Range range, json::Range each);

namespace bounds {

constexpr json::Range up_to(double max) { return {0, max}; }
constexpr json::Range either_way(double max) { return {-max, max}; }

constexpr json::Range share = up_to(1);
constexpr json::Range coordinate = either_way(physics::max_field_px);
constexpr json::Range size{physics::min_radius_px, physics::max_field_px};
constexpr json::Range field_size{1, physics::max_field_px};
constexpr json::Range velocity = either_way(physics::max_speed_px_per_s);
constexpr json::Range speed = up_to(physics::max_speed_px_per_s);
constexpr json::Range top_speed{1, physics::max_speed_px_per_s};
constexpr json::Range drag = up_to(physics::max_drag_per_s / 2);
constexpr json::Range duration = up_to(max_duration_s);
constexpr json::Range ball_count{1, physics::max_balls};
constexpr json::Range gravity = either_way(physics::max_gravity_px_per_s2);
constexpr json::Range restitution = up_to(physics::max_restitution);
constexpr json::Range extent = up_to(physics::max_field_px);
constexpr json::Range ball_index = up_to(physics::max_balls - 1);
constexpr json::Count groups{max_groups_listed};
constexpr Text text{};
constexpr Text identifier{.is_identifier = true};

}  // namespace bounds

inline constexpr auto ball_shape_names = std::to_array<std::string_view>({"circle", "square"});
inline constexpr auto side_names = std::to_array<std::string_view>({"left", "right", "top", "bottom"});
inline constexpr auto piece_names = std::to_array<std::string_view>({"disc", "mallet"});
inline constexpr auto scoring_names = std::to_array<std::string_view>({"bricks", "returns"});
inline constexpr auto bonus_kind_names = std::to_array<std::string_view>({"helpful", "harmful", "neutral"});
inline constexpr auto effect_names = std::to_array<std::string_view>(
    {"points",          "resize_paddle",   "extra_life",    "extra_ball",  "extend_effects", "end_effects",
     "random",          "joker",           "sticky_paddle", "gun",         "frozen_paddle",  "ghost_paddle",
     "attract_helpful", "attract_harmful", "gold_rush",     "energy_ball", "explosive_ball", "weak_ball",
     "slow_ball",       "fast_ball",       "chaos",         "floor",       "darkness"});
static_assert(effect_names.size() == static_cast<std::size_t>(Effect::darkness) + 1);

// An optional key that few things have, and that a `welcome` leaves out while it has its default.
template <class Codec, class T>
void rare(Codec& codec, const char* key, T& value, const std::remove_const_t<T>& usual, auto... limits) {
    if (!std::same_as<Codec, json::Writer> || value != usual) codec.optional(key, value, limits...);
}

void describe_groups(auto& codec, auto& it) {
    rare(codec, "groups", it.groups, {}, bounds::groups, bounds::identifier);
    rare(codec, "meets", it.meets, {}, bounds::groups, bounds::identifier);
}

void describe(auto& codec, json::Either<Physics> auto& it) {
    codec.optional("gravity", it.gravity, bounds::gravity);
    codec.optional("drag", it.drag, bounds::drag);
    codec.optional("horizontal_drag", it.horizontal_drag, bounds::drag);
    codec.optional("wall_restitution", it.wall_restitution, bounds::share);
    codec.optional("side_restitution", it.side_restitution, bounds::share);
    codec.optional("ball_restitution", it.ball_restitution, bounds::share);
    codec.optional("ball_collisions", it.ball_collisions);
    codec.optional("rest_speed", it.rest_speed, bounds::speed);
    codec.optional("max_speed", it.max_speed, bounds::top_speed);
    codec.optional("min_axis_speed", it.min_axis_speed, bounds::speed);
}

void describe(auto& codec, json::Either<Look> auto& it) {
    codec.optional("background", it.background, json::Colour{});
    codec.optional("text", it.text, json::Colour{});
    codec.optional("frame", it.frame, json::Colour{});
    codec.optional("ball_shape", it.ball_shape, json::Names{ball_shape_names});
    codec.optional("ball_outline", it.ball_outline, json::Colour{});
    codec.optional("brick_outline", it.brick_outline, json::Colour{});
    codec.optional("outline_width", it.outline_width, bounds::up_to(100));
    codec.optional("trail_half_life", it.trail_half_life, bounds::up_to(10));
    codec.optional("cleared_text", it.cleared_text, bounds::text);
    codec.optional("lost_text", it.lost_text, bounds::text);
}

void describe(auto& codec, json::Either<Ball> auto& it) {
    codec.required("x", it.x, bounds::coordinate);
    codec.required("y", it.y, bounds::coordinate);
    codec.optional("vx", it.vx, bounds::velocity);
    codec.optional("vy", it.vy, bounds::velocity);
    codec.optional("radius", it.radius, bounds::size);
    codec.optional("mass", it.mass, json::Range{physics::min_mass, physics::max_mass});
    codec.optional("color", it.color, json::Colour{});
    rare(codec, "restitution", it.restitution, 1, bounds::restitution);
    rare(codec, "drag", it.drag, {}, bounds::drag);
    rare(codec, "gravity", it.gravity, {}, bounds::gravity);
    describe_groups(codec, it);
    rare(codec, "kickable", it.kickable, true);
    rare(codec, "scores", it.scores, true);
    rare(codec, "invisible", it.invisible, false);
}

void describe_rectangle(auto& codec, auto& it) {
    codec.required("x", it.x, bounds::coordinate);
    codec.required("y", it.y, bounds::coordinate);
    codec.required("width", it.width, bounds::size);
    codec.required("height", it.height, bounds::size);
}

void describe(auto& codec, json::Either<Slab> auto& it) {
    codec.optional("offset", it.offset, bounds::coordinate);
    codec.optional("underside", it.underside, json::Colour{});
    codec.optional("end", it.end, json::Colour{});
}

void describe(auto& codec, json::Either<Block> auto& it) {
    describe_rectangle(codec, it);
    codec.optional("color", it.color, json::Colour{});
    codec.optional("slab", it.slab);
    rare(codec, "restitution", it.restitution, {}, bounds::restitution);
    rare(codec, "points", it.points, 0, bounds::up_to(max_points));
}

void describe_surface(auto& codec, auto& it) {
    rare(codec, "restitution", it.restitution, {}, bounds::restitution);
    rare(codec, "points", it.points, 0, bounds::up_to(max_points));
    codec.optional("color", it.color, json::Colour{});
    rare(codec, "invisible", it.invisible, false);
    describe_groups(codec, it);
}

void describe(auto& codec, json::Either<Wall> auto& it) {
    codec.required("from", it.from, bounds::coordinate);
    codec.required("to", it.to, bounds::coordinate);
    rare(codec, "curve", it.curve, 0, bounds::either_way(359));
    rare(codec, "thickness", it.thickness, 0, bounds::extent);
    rare(codec, "one_way", it.one_way, false);
    describe_surface(codec, it);
}

void describe(auto& codec, json::Either<Bumper> auto& it) {
    codec.required("x", it.x, bounds::coordinate);
    codec.required("y", it.y, bounds::coordinate);
    codec.optional("radius", it.radius, bounds::extent);
    describe_surface(codec, it);
}

void describe(auto& codec, json::Either<HalfPlane> auto& it) {
    codec.required("x", it.x, bounds::coordinate);
    codec.required("y", it.y, bounds::coordinate);
    codec.required("normal", it.normal, bounds::coordinate);
    describe_surface(codec, it);
}

void describe(auto& codec, json::Either<Goal> auto& it) {
    codec.required("from", it.from, bounds::coordinate);
    codec.required("to", it.to, bounds::coordinate);
    codec.required("team", it.team, bounds::up_to(1));
    codec.optional("points", it.points, json::Range{1, max_points});
    codec.optional("color", it.color, json::Colour{});
    rare(codec, "invisible", it.invisible, false);
}

void describe(auto& codec, json::Either<Joint> auto& it) {
    codec.required("ball", it.ball, bounds::ball_index);
    rare(codec, "to_ball", it.to_ball, {}, bounds::ball_index);
    rare(codec, "to", it.to, {}, bounds::coordinate);
    codec.optional("length", it.length, bounds::up_to(4 * physics::max_field_px));
    codec.optional("stiffness", it.stiffness, bounds::up_to(physics::max_mass));
    codec.optional("color", it.color, json::Colour{});
    rare(codec, "invisible", it.invisible, false);
}

void describe(auto& codec, json::Either<Brick> auto& it) {
    describe_rectangle(codec, it);
    codec.optional("hits", it.hits, json::Range{1, max_hits});
    codec.optional("points", it.points, bounds::up_to(max_points));
    codec.optional("color", it.color, json::Colour{});
    codec.optional("invisible", it.invisible);
    codec.optional("armored", it.armored);
    codec.optional("chaotic", it.chaotic);
    codec.optional("explosive", it.explosive);
    codec.optional("grows", it.grows);
    codec.optional("heal_every", it.heal_every, bounds::duration);
    codec.optional("heal_to", it.heal_to, json::Range{1, max_hits});
    codec.optional("bonus", it.bonus, bounds::identifier);
}

void describe(auto& codec, json::Either<Spawner> auto& it) {
    codec.optional("count", it.count, bounds::up_to(physics::max_balls));
    codec.optional("every", it.every, bounds::duration);
    codec.optional("keep", it.keep, bounds::ball_count);
    codec.optional("x", it.x, bounds::coordinate);
    codec.optional("y", it.y, bounds::coordinate);
    codec.optional("radius", it.radius, bounds::size);
    codec.optional("vx", it.vx, bounds::velocity);
    codec.optional("vy", it.vy, bounds::velocity);
    codec.optional("speed", it.speed, bounds::speed);
    codec.optional("angle", it.angle, bounds::either_way(720));
    codec.optional("turn_time", it.turn_time, bounds::duration);
    codec.optional("colors", it.colors, json::Count{max_colors}, json::Colour{});
    codec.optional("colors_in_turn", it.colors_in_turn);
}

void describe(auto& codec, json::Either<Visitors> auto& it) {
    codec.optional("button", it.button, bounds::text);
    codec.optional("fling", it.fling);
    codec.optional("max_speed", it.max_speed, bounds::speed);
    codec.optional("per_second", it.per_second, json::Range{0.01, 60});
    codec.optional("lifetime", it.lifetime, bounds::duration);
    codec.optional("max_balls", it.max_balls, bounds::ball_count);
}

void describe(auto& codec, json::Either<Paddle> auto& it) {
    describe_rectangle(codec, it);
    codec.optional("side", it.side, json::Names{side_names});
    codec.optional("rail", it.rail, bounds::coordinate);
    codec.optional("speed", it.speed, bounds::top_speed);
    codec.optional("color", it.color, json::Colour{});
}

void describe(auto& codec, json::Either<Returns> auto& it) {
    codec.optional("keep", it.keep, bounds::share);
    codec.optional("steer", it.steer, bounds::speed);
    codec.optional("carry", it.carry, bounds::up_to(10));
    codec.optional("speedup", it.speedup, json::Range{0.5, 2});
}

void describe(auto& codec, json::Either<Serve> auto& it) {
    codec.optional("x", it.x, bounds::coordinate);
    codec.optional("y", it.y, bounds::coordinate);
    codec.optional("delay", it.delay, bounds::up_to(10));
    codec.optional("center_paddle", it.center_paddle);
}

void describe(auto& codec, json::Either<Team> auto& it) {
    codec.required("name", it.name, bounds::text);
    codec.required("color", it.color, json::Colour{});
    codec.optional("spawns", it.spawns, json::Count{max_seats}, bounds::coordinate);
}

void describe(auto& codec, json::Either<Players> auto& it) {
    constexpr json::Range acceleration = bounds::either_way(physics::max_gravity_px_per_s2);
    constexpr json::Range impulse = bounds::either_way(physics::max_mass);
    codec.optional("control", it.control, json::Names{piece_names});
    codec.optional("radius", it.radius, bounds::size);
    codec.optional("mass", it.mass, json::Range{physics::min_mass, physics::max_mass});
    codec.optional("restitution", it.restitution, bounds::up_to(100));
    codec.optional("drag", it.drag, bounds::drag);
    codec.optional("gravity", it.gravity, acceleration);
    codec.optional("acceleration", it.acceleration, acceleration);
    codec.optional("kicking_acceleration", it.kicking_acceleration, acceleration);
    codec.optional("kicking_drag", it.kicking_drag, bounds::drag);
    codec.optional("kick_strength", it.kick_strength, impulse);
    codec.optional("kickback", it.kickback, impulse);
    codec.optional("kick_reach", it.kick_reach, bounds::up_to(physics::max_field_px));
    codec.optional("speed", it.speed, bounds::top_speed);
    codec.optional("groups", it.groups, json::Count{32}, bounds::identifier);
}

void describe(auto& codec, json::Either<Bonus> auto& it) {
    codec.required("name", it.name, bounds::identifier);
    codec.optional("label", it.label, bounds::text);
    codec.required("effect", it.effect, json::Names{effect_names});
    codec.optional("kind", it.kind, json::Names{bonus_kind_names});
    codec.optional("color", it.color, json::Colour{});
    codec.optional("amount", it.amount, bounds::either_way(max_points));
    codec.optional("seconds", it.seconds, bounds::up_to(600));
    codec.optional("fall_speed", it.fall_speed, bounds::top_speed);
    codec.optional("drops", it.drops, bounds::identifier);
}

void describe(auto& codec, json::Either<BuriedBonus> auto& it) {
    codec.required("x", it.x, bounds::coordinate);
    codec.required("y", it.y, bounds::coordinate);
    codec.required("bonus", it.bonus, bounds::identifier);
}

void describe(auto& codec, json::Either<Arena> auto& it) {
    codec.required("format", it.format, json::Range{1, format_version});
    codec.optional("name", it.name, bounds::text);
    codec.optional("title", it.title, bounds::text);
    codec.optional("author", it.author, bounds::text);
    codec.optional("mode", it.mode, bounds::identifier);
    codec.required("width", it.width, bounds::field_size);
    codec.required("height", it.height, bounds::field_size);
    codec.optional("physics", it.physics);
    codec.optional("look", it.look);
    codec.optional("balls", it.balls, json::Count{physics::max_balls});
    codec.optional("blocks", it.blocks, json::Count{max_blocks});
    codec.optional("bricks", it.bricks, json::Count{max_bricks});
    rare(codec, "walls", it.walls, {}, json::Count{max_walls});
    rare(codec, "bumpers", it.bumpers, {}, json::Count{max_bumpers});
    rare(codec, "half_planes", it.half_planes, {}, json::Count{max_half_planes});
    rare(codec, "goals", it.goals, {}, json::Count{max_goals});
    rare(codec, "joints", it.joints, {}, json::Count{max_joints});
    codec.optional("spawners", it.spawners, json::Count{max_spawners});
    codec.optional("visitors", it.visitors);
    codec.optional("restart_after", it.restart_after, bounds::duration);
    codec.optional("steady_energy", it.steady_energy);
    codec.optional("seats", it.seats, bounds::up_to(max_seats));
    codec.optional("paddles", it.paddles, json::Count{max_paddles});
    codec.optional("returns", it.returns);
    codec.optional("serve", it.serve);
    codec.optional("lives", it.lives, json::Range{1, max_lives});
    codec.optional("points_to_win", it.points_to_win, json::Range{1, max_points});
    codec.optional("seconds", it.seconds, bounds::duration);
    codec.optional("teams", it.teams, json::Count{2});
    codec.optional("players", it.players);
    codec.optional("kickoff_resets_all", it.kickoff_resets_all);
    codec.optional("scoring", it.scoring, json::Names{scoring_names});
    codec.optional("bonuses", it.bonuses, json::Count{max_bonuses});
    codec.optional("buried_bonuses", it.buried_bonuses, json::Count{max_bricks});
}

// A record that has keys of its own.
template <class T>
concept Described =
    !std::same_as<T, Vec2> && requires(json::Writer& writer, const T& record) { describe(writer, record); };

// Where a key belongs that is unknown where it stands, as the end of a sentence; empty if nowhere.
[[nodiscard]] std::string suggest_place(std::string_view key);

}  // namespace carom::arena
