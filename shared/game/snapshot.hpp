#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/game/event.hpp"
#include "shared/ticks.hpp"

namespace carom::game {

enum class Phase : std::uint8_t { waiting, countdown, playing, paused, finished };

// How a finished game ended: a seat or a team won it, its bricks were cleared, its lives ran out, or its players left.
enum class Outcome : std::uint8_t { none, won, cleared, lost, abandoned };

// Colours are 0xRRGGBB. Positions are pixels: a ball's centre, a rectangle's top-left corner.
struct BallState {
    std::int64_t id = 0;
    double x = 0, y = 0;
    double vx = 0, vy = 0;
    double radius = 0;
    std::uint32_t color = 0;

    bool operator==(const BallState&) const = default;
};

struct PaddleState {
    int seat = 0;
    double x = 0, y = 0;
    double width = 0, height = 0;
    bool hidden = false;

    bool operator==(const PaddleState&) const = default;
};

// A player's disc or mallet, by its centre. A client carries it forward on the last three members.
struct DiscState {
    int seat = 0;
    double x = 0, y = 0;
    double vx = 0, vy = 0;
    double radius = 0;
    double move_x = 0, move_y = 0;  // Which way its player is pushing it; at most 1 long.
    bool kicking = false;           // Its player holds the kick button, and has not kicked since pressing it.

    bool operator==(const DiscState&) const = default;
};

// A brick's other properties are those of the arena's brick with the same id. One that grew during play has an id past
// the arena's, and is plain.
struct BrickState {
    int id = 0;
    double x = 0, y = 0;
    double width = 0, height = 0;
    int hits = 1;
    std::uint32_t color = 0;
    bool hidden = false;

    bool operator==(const BrickState&) const = default;
};

// A falling bonus. `bonus` is its place in the arena's list of bonuses.
struct DropState {
    int id = 0;
    int bonus = 0;
    double x = 0, y = 0;

    bool operator==(const DropState&) const = default;
};

// A bullet from a paddle's gun.
struct ShotState {
    int id = 0;
    double x = 0, y = 0;

    bool operator==(const ShotState&) const = default;
};

// A timed bonus that is running, on one seat's paddle or on the whole game.
struct EffectState {
    int bonus = 0;
    std::optional<int> seat;
    int seconds_left = 0;

    bool operator==(const EffectState&) const = default;
};

// An area that a mode marks on the field. Clients tint it, and nothing collides with it.
struct ZoneState {
    double x = 0, y = 0;
    double width = 0, height = 0;
    std::uint32_t color = 0;
    bool round = false;  // The ellipse inside the rectangle.
    std::string label;

    bool operator==(const ZoneState&) const = default;
};

// Everything that a watcher sees of a room at one tick. Balls, bricks, drops and shots are in id order.
struct Snapshot {
    Tick tick = 0;
    Phase phase = Phase::waiting;
    std::vector<BallState> balls;
    std::vector<PaddleState> paddles;
    std::vector<BrickState> bricks;
    std::vector<int> scores;
    std::optional<int> lives;
    int countdown = 0;  // Whole seconds left, rounded up; 0 outside the countdown.
    Outcome outcome = Outcome::none;
    std::optional<int> winner;
    std::vector<DropState> drops;
    std::vector<ShotState> shots;
    std::vector<EffectState> effects;
    std::vector<DiscState> discs;
    std::vector<ZoneState> zones;
    std::vector<int> team_scores;
    std::optional<int> seconds_left;  // Rounded up. It stays at 0 while a level game waits for its deciding point.
    std::optional<int> winning_team;
    std::optional<int> kickoff;  // The team that is to kick off, until it has.
    std::vector<Event> events;   // Since the snapshot before this one, in order.

    bool operator==(const Snapshot&) const = default;
};

// Null if none of `items`, which are in id order, has that id.
template <class Item>
[[nodiscard]] const Item* find_by_id(const std::vector<Item>& items, decltype(Item::id) id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

}  // namespace carom::game
