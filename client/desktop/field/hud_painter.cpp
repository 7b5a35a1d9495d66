#include "client/desktop/field/hud_painter.hpp"

#include "client/desktop/gui/widgets.hpp"

namespace carom::desktop {
namespace {

using CaptionTone = view::Caption::Tone;

void paint_score(const view::ScoreEntry& entry, Box box, bool mirrored) {
    const Rgba color = faded(Rgba{entry.color}, entry.present ? 1 : 0.35);
    const std::string score = std::to_string(entry.score);
    const auto cut_inner = mirrored ? cut_left : cut_right;
    fill(box, palette::panel);
    const Box plate = cut_inner(box, std::max(52.0F, 20 + 14 * static_cast<float>(score.size())), 0);
    fill(plate, color);
    draw_text(centre_of(plate), score, {Font::heading, ink_on(color)});
    draw_text(grown(box, -px(12)), mirrored ? Align::left : Align::right, entry.name,
              {.color = entry.present ? palette::text : palette::muted});
}

void paint_bonuses(const view::Hud& hud, Box field) {
    cut_bottom(field, 60);
    cut_left(field, 12);
    for (const auto& [words, harmful] : hud.bonuses) {
        const Box line = cut_bottom(field, 24);
        const Box pill{line.left, line.top, text_size(words, caption_style).x + px(18), px(21)};
        fill(pill, {harmful ? 0x9c2626U : 0x1d6b3dU, 0.85F}, harmful ? 0 : 11);
        draw_text(centre_of(pill), words, {Font::small, palette::white});
    }
}

void paint_news(const view::Caption& news, Box field, Rgba ink, Rgba paper) {
    const std::string title = without_isolates(news.title), detail = without_isolates(news.detail);
    const float width = std::max(text_size(title, heading_style).x, text_size(detail).x) + px(40);
    Box pill = box_around({centre_of(field).x, field.top + px(50)}, {width, px(detail.empty() ? 44 : 66)});
    fill(pill, paper, 14);
    draw_text(centre_of(cut_top(pill, 44)), title, {Font::heading, ink});
    draw_text(centre_of(pill) - px(0, 6), detail, {.color = faded(ink, 0.8)});
}

}  // namespace

void paint_scoreboard(const view::Hud& hud, Box strip) {
    const TextStyle clock_style{Font::heading};
    const float clock_width = hud.clock.empty() ? 0 : std::max(px(90), text_size(hud.clock, clock_style).x + px(24));
    const auto count = static_cast<float>(hud.scores.size());
    const float pitch = std::min(px(260), (strip.width - clock_width) / std::max(count, 1.0F));
    Box place{centre_of(strip).x - (pitch * count + clock_width) / 2 + px(4), strip.top, pitch - px(8), px(42)};
    for (std::size_t index = 0; index <= hud.scores.size(); ++index) {
        if (index == (hud.scores.size() + 1) / 2) {
            draw_text(Point{place.left - px(4) + clock_width / 2, centre_of(place).y}, hud.clock, clock_style);
            place.left += clock_width;
        }
        if (index < hud.scores.size()) paint_score(hud.scores[index], place, hud.scores.size() == 2 && index == 1);
        place.left += pitch;
    }
}

void paint_hud(const view::Hud& hud, Box field) {
    const Rgba ink{hud.ink};
    const Rgba paper = mixed({hud.paper, 0.85F}, ink, 0.1F);
    const Box line{field.left + px(12), field.top, field.width - px(24), px(28)};
    draw_text(line, Align::left, hud.score, {Font::heading, ink});
    draw_text(line, Align::centre, hud.level, {Font::heading, ink});
    draw_text(line, Align::right, hud.lives, {Font::heading, ink});
    paint_bonuses(hud, field);

    if (!hud.caption || is_card(*hud.caption)) return;
    if (hud.caption->tone == CaptionTone::news) return paint_news(*hud.caption, field, ink, paper);
    // Out of the way of a ball that is about to leave the centre spot.
    const Point centre = centre_of(field) - Point{0, hud.score.empty() ? field.height / 4 : 0};
    fill_disc(centre, px(84), paper);
    draw_text(centre, hud.caption->title, {Font::huge, ink});
}

bool is_card(const view::Caption& caption) {
    return caption.tone == CaptionTone::plain || caption.tone == CaptionTone::lost;
}

std::string without_isolates(std::string words) {
    for (const std::string_view mark : {view::isolate_start, view::isolate_end}) {
        for (auto at = words.find(mark); at != std::string::npos; at = words.find(mark, at))
            words.erase(at, mark.size());
    }
    return words;
}

}  // namespace carom::desktop
