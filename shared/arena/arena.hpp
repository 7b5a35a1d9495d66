#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/arena/bonus.hpp"
#include "shared/json/fault.hpp"
#include "shared/physics/settings.hpp"

// An arena as plain values. Members are named as their keys in the file, which docs/arenas.md describes; units are
// pixels, seconds and degrees. A member marked "derived" is left empty or zero by a file that does not name it, and is
// worked out from the rest when the arena is read.
namespace carom::arena {

using json::Fault, json::Faults, json::to_string, physics::Side, physics::Vec2;

constexpr int format_version = 1;

struct Range {
    double min = 0, max = 0;

    bool operator==(const Range&) const = default;
};

struct Physics {
    Vec2 gravity;
    double drag = 0;
    double horizontal_drag = 0;  // On top of `drag`.
    double wall_restitution = 1;
    std::optional<double> side_restitution;  // Of the left and right walls, where it is not `wall_restitution`.
    double ball_restitution = 1;
    bool ball_collisions = true;
    double rest_speed = 10;
    double max_speed = 0;  // Derived.
    double min_axis_speed = 0;

    bool operator==(const Physics&) const = default;
};

enum class BallShape : std::uint8_t { circle, square };

struct Look {
    Color background = 0x12162b;
    Color text = 0xeef1ff;
    std::optional<Color> frame;
    BallShape ball_shape = BallShape::circle;
    std::optional<Color> ball_outline;
    std::optional<Color> brick_outline;
    double outline_width = 2;
    double trail_half_life = 0;  // 0 for no trails.
    std::string cleared_text = "Game Clear!";
    std::string lost_text = "Game Over";

    bool operator==(const Look&) const = default;
};

// Names of collision groups. Two things collide only if each meets one of the other's groups.
using Groups = std::vector<std::string>;
inline constexpr auto fixed_groups =
    std::to_array<std::string_view>({"ball", "wall", "team0", "team1", "kickoff0", "kickoff1"});

struct Ball {
    double x = 0, y = 0;
    double vx = 0, vy = 0;
    double radius = 10;
    double mass = 0;  // Derived.
    Color color = 0xf5f5f5;
    double restitution = 1;      // Multiplies that of whatever it hits.
    std::optional<double> drag;  // These two replace the arena's.
    std::optional<Vec2> gravity;
    Groups groups;                // Empty: "ball".
    std::optional<Groups> meets;  // Left out: everything.
    bool kickable = true;
    bool scores = true;
    bool invisible = false;

    bool operator==(const Ball&) const = default;
};

// Depth that is only drawn: the block's face is swept along `offset`.
struct Slab {
    Vec2 offset{-30, 10};
    Color underside = 0x190f3a;
    Color end = 0xefeff5;

    bool operator==(const Slab&) const = default;
};

struct Block {
    double x = 0, y = 0;
    double width = 0, height = 0;
    Color color = 0x7c7e97;
    std::optional<Slab> slab;
    std::optional<double> restitution;  // Left out: `wall_restitution`.
    int points = 0;

    bool operator==(const Block&) const = default;
};

// What walls, bumpers and half-planes have in common.
struct Surface {
    std::optional<double> restitution;  // Left out: `wall_restitution`.
    int points = 0;
    Color color = 0xc9cde8;
    bool invisible = false;
    Groups groups;                // Empty: "wall".
    std::optional<Groups> meets;  // Left out: everything. Empty: nothing, so it is only drawn.

    bool operator==(const Surface&) const = default;
};

// A line with round ends. Its left is as seen on the screen, going from `from` to `to`.
struct Wall : Surface {
    Vec2 from, to;
    double curve = 0;  // The angle of its arc. A positive one bulges to the left.
    double thickness = 0;
    bool one_way = false;  // Solid only to balls on its left.

    bool operator==(const Wall&) const = default;
};

struct Bumper : Surface {
    double x = 0, y = 0;
    double radius = 20;

    bool operator==(const Bumper&) const = default;
};

// Everything behind a line through a point.
struct HalfPlane : Surface {
    double x = 0, y = 0;
    Vec2 normal;  // Towards the open side.

    bool operator==(const HalfPlane&) const = default;
};

// A line that a ball's centre crosses.
struct Goal {
    Vec2 from, to;
    int team = 0;  // Which defends it.
    int points = 1;
    Color color = 0xffffff;
    bool invisible = false;

    bool operator==(const Goal&) const = default;
};

// Ties one of the arena's balls to another, or to a fixed point.
struct Joint {
    int ball = 0;
    std::optional<int> to_ball;
    std::optional<Vec2> to;
    std::optional<Range> length;  // Derived.
    double stiffness = 0;         // 0 for rigid.
    Color color = 0xc9cde8;
    bool invisible = false;

    bool operator==(const Joint&) const = default;
};

struct Brick {
    double x = 0, y = 0;
    double width = 0, height = 0;
    int hits = 1;
    int points = 1;
    Color color = 0xe4572e;
    bool invisible = false;  // Until it is first hit.
    bool armored = false;    // Only an energy ball breaks it, and the level is cleared without it.
    bool chaotic = false;    // Balls rebound from it at random.
    bool explosive = false;
    bool grows = false;     // On breaking, fills the free cells around it with plain bricks.
    double heal_every = 0;  // Gains a hit after this long left alone; 0 for never.
    int heal_to = 3;
    std::optional<std::string> bonus;

