#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/error.hpp"
#include "shared/game/bot_level.hpp"
#include "shared/game/command.hpp"
#include "shared/game/rules.hpp"
#include "shared/ticks.hpp"

namespace carom::protocol {

constexpr std::string_view json_subprotocol = "carom.v1.json";
constexpr std::string_view binary_subprotocol = "carom.v1.bin";

constexpr int default_max_json_depth = 32;

// A display is a spectator that is no person, such as a screen on a wall.
enum class Role : std::uint8_t { player, spectator, display };

// An arena by name, or a whole one as the sender wrote it, so that its faults read as they would in a file.
struct ArenaChoice {
    std::string name;
    std::string whole_json;  // Empty when the arena is named.
};

// The codec checks types and ranges. What makes a good name or line of chat is the room's to judge.
struct Join {
    std::string name;
    Role role = Role::player;
    std::optional<std::string> password, host_key, token, key;
    bool guest = false;  // The name is made up, so the key should not claim it.
    std::optional<int> team;
};

struct Ready {};

struct Pause {
    bool paused = true;
};

struct Restart {};

struct Input {
    game::Command command;
    Tick tick = 0;  // 0 means the next.
};

struct Spawn {
    std::optional<game::Fling> fling;  // Without one, the arena's spawner decides.
};

struct Chat {
    std::string text;
};

struct Ping {
    std::int64_t id = 0;
    std::optional<Tick> seen;  // Of the newest snapshot taken. The server then keeps only a few more on the way.
};

// How often a spectator pings. In a crowd it is less often, since the server answers them all.
[[nodiscard]] constexpr Ticks spectator_ping_period(int spectators) {
    constexpr int spectators_per_tick = 16;
    return Ticks{std::clamp(spectators / spectators_per_tick, ticks_per_s / 2, 2 * ticks_per_s)};
}

struct Queue {
    bool queued = true;
};

struct Stand {};

struct Skip {};

struct SetArena {
    ArenaChoice arena;
};

struct Kick {
    std::int64_t id = 0;
};

struct Mute {
    std::int64_t id = 0;
    bool muted = true;
};

struct Pardon {
    std::int64_t id = 0;  // A sanction's.
};

struct ChangeSettings {
    std::optional<bool> chat, spawn, winner_stays, locked;
    std::optional<std::string> name;
    std::optional<std::string> password;  // Empty to remove it.
};

struct AddBot {
    game::BotLevel level = game::BotLevel::medium;
};

struct ChangeTeam {
    int team = 0;
    std::optional<std::int64_t> id;  // Another player, whom the host moves.
};

struct ArrangeTeams {
    enum class How : std::uint8_t { balance, shuffle };

    How how = How::balance;
};

struct ChangeRules {
    game::Rules rules;
};

using ClientMessage = std::variant<Join, Ready, Pause, Restart, Input, Spawn, Chat, Ping, Queue, Stand, Skip, SetArena,
                                   Kick, Mute, ChangeSettings, AddBot, Pardon, ChangeTeam, ArrangeTeams, ChangeRules>;

[[nodiscard]] Result<ClientMessage> read_client_message(std::string_view json, int max_depth = default_max_json_depth);
[[nodiscard]] std::string write_client_message(const ClientMessage& message);

// The message holds the low 32 bits of its tick; the result has the tick nearest to `now` that ends in them.
[[nodiscard]] Result<Input> read_binary_input(std::string_view bytes, Tick now);
[[nodiscard]] std::string write_binary_input(const Input& input);

}  // namespace carom::protocol
