#pragma once

#include <cstdint>
#include <optional>

namespace carom::game {

// Replays store these values, so a new kind goes just before `unknown`.
enum class EventKind : std::uint8_t {
    returned,   // `seat`'s paddle or disc sent ball `id` on, at `speed`.
    kick,       // `seat`'s disc kicked ball `id`, to `speed`.
    bounce,     // Ball `id` met anything else that is not a brick, at `speed`.
    brick_hit,  // Brick `id` was hit and still stands.
    brick,      // Brick `id` broke, and `seat` has the credit.
    goal,       // A point in a contest, by `seat` and for `team`. `id` is the ticks for which play breaks, if it does.
    miss,       // Ball `id` passed `seat`'s paddle.
    life_lost,
    bonus,      // `seat` caught the arena's bonus number `id`.
    countdown,  // The countdown now shows the number `id`.
    start,      // Play began or went on, after a countdown.
    finish,
    level,    // A campaign moved on to level number `id`, from 0.
    kickoff,  // Everything is back in its place, and `team` has the ball.
    unknown,  // From a newer server.
};

// Something that happened in the simulation. Sounds, sparks, captions, replay marks and statistics all read these.
struct Event {
    EventKind kind = EventKind::unknown;
    double x = 0, y = 0;  // Where; the middle of the field for what happens to the whole game.
    std::optional<int> seat;
    std::optional<int> team;
    std::optional<std::int64_t> id;
    double speed = 0;
    std::optional<std::uint32_t> color;  // Of the brick.
    std::optional<int> assist;           // The team-mate who touched the ball before the scorer.
    bool own_goal = false;               // `seat` is not on `team`.

    bool operator==(const Event&) const = default;
};

}  // namespace carom::game
