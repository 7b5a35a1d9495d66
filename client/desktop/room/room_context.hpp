#pragma once

#include "client/core/room_session.hpp"
#include "client/desktop/app.hpp"
#include "client/desktop/field/stage.hpp"

namespace carom::desktop {

// What the parts of the room screen draw from and act on, for one frame.
struct RoomContext {
    App& app;
    client::RoomSession& session;
    const Scene& scene;

    [[nodiscard]] const protocol::Roster& roster() const { return scene.roster; }
    [[nodiscard]] game::Phase phase() const { return scene.state().phase; }
    [[nodiscard]] std::int64_t own_id() const { return session.welcome()->id; }
    [[nodiscard]] const protocol::RosterPlayer* own_player() const { return scene.player(scene.own_seat.value_or(-1)); }
    [[nodiscard]] bool is_host() const { return roster().host == own_id(); }
    [[nodiscard]] bool has_free_seat() const { return roster().players.size() < scene.arena.paddles.size(); }
    [[nodiscard]] bool between_games() const {
        return phase() == game::Phase::waiting || phase() == game::Phase::finished;
    }
    // Null where visitors cannot add balls just now.
    [[nodiscard]] const arena::Visitors* visitors() const {
        return scene.arena.visitors && roster().settings.spawn ? &*scene.arena.visitors : nullptr;
    }
};

}  // namespace carom::desktop
