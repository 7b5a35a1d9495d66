#include "client/view/demo.hpp"

#include <algorithm>
#include <utility>

#include "shared/game/arenas.hpp"

namespace carom::view {
namespace {

constexpr std::uint64_t demo_seed = 1;
constexpr int max_bots = 6;
constexpr double max_catch_up_s = 0.1;
// A heavier arena is shown standing still, so that it cannot slow the menu.
constexpr std::size_t max_moving_balls = 1000;

game::OfflineGame played_by_bots(const std::shared_ptr<const arena::Playlist>& playlist) {
    return {playlist, demo_seed, true, game::kind_of(*playlist->levels.front()).contest ? max_bots : 1};
}

}  // namespace

Demo::Demo(arena::Arena arena)
    : play_{played_by_bots(arena::playlist_of(std::move(arena)))}, state_{play_.take_snapshot()} {}

const DrawList& Demo::frame(double elapsed_s, Vec2 space_px) {
    game::Game& game = play_.game();
    if (state_.balls.size() <= max_moving_balls) owed_s_ = std::min(owed_s_ + elapsed_s, max_catch_up_s);
    while (owed_s_ >= tick_s) {
        if (play_.finished() || game.wants_restart()) play_ = played_by_bots(game.playlist());
        play_.let_bots_steer();
        game.step();
        owed_s_ -= tick_s;
    }
    game.take_snapshot(state_);

    const protocol::Roster nobody;
    const Display display{.space_px = space_px, .whole_field = true};
    const Situation situation{game.arena(), game.kind(), state_, nobody, std::nullopt, false};
    return presenter_.present(situation, display, Ticks{game.tick()}).field;
}

}  // namespace carom::view
