#include "client/desktop/room/game_prompts.hpp"

#include <fmt/format.h>

#include "client/desktop/field/captions.hpp"
#include "client/desktop/gui/gui.hpp"
#include "client/desktop/gui/widgets.hpp"

namespace carom::desktop {
namespace {

using client::LinkState;
using game::Phase;

bool can_resume(const RoomContext& room) {
    const std::optional<protocol::PauseStatus>& pause = room.roster().pause;
    return room.scene.own_seat && room.phase() == Phase::paused && pause &&
           pause->reason == protocol::PauseReason::player;
}

std::string_view ready_label(const RoomContext& room) {
    if (room.phase() == Phase::waiting) return "Start";
    return has_opposing_sides(room.scene.arena) ? "Rematch" : "Restart";
}

void draw_buttons(const RoomContext& room) {
    const protocol::RosterPlayer* own = room.own_player();
    const bool can_ready = own != nullptr && !own->ready && room.between_games();
    const bool can_add_bot = room.is_host() && room.phase() == Phase::waiting && room.has_free_seat();
    if (can_ready || can_add_bot || can_resume(room)) gap(6);

    if (can_add_bot) {
        if (button("Add a bot", Tone::plain, can_ready ? share_of_line(2) : stretch)) {
            room.session.send(protocol::AddBot{});
        }
        if (can_ready) ImGui::SameLine();
    }
    if (can_ready && button(ready_label(room), Tone::primary, stretch)) press_ready(room);
    if (can_resume(room) && button("Resume", Tone::primary, stretch)) press_pause(room);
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

void hint_player_keys(const RoomContext& room, const arena::Paddle& paddle, Box& line) {
    const KeyBindings& keys = room.app.settings.keys;
    const bool across = arena::slides_horizontally(paddle.side);
    hint(line,
         fmt::format("Mouse  ·  {}  ·  {}", keys.hint(across ? Action::left : Action::up),
                     keys.hint(across ? Action::right : Action::down)),
         "move");
    if (room.between_games()) return hint(line, keys.hint(Action::ready), "ready");

    if (can_resume(room)) hint(line, keys.hint(Action::pause), "resume");
    if (room.phase() == Phase::paused) return;

    const protocol::RosterPlayer* own = room.own_player();
    const std::string pause =
        own != nullptr && own->pauses_left ? fmt::format("pause ({} left)", *own->pauses_left) : "pause";
    hint(line, keys.hint(Action::pause), pause);
}

}  // namespace

void draw_caption(const Scene& scene, Box field, const RoomContext* room) {
    const std::optional<Caption> caption = caption_of(scene);
    if (!caption) return;

    // In the arena's own colours, which are sure to be readable together.
    const Rgba ink{scene.arena.look.text};
    const Rgba paper = mixed({scene.arena.look.background}, ink, 0.08F);
    // Narrow enough to leave the paddles at the sides, and the tag beside one's own, in view.
    const float width = std::clamp(0.62F * field.width / Gui::current().pixels_per_unit(), 320.0F, 460.0F);
    const Card card{"caption", centre_of(field), width, paper};
    centred_text(caption->headline, {Font::title, caption->bad_news ? Rgba{0xf03030} : ink, 0.85F});
    if (!caption->detail.empty()) centred_text(caption->detail, {.color = faded(ink, 0.8F)});
    if (room != nullptr) draw_buttons(*room);
}

void draw_hints(const RoomContext& room, Box line) {
    const KeyBindings& keys = room.app.settings.keys;
    const arena::Visitors* visitors = room.visitors();
    if (visitors != nullptr && visitors->button && button_at(cut_right(line, 160), *visitors->button, Tone::primary)) {
        room.session.send(protocol::Spawn{});
    }
    const std::optional<protocol::LevelStatus>& level = room.roster().level;
    if (level && room.scene.own_seat && !room.between_games()) {
        const std::string label = fmt::format("Skip level ({} of {})", level->skip_votes, level->skip_needed);
        if (button_at(cut_right(line, 190), level->skip_needed > 1 ? label : "Skip level")) {
            room.session.send(protocol::Skip{});
        }
    }

    if (const arena::Paddle* paddle = paddle_of(room.scene.arena, room.scene.own_seat.value_or(-1))) {
        hint_player_keys(room, *paddle, line);
    }
    if (visitors != nullptr && visitors->fling) hint(line, "Drag", "fling a ball");
    if (visitors != nullptr && visitors->button && !room.scene.own_seat)
        hint(line, keys.hint(Action::ready), "add a ball");
    if (room.roster().settings.chat) hint(line, keys.hint(Action::chat), "chat");
    hint(line, "Esc", "menu");
}

void draw_link_warning(LinkState link, Box field) {
    if (link == LinkState::good || link == LinkState::connecting) return;
    std::string_view words = "Connection lost. Reconnecting...";
    if (link == LinkState::poor) words = "Slow connection";
    if (link == LinkState::stalled) words = "Waiting for the server...";

    const Box pill = box_around({centre_of(field).x, field.top + px(28)}, text_size(words) + px(32, 14));
    fill(pill, link == LinkState::poor ? palette::accent : palette::danger, 16);
    draw_text(centre_of(pill), words, {.color = palette::on_accent});
}

void press_ready(const RoomContext& room) {
    if (room.scene.own_seat && room.between_games()) {
        room.session.send(protocol::Ready{});
    } else if (can_resume(room)) {
        press_pause(room);
    } else if (room.visitors() != nullptr && room.visitors()->button) {
        room.session.send(protocol::Spawn{});
    }
}

void press_pause(const RoomContext& room) {
    if (room.scene.own_seat && !room.between_games()) room.session.send(protocol::Pause{room.phase() != Phase::paused});
}

}  // namespace carom::desktop