    bool operator==(const Brick&) const = default;
};

// A bonus on an empty spot, dropped by a brick that grows over it.
struct BuriedBonus {
    double x = 0, y = 0;
    std::string bonus;

    bool operator==(const BuriedBonus&) const = default;
};

// A source of balls, each value a uniform draw from its range.
struct Spawner {
    int count = 0;              // At the start.
    double every = 0;           // 0 for never.
    int keep = 1000;            // Past this many of its balls, the oldest goes.
    std::optional<Range> x, y;  // Left out: anywhere that is clear.
    Range radius{10, 10};
    Range vx, vy;
    Range speed;  // Along `angle`, on top of `vx` and `vy`.
    Range angle{0, 360};
    double turn_time = 0;       // Of one clockwise turn of `angle`; 0 for none.
    std::vector<Color> colors;  // Empty: any bright colour.
    bool colors_in_turn = false;

    bool operator==(const Spawner&) const = default;
};

// What visitors may add. Their balls come from the first spawner.
struct Visitors {
    std::optional<std::string> button;  // The label of a button that adds a ball.
    bool fling = false;                 // Whether dragging throws one in.
    double max_speed = 600;
    double per_second = 4;  // For each visitor.
    double lifetime = 0;    // 0 for ever.
    int max_balls = 400;    // In the whole field; past it the oldest visitor's ball goes.

    bool operator==(const Visitors&) const = default;
};

// One seat's paddle, where it starts. It guards `side` and slides along it.
struct Paddle {
    Side side = Side::bottom;
    double x = 0, y = 0;
    double width = 0, height = 0;
    std::optional<Range> rail;  // Derived. The field coordinates that its two ends stay between.
    double speed = 0;           // Derived.
    Color color = 0x56b4e9;

    bool operator==(const Paddle&) const = default;
};

// How a paddle sends a ball back; see game::meet_paddle.
struct Returns {
    double keep = 0;
    double steer = 0;
    double carry = 0;
    std::optional<double> speedup;

    bool operator==(const Returns&) const = default;
};

// How a new ball enters after a miss.
struct Serve {
    std::optional<double> x, y;  // Derived.
    double delay = 1;
    bool center_paddle = false;

    bool operator==(const Serve&) const = default;
};

// Seats go to the teams in turn.
struct Team {
    std::string name;
    Color color = 0xe56e56;
    std::vector<Vec2> spawns;  // Derived, in `goals`: where each of its players starts.

    bool operator==(const Team&) const = default;
};

enum class Piece : std::uint8_t { disc, mallet };

// What each player steers in `goals`. The defaults are those of HaxBall.
struct Players {
    Piece control = Piece::disc;
    double radius = 15;
    double mass = 2;
    double restitution = 0.5;
    double drag = 2.4493;
    Vec2 gravity;
    double acceleration = 360;
    double kicking_acceleration = 252;
    double kicking_drag = 2.4493;
    double kick_strength = 300;  // An impulse: the ball gains this over its mass.
    double kickback = 0;
    double kick_reach = 4;
    double speed = 900;  // A mallet's cap.
    std::vector<std::string> groups;

    bool operator==(const Players&) const = default;
};

enum class Scoring : std::uint8_t { bricks, returns };

struct Arena {
    int format = format_version;
    std::string name = "custom";
    std::string title;
    std::string author;
    std::string mode = "arena";
    double width = 0, height = 0;
    Physics physics;
    Look look;

    std::vector<Ball> balls;
    std::vector<Block> blocks;
    std::vector<Brick> bricks;
    std::vector<Wall> walls;
    std::vector<Bumper> bumpers;
    std::vector<HalfPlane> half_planes;
    std::vector<Goal> goals;
    std::vector<Joint> joints;
    Groups own_groups;  // Derived, and no key: the groups that some `meets` names, but for the fixed ones.
    std::vector<Spawner> spawners;
    std::optional<Visitors> visitors;
    double restart_after = 0;  // Of stillness; 0 for never.
    bool steady_energy = false;

    int seats = 0;                   // Derived.
    std::vector<Paddle> paddles;     // Derived: one for each seat.
    std::optional<Returns> returns;  // Derived, where there are paddles.
    Serve serve;
    std::optional<int> lives = 3;    // Empty: endless.
    int points_to_win = 0;           // Derived.
    std::optional<double> seconds;   // Derived. 0 for no clock.
    std::vector<Team> teams;         // Derived: none or two.
    std::optional<Players> players;  // Derived, in `goals`.
    bool kickoff_resets_all = false;
    Scoring scoring = Scoring::bricks;

    std::vector<Bonus> bonuses;  // Derived: every bonus that the arena names is here.
    std::vector<BuriedBonus> buried_bonuses;

    bool operator==(const Arena&) const = default;
};

// What a room plays: a lone arena is a playlist of one level, and a campaign has more.
struct Playlist {
    std::string name;
    std::vector<std::shared_ptr<const Arena>> levels;
};

[[nodiscard]] inline std::shared_ptr<const Playlist> playlist_of(Arena arena) {
    auto level = std::make_shared<const Arena>(std::move(arena));
    return std::make_shared<const Playlist>(Playlist{level->name, {level}});
}

[[nodiscard]] constexpr bool slides_horizontally(Side side) { return side == Side::top || side == Side::bottom; }

}  // namespace carom::arena
