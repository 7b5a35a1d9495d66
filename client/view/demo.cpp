#include "client/view/demo.hpp"

#include <algorithm>
#include <utility>

namespace carom::view {
namespace {

constexpr std::uint64_t demo_seed = 1;
constexpr int max_bots = 6;
constexpr double max_catch_up_s = 0.1;
// A heavier arena is shown standing still, so that it cannot slow the menu.
constexpr std::size_t max_moving_balls = 1000;

}  // namespace

Demo::Demo(arena::Arena arena) : game_{arena::playlist_of(std::move(arena)), demo_seed} { begin(); }

const DrawList& Demo::frame(double elapsed_s, Vec2 space_px) {
    if (state_.balls.size() <= max_moving_balls) owed_s_ = std::min(owed_s_ + elapsed_s, max_catch_up_s);
    while (owed_s_ >= tick_s) {
        step();
        owed_s_ -= tick_s;
    }
    game_.take_snapshot(state_);

    const protocol::Roster nobody;
    const Display display{.space_px = space_px, .whole_field = true};
    const Situation situation{game_.arena(), game_.kind(), state_, nobody, std::nullopt, false};
    return presenter_.present(situation, display, Ticks{game_.tick()}).field;
}

void Demo::begin() {
    bots_.clear();
    const int players = std::min(game_.kind().contest ? max_bots : 1, game_.seat_count());
    for (int seat = 0; seat < players; ++seat) {
        game_.occupy(seat);
        bots_.emplace_back(game::BotLevel::hard, seat, demo_seed + bots_.size());
    }
    if (players > 0) game_.start_now();
    game_.take_snapshot(state_);
}

void Demo::step() {
    if (game_.phase() == game::Phase::finished || game_.wants_restart()) {
        game_ = game::Game{game_.playlist(), demo_seed};
        begin();
    }
    for (int seat = 0; game::Bot & bot : bots_) game_.steer(seat++, bot.command(game_));
    game_.step();
}

}  // namespace carom::view
