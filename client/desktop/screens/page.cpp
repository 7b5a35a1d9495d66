#include "client/desktop/screens/page.hpp"

#include <cmath>

#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {
namespace {

constexpr int backdrop_balls = 14;

// Goes from 0 to 1 and back as `phase` goes from 0 to 2.
float to_and_fro(double phase) { return static_cast<float>(std::abs(std::remainder(phase, 2))); }

}  // namespace

void draw_backdrop(const App& app) {
    const Box window = whole_window();
    const double time_s = app.settings.reduce_motion ? 0 : app.now.count();
    ShapeBatch& shapes = Gui::current().add_shapes(window);
    for (int ball = 0; ball < backdrop_balls; ++ball) {
        const float radius = px(static_cast<float>(10 + ball * 13 % 38));
        const Box room = grown(window, -radius);
        const float across = to_and_fro(ball * 0.618 + time_s * (0.008 + 0.003 * (ball % 5)));
        const float down = to_and_fro(ball * 1.37 + time_s * (0.012 + 0.005 * (ball % 3)));
        shapes.disc({room.left + room.width * across, room.top + room.height * down}, radius,
                    faded(palette::seat(ball), 0.11F));
    }
}

void draw_wordmark(Box line, Align align) {
    const float huge_px = text_size("", {Font::huge}).y;
    const TextStyle style = line.height > huge_px / 2 ? TextStyle{Font::huge, palette::text, line.height / huge_px}
                                                      : TextStyle{Font::title};
    const float height = text_size("", style).y;
    const float ball_width = 0.6F * height;
    const float width = text_size("car", style).x + ball_width + text_size("m", style).x;
    line.left += (line.width - width) * static_cast<float>(align) / 2;
    draw_text(line, Align::left, "car", style);
    line.left += text_size("car", style).x;
    fill_disc({line.left + ball_width / 2, centre_of(line).y + 0.05F * height}, 0.26F * height, palette::accent);
    line.left += ball_width;
    draw_text(line, Align::left, "m", style);
}

Box page_box() {
    const Box window = whole_window();
    return box_around(centre_of(window), {std::min(window.width - px(80), px(1400)), window.height - px(48)});
}

Point begin_card_page(const App& app) {
    draw_backdrop(app);
    Box page = box_around(centre_of(whole_window()), px(1280, 640));
    draw_wordmark(cut_top(page, 110), Align::centre);
    draw_text(cut_top(page, 20), Align::centre, "Ball-and-paddle games, together", muted_style);
    return centre_of(page) - px(0, 14);
}

Verdict verdict_buttons(const App& app, std::string_view cancel, std::string_view choose) {
    gap(8);
    const bool cancelled = !cancel.empty() && (button(cancel, Tone::plain, share_of_line(choose.empty() ? 1 : 2)) ||
                                               app.controls.went_back());
    if (!cancel.empty() && !choose.empty()) ImGui::SameLine();
    if (!choose.empty() && button(choose, Tone::primary, stretch)) return Verdict::chosen;
    return cancelled ? Verdict::cancelled : Verdict::undecided;
}

void draw_placeholder(std::string_view words, TextStyle style) {
    ImGui::SetCursorPosY(ImGui::GetWindowHeight() / 2 - px(20));
    centred_text(words, style);
}

}  // namespace carom::desktop
