#pragma once

#include "protocol/json/codec.hpp"
#include "shared/game/game_kind.hpp"
#include "shared/game/snapshot.hpp"

// In the namespace of the types, where the codecs' calls look for them.
namespace carom::game {

inline constexpr auto control_names = std::to_array<std::string_view>({"none", "rail", "disc", "mallet", "unknown"});
inline constexpr auto event_kind_names =
    std::to_array<std::string_view>({"return", "kick", "bounce", "brick_hit", "brick", "goal", "miss", "life_lost",
                                     "bonus", "countdown", "start", "finish", "level", "kickoff", "unknown"});
static_assert(event_kind_names.size() == static_cast<std::size_t>(EventKind::unknown) + 1);

void describe(auto& codec, protocol::Either<GameKind> auto& kind) {
    codec.required("control", kind.control, protocol::Names{control_names, true});
    codec.required("contest", kind.contest);
    codec.required("teams", kind.teams, protocol::seat_range);
    codec.required("min_players", kind.min_players, protocol::seat_range);
    codec.required("join_under_way", kind.join_under_way);
}

void describe_rectangle(auto& codec, auto& rectangle) {
    codec.required("x", rectangle.x);
    codec.required("y", rectangle.y);
    codec.required("width", rectangle.width);
    codec.required("height", rectangle.height);
}

void describe(auto& codec, protocol::Either<BallState> auto& ball) {
    codec.required("id", ball.id);
    codec.required("x", ball.x);
    codec.required("y", ball.y);
    codec.required("vx", ball.vx);
    codec.required("vy", ball.vy);
    codec.required("radius", ball.radius);
    codec.required("color", ball.color, protocol::Colour{});
}

void describe(auto& codec, protocol::Either<PaddleState> auto& paddle) {
    codec.required("seat", paddle.seat, protocol::seat_range);
    describe_rectangle(codec, paddle);
    codec.sparse("hidden", paddle.hidden);
}

void describe(auto& codec, protocol::Either<BrickState> auto& brick) {
    codec.required("id", brick.id);
    describe_rectangle(codec, brick);
    codec.required("hits", brick.hits);
    codec.optional("color", brick.color, protocol::Colour{});
    codec.sparse("hidden", brick.hidden);
}

void describe(auto& codec, protocol::Either<DropState> auto& drop) {
    codec.required("id", drop.id);
    codec.required("bonus", drop.bonus);
    codec.required("x", drop.x);
    codec.required("y", drop.y);
}

void describe(auto& codec, protocol::Either<ShotState> auto& shot) {
    codec.required("id", shot.id);
    codec.required("x", shot.x);
    codec.required("y", shot.y);
}

void describe(auto& codec, protocol::Either<EffectState> auto& effect) {
    codec.required("bonus", effect.bonus);
    codec.optional("seat", effect.seat, protocol::seat_range);
    codec.required("seconds_left", effect.seconds_left);
}

void describe(auto& codec, protocol::Either<DiscState> auto& disc) {
    codec.required("seat", disc.seat, protocol::seat_range);
    codec.required("x", disc.x);
    codec.required("y", disc.y);
    codec.required("vx", disc.vx);
    codec.required("vy", disc.vy);
    codec.required("radius", disc.radius);
    codec.sparse("move_x", disc.move_x);
    codec.sparse("move_y", disc.move_y);
    codec.sparse("kicking", disc.kicking);
}

void describe(auto& codec, protocol::Either<ZoneState> auto& zone) {
    describe_rectangle(codec, zone);
    codec.required("color", zone.color, protocol::Colour{});
    codec.sparse("round", zone.round);
    codec.sparse("label", zone.label);
}

void describe(auto& codec, protocol::Either<Event> auto& event) {
    codec.required("kind", event.kind, protocol::Names{event_kind_names, true});
    codec.optional("x", event.x);
    codec.optional("y", event.y);
    codec.sparse("seat", event.seat, protocol::seat_range);
    codec.sparse("team", event.team, protocol::seat_range);
    codec.sparse("id", event.id);
    codec.sparse("speed", event.speed);
    codec.sparse("color", event.color, protocol::Colour{});
    codec.sparse("assist", event.assist, protocol::seat_range);
    codec.sparse("own_goal", event.own_goal);
}

void describe(auto& codec, protocol::Either<Snapshot> auto& snapshot) {
    codec.required("tick", snapshot.tick, protocol::tick_range);
    codec.required("phase", snapshot.phase, protocol::Names{protocol::phase_names});
    codec.required("balls", snapshot.balls);
    codec.required("paddles", snapshot.paddles);
    codec.required("bricks", snapshot.bricks);
    codec.required("scores", snapshot.scores);
    codec.optional("lives", snapshot.lives);
    codec.sparse("countdown", snapshot.countdown);
    codec.sparse("outcome", snapshot.outcome, protocol::Names{protocol::outcome_names});
    codec.sparse("winner", snapshot.winner, protocol::seat_range);
    codec.sparse("drops", snapshot.drops);
    codec.sparse("shots", snapshot.shots);
    codec.sparse("effects", snapshot.effects);
    codec.sparse("discs", snapshot.discs);
    codec.sparse("zones", snapshot.zones);
    codec.sparse("team_scores", snapshot.team_scores);
    codec.sparse("seconds_left", snapshot.seconds_left);
    codec.sparse("winning_team", snapshot.winning_team, protocol::seat_range);
    codec.sparse("kickoff", snapshot.kickoff, protocol::seat_range);
    codec.sparse("events", snapshot.events);
}

}  // namespace carom::game
