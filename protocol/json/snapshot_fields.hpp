#pragma once

#include "protocol/json/names.hpp"
#include "shared/game/snapshot.hpp"

// In the namespace of the types, where the codecs' calls look for them.
namespace carom::game {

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
}

}  // namespace carom::game
