#pragma once

#include <chrono>
#include <cstddef>

#include "shared/rate_limiter.hpp"
#include "shared/ticks.hpp"

// docs/rooms.md states each of these.
namespace carom::server {

constexpr Tick earliest_input = 60;

// How long a seat, a place in the queue or the hosting is kept for someone who has dropped.
constexpr Tick place_kept_for = tick_count(std::chrono::seconds{30});
constexpr Tick longest_pause = tick_count(std::chrono::seconds{30});
constexpr int pauses_per_game = 2;
// After this many, a game goes on while the player is away, so dropping on purpose cannot stall it.
constexpr int drop_pauses_per_game = 4;

struct IdleLimit {
    Tick warning = 0;
    Tick removal = 0;
};

constexpr IdleLimit idle_limit{tick_count(std::chrono::seconds{90}), tick_count(std::chrono::seconds{120})};
// Between games in a room from quick match, where a stranger is waiting for an answer.
constexpr IdleLimit quick_idle_limit{tick_count(std::chrono::seconds{5}), tick_count(std::chrono::seconds{15})};
// A silent player also loses their seat there once this many opponents have come and gone.
constexpr int most_opponents_lost = 2;

// How long a result stays up before seats change hands or bots play again.
constexpr Tick result_shown_for = tick_count(std::chrono::seconds{4});
constexpr Tick save_every = tick_count(std::chrono::seconds{1});

// A reader this far behind is sent no more chat, which would otherwise pile up for it.
constexpr Tick chat_stops_after = tick_count(std::chrono::seconds{1});

constexpr std::size_t longest_queue = 64;
constexpr std::size_t watchers_in_roster = 24;
constexpr std::size_t names_in_summary = 4;
constexpr std::size_t longest_standings = 64;
constexpr std::size_t standings_in_roster = 8;
constexpr std::size_t longest_lineup = 64;
constexpr std::size_t most_sanctions = 64;
constexpr std::size_t most_trusted_keys = 256;
constexpr std::size_t departures_remembered = 64;

constexpr Rate member_chat_rate{.per_s = 2, .burst = 10};
constexpr Rate room_chat_rate{.per_s = 20, .burst = 100};
// For requests that rebuild a game or send a `welcome`.
constexpr Rate member_request_rate{.per_s = 2, .burst = 20};

}  // namespace carom::server
