#include "client/desktop/field/game_view.hpp"

#include "client/desktop/field/hud_painter.hpp"
#include "client/desktop/field/painter.hpp"
#include "client/desktop/gui/drawing.hpp"
#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {

Viewport GameView::draw(const view::Situation& situation, Box space, view::Display display, client::Seconds now,
                        std::optional<Box> strip) {
    constexpr float border_width = 3;
    if (!strip) strip = cut_top(space, situation.arena.seats > 0 ? scoreboard_height : 0);
    display.space_px = physics::Vec2{space.width, space.height} / Gui::current().pixels_per_unit();
    const view::Presentation& shown = presenter_.present(situation, display, now);

    const Viewport viewport{shown.field.visible(), space};
    paint_scoreboard(shown.hud, *strip);
    Gui::current()
        .add_shapes(whole_window())
        .frame(grown(viewport.field(), px(border_width)), px(border_width) + 1, {shown.hud.border});
    paint(shown.field, viewport);
    paint_hud(shown.hud, viewport.field());
    return viewport;
}

void GameView::play_sounds(Speaker& speaker, int volume) const {
    for (const Cue cue : presenter_.shown().cues) speaker.play(cue, volume);
}

}  // namespace carom::desktop
