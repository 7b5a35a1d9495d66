#include "client/desktop/room/game_prompts.hpp"

#include <fmt/format.h>

#include "client/desktop/field/hud_painter.hpp"
#include "client/desktop/gui/gui.hpp"
#include "client/desktop/gui/widgets.hpp"

namespace carom::desktop {
namespace {

using client::LinkState;

void draw_buttons(const RoomContext& room) {
    const std::vector<view::Offer>& prompts = room.controls.prompts;
    if (prompts.empty()) return;
    gap(6);
    const float width = share_of_line(static_cast<int>(prompts.size()));
    for (const view::Offer& offer : prompts) {
        if (&offer != &prompts.front()) ImGui::SameLine();
        room.offer_button(offer, width);
    }
}

std::string_view key_for(const App& app, Action action) {
    for (const Key key : app.settings.keys.keys(action)) {
        if (key != Key::Unknown) return app.keyboard.label(key);
    }
    return "(no key)";
}

// Draws a key cap and what it does at the left of `line`, and takes their room from it.
void hint(Box& line, std::string_view key, std::string_view meaning) {
    const TextStyle style{Font::small};
    const Point size{text_size(key, style).x + px(14), px(22)};
    const float width = size.x + px(8) + text_size(meaning, caption_style).x + px(20);
    if (width > line.width) return;
    const Box cap{{line.left, centre_of(line).y - size.y / 2}, size};
    fill(cap, palette::raised, 5);
    draw_text(centre_of(cap), key, style);
    draw_text({line.left + size.x + px(8), line.top, width, line.height}, Align::left, meaning, caption_style);
    line.left += width;
    line.width -= width;
}

void hint_steering(const RoomContext& room, Box& line) {
    const view::SteeringAxes axes = room.controls.steering;
    std::string caps = "Mouse";
    const auto add = [&](Action back, Action forth) {
        caps += fmt::format("  ·  {}  ·  {}", key_for(room.app, back), key_for(room.app, forth));
    };
    if (axes != view::SteeringAxes::upright) add(Action::left, Action::right);
    if (axes != view::SteeringAxes::across) add(Action::up, Action::down);
    hint(line, caps, "Move");
}

}  // namespace

void draw_caption(const view::Hud& hud, Box field, const RoomContext* room) {
    const std::optional<view::Caption>& caption = hud.caption;
    if (!caption || !is_card(*caption)) return;

    const Rgba ink{hud.ink};
    const Rgba paper = mixed({hud.paper}, ink, 0.08F);
    // Narrow enough to leave the paddles at the sides, and the tag beside one's own, in view.
    const float width = std::clamp(0.62F * field.width / Gui::current().pixels_per_unit(), 320.0F, 460.0F);
    const Card card{"caption", centre_of(field), width, paper};
    const bool lost = caption->tone == view::Caption::Tone::lost;
    centred_text(without_isolates(caption->title), {Font::title, lost ? Rgba{0xf03030} : ink, 0.85F});
    if (!caption->detail.empty()) centred_text(without_isolates(caption->detail), {.color = faded(ink, 0.8F)});
    if (room != nullptr) draw_buttons(*room);
}

void draw_hints(const RoomContext& room, Box line) {
    const view::RoomControls& controls = room.controls;
    for (const view::Offer& offer : controls.actions) {
        const float width = text_size(offer.label).x / Gui::current().pixels_per_unit() + 32;
        move_to(cut_right(line, width, 10));
        room.offer_button(offer, width);
    }

    if (controls.steering != view::SteeringAxes::none) hint_steering(room, line);
    if (controls.may_kick) hint(line, fmt::format("Click  ·  {}", key_for(room.app, Action::ready)), "Kick");
    if (controls.ready_key) hint(line, key_for(room.app, Action::ready), controls.ready_key->label);
    if (controls.pause_key) hint(line, key_for(room.app, Action::pause), controls.pause_key->label);
    if (controls.may_fling) hint(line, "Drag", "Fling a ball");
    if (controls.chat_blocked.empty()) hint(line, key_for(room.app, Action::chat), "Chat");
    hint(line, "Esc", "Menu");
}

void draw_link_warning(LinkState link, Box field) {
    const std::string_view words = view::link_warning(link);
    if (words.empty()) return;
    const Point size = text_size(words) + px(32, 14);
    // Play goes on over a poor link, so that warning keeps clear of the goals' captions.
    const Point corner = far_corner(field) - size / 2.0F - px(8, 8);
    const Box pill = box_around(link == LinkState::poor ? corner : Point{centre_of(field).x, field.top + px(28)}, size);
    fill(pill, link == LinkState::poor ? palette::accent : palette::danger, 16);
    draw_text(centre_of(pill), words, {.color = palette::on_accent});
}

}  // namespace carom::desktop
