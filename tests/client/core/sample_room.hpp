#pragma once

#include <string>

#include "client/core/room_session.hpp"
#include "protocol/stream.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"

namespace carom::client {

inline const arena::Arena& duel() { return *game::find_built_in("duel")->levels.front(); }

// A duel in play, with both paddles in the middle and a ball that crosses the centre at tick 0.
inline game::Snapshot duel_at(Tick tick, double vx = 60) {
    game::Snapshot snapshot;
    snapshot.tick = tick;
    snapshot.phase = game::Phase::playing;
    snapshot.balls = {{.id = 0, .x = 400 + vx * static_cast<double>(tick) * tick_s, .y = 225, .vx = vx, .radius = 8}};
    snapshot.paddles = {{0, 24, 185, 12, 80}, {1, 764, 185, 12, 80}};
    snapshot.scores = {0, 0};
    return snapshot;
}

// Plays the server's part towards one session, with no delay.
struct SampleRoom {
    explicit SampleRoom(std::optional<int> seat, const arena::Arena& arena = duel(), SessionOptions options = {})
        : session{{.name = "Ada"}, options} {
        session.opened(Seconds{});
        welcome(seat, 0, arena);
    }

    void say(const protocol::ServerMessage& message, Seconds at = {}) {
        session.receive_text(protocol::write_server_message(message), at);
    }

    void welcome(std::optional<int> seat, Tick tick, const arena::Arena& arena = duel()) {
        const auto token = seat ? std::optional<std::string>{"secret"} : std::nullopt;
        say(protocol::Welcome{.seat = seat, .token = token, .tick = tick, .arena_json = arena::to_whole_text(arena)},
            Ticks{tick});
        encoder.restart({});
    }

    void show(const game::Snapshot& snapshot, std::optional<Seconds> late_arrival = std::nullopt) {
        std::string bytes;
        encoder.encode(snapshot, bytes);
        session.receive_binary(bytes, late_arrival.value_or(Ticks{snapshot.tick}));
    }

    RoomSession session;
    protocol::StreamEncoder encoder;
};

}  // namespace carom::client
