#include "client/desktop/lobby/arena_dialog.hpp"

namespace carom::desktop {

Verdict arena_dialog(const App& app, ArenaPicker& picker, bool can_cancel) {
    const Layer layer{Layer::overlay};
    const Panel panel{"arena", box_around(centre_of(whole_window()), px(1000, 580)), {.padding = 28}};
    text("Choose an arena", heading_style);
    Box body = rest_of_panel();
    picker.draw_list(cut_left(body, 320));
    cut_left(body, 24);
    Box footer = cut_bottom(body, button_height);
    cut_bottom(body, 16);
    picker.draw_preview(body);

    const bool chosen = button_at(cut_right(footer, 140), "Choose", Tone::primary);
    cut_right(footer, 10);
    const bool cancelled = can_cancel && button_at(cut_right(footer, 120), "Cancel");
    draw_text(footer, Align::left, picker.chosen().name, heading_style);
    if (cancelled || app.controls.went_back()) return Verdict::cancelled;
    return chosen ? Verdict::chosen : Verdict::undecided;
}

}  // namespace carom::desktop
