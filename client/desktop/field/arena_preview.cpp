#include "client/desktop/field/arena_preview.hpp"

#include "client/desktop/field/field_painter.hpp"
#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {
namespace {

constexpr std::uint64_t seed = 1;
constexpr double max_catch_up_s = 0.1;
// A heavier arena is shown standing still, so that it cannot slow the menu.
constexpr std::size_t max_moving_balls = 1000;

}  // namespace

ArenaPreview::ArenaPreview(arena::Arena arena) : game_{arena::playlist_of(std::move(arena)), seed} { begin(); }

void ArenaPreview::draw(Box space, float elapsed_s) {
    if (state_.balls.size() <= max_moving_balls) owed_s_ = std::min(owed_s_ + elapsed_s, max_catch_up_s);
    while (owed_s_ >= tick_s) {
        step();
        owed_s_ -= tick_s;
    }
    game_.write_snapshot(state_);

    const Viewport viewport{arena(), space};
    Gui::current().add_shapes(grown(space, 2)).frame(grown(viewport.field(), 2), 3, palette::border);
    paint_field(Gui::current().add_shapes(viewport.field()), {arena(), state_, viewport});
}

void ArenaPreview::begin() {
    bots_.clear();
    const int players = has_opposing_sides(arena()) ? game_.seat_count() : std::min(1, game_.seat_count());
    for (int seat = 0; seat < players; ++seat) {
        game_.occupy(seat);
        bots_.emplace_back(game::BotLevel::hard, seat, seed + bots_.size());
    }
    if (players > 0) game_.start_now();
    game_.write_snapshot(state_);
}

void ArenaPreview::step() {
    if (game_.phase() == game::Phase::finished || game_.wants_restart()) {
        game_ = game::Game{game_.playlist(), seed};
        begin();
    }
    for (int seat = 0; game::Bot & bot : bots_) game_.steer(seat++, bot.command(game_));
    game_.step();
}

}  // namespace carom::desktop
