#pragma once

#include "client/desktop/devices/speaker.hpp"
#include "client/desktop/field/viewport.hpp"
#include "client/view/presenter.hpp"

namespace carom::desktop {

// Shows and plays what client/view presents: the field, its scoreboard and its sounds. Rooms and replays share it.
class GameView {
public:
    // The display's space is worked out here, from `space`. The scoreboard takes its top, unless it has a `strip`.
    Viewport draw(const view::Situation& situation, Box space, view::Display display, client::Seconds now,
                  std::optional<Box> strip = {});

    // Of the last frame drawn.
    void play_sounds(Speaker& speaker, int volume) const;
    [[nodiscard]] const view::Hud& hud() const { return presenter_.shown().hud; }

private:
    view::Presenter presenter_;
};

}  // namespace carom::desktop
