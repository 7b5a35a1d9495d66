#pragma once

#include "client/view/presenter.hpp"
#include "shared/game/offline_game.hpp"

namespace carom::view {

// An arena that plays by itself in a menu, with bots in its seats.
class Demo {
public:
    explicit Demo(arena::Arena arena);

    // Plays on for so long. The picture is valid until the next call.
    [[nodiscard]] const DrawList& frame(double elapsed_s, Vec2 space_px);

private:
    game::OfflineGame play_;
    game::Snapshot state_;
    Presenter presenter_;
    double owed_s_ = 0;
};

}  // namespace carom::view
