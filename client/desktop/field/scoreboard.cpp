#include "client/desktop/field/scoreboard.hpp"

#include <fmt/format.h>

#include <numeric>

#include "client/desktop/gui/widgets.hpp"

namespace carom::desktop {
namespace {

void draw_seat(const Scene& scene, int seat, Box box, bool mirrored) {
    const protocol::RosterPlayer* player = scene.player(seat);
    const std::vector<int>& scores = scene.state().scores;
    const Rgba color = faded(seat_color(scene.arena, seat), player != nullptr ? 1 : 0.35F);
    const std::string score = std::to_string(seat < std::ssize(scores) ? scores[static_cast<std::size_t>(seat)] : 0);
    const auto cut_inner = mirrored ? cut_left : cut_right;

    fill(box, palette::panel);
    const Box plate = cut_inner(box, std::max(52.0F, 20 + 14 * static_cast<float>(score.size())));
    fill(plate, color);
    draw_text(centre_of(plate), score, {Font::heading, palette::ink_on(color)});
    const TextStyle style{.color = player != nullptr && player->connected ? palette::text : palette::muted};
    draw_text(grown(box, -px(12)), mirrored ? Align::left : Align::right,
              player != nullptr ? player->name : "Free seat", style);
}

void draw_effects(const Scene& scene, Box line) {
    for (const game::EffectState& effect : scene.state().effects) {
        const arena::Bonus* bonus = bonus_of(scene.arena, effect.bonus);
        const bool anothers = effect.seat && scene.own_seat && effect.seat != scene.own_seat;
        if (bonus == nullptr || anothers) continue;
        if (line.width < px(90)) return;
        const Rgba color = mixed({bonus->color}, palette::ink_on({scene.arena.look.background}), 0.4F);
        tag(line, fmt::format("{} {}", bonus->label, effect.seconds_left), color);
    }
}

}  // namespace

void draw_scoreboard(const Scene& scene, Box strip) {
    const bool opposing = has_opposing_sides(scene.arena);
    std::vector<int> seats;
    for (int seat = 0; seat < std::ssize(scene.arena.paddles); ++seat) {
        if (opposing || scene.player(seat) != nullptr) seats.push_back(seat);
    }
    if (seats.empty()) return;

    const auto count = static_cast<float>(seats.size());
    const float pitch = std::min(px(260), strip.width / count);
    Box place{centre_of(strip).x - pitch * count / 2 + px(4), strip.top, pitch - px(8), px(42)};
    for (const int seat : seats) {
        draw_seat(scene, seat, place, opposing && seats.size() == 2 && seat == 1);
        place.left += pitch;
    }
}

void draw_tallies(const Scene& scene, Box field) {
    if (scene.arena.paddles.empty() || has_opposing_sides(scene.arena)) return;
    const game::Snapshot& state = scene.state();
    const TextStyle style{Font::heading, {scene.arena.look.text}};

    Box line = cut_top(field, 28);
    cut_left(line, 12);
    cut_right(line, 12);
    const auto total = std::accumulate(state.scores.begin(), state.scores.end(), std::int64_t{});
    draw_text(line, Align::left, fmt::format("Score: {}", total), style);
    if (state.lives) draw_text(line, Align::right, fmt::format("Lives: {}", *state.lives), style);

    cut_left(line, 160);
    cut_right(line, 110);
    draw_effects(scene, line);
}

}  // namespace carom::desktop
