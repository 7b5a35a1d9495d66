#pragma once

#include <optional>
#include <string>

#include "server/rooms/input_queue.hpp"
#include "server/rooms/room_limits.hpp"
#include "server/rooms/room_records.hpp"
#include "shared/game/bot.hpp"

namespace carom::server {

// A taken seat. It outlives its player's connection.
struct Seat {
    MemberId member = 0;
    InputQueue inputs;
    std::optional<game::Bot> bot;
    std::optional<Tick> hold_left;  // While the player is dropped.
    Tick idle_for = 0;
    bool warned_of_idling = false;
    bool ready = false;
    bool game_waits = false;  // Whether a `versus` game is paused for the present drop.
    bool votes_to_skip = false;
    int pauses_left = pauses_per_game;
    int drop_pauses_left = drop_pauses_per_game;

    MatchPlayer player;
    game::BotLevel bot_level = game::BotLevel::medium;
    std::string token;  // After a restart only its hash is known, until the player comes back.
    std::string token_hash;

    void show_life() {
        idle_for = 0;
        warned_of_idling = false;
    }

    [[nodiscard]] bool is_person() const { return !player.bot; }
    [[nodiscard]] bool is_dropped() const { return hold_left.has_value(); }
    [[nodiscard]] bool has_expired() const { return hold_left == 0; }
    [[nodiscard]] bool is_present_person() const { return is_person() && !is_dropped(); }
};

}  // namespace carom::server
