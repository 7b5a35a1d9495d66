#include "client/desktop/room/chat_panel.hpp"

#include "client/desktop/room/people_panel.hpp"

namespace carom::desktop {
namespace {

constexpr std::size_t max_lines = 100;
constexpr std::size_t max_typed_bytes = 500;
constexpr std::size_t max_line_bytes = 2000;

}  // namespace

void ChatPanel::add(const protocol::ChatLine& line) {
    if (lines_.size() == max_lines) lines_.pop_front();
    lines_.push_back({line.id, line.name.substr(0, max_line_bytes), line.text.substr(0, max_line_bytes)});
}

void ChatPanel::draw(const RoomContext& room, Box space) {
    const Panel panel{"chat", space, {.padding = 12}};
    text("Chat", caption_style);
    Box body = rest_of_panel();
    const Box entry = cut_bottom(body, button_height, 8);
    draw_lines(room, body);

    const bool focus = std::exchange(wants_focus_, false);
    const std::string& blocked = room.controls.chat_blocked;
    if (!blocked.empty()) return draw_text(entry, Align::centre, blocked, caption_style);
    move_to(entry);
    if (text_box({.hint = "Say something", .max_bytes = max_typed_bytes, .take_focus = focus}, typed_) &&
        !typed_.empty()) {
        room.session.send(protocol::Chat{std::exchange(typed_, {})});
    }
}

void ChatPanel::draw_lines(const RoomContext& room, Box space) {
    const Panel panel{"lines", space, bare_panel};
    const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{});
    for (Line& line : lines_) {
        // Wrapping is the costly part, and a line out of sight needs only its height.
        if (line.height_px > 0 && !ImGui::IsRectVisible({1, line.height_px})) {
            ImGui::Dummy({1, line.height_px});
            continue;
        }
        const float top = ImGui::GetCursorPosY();
        if (!line.name.empty()) {
            text(line.name, {Font::small, palette::accent});
            if (room.controls.host && line.speaker != room.session.welcome()->id && ImGui::IsItemClicked()) {
                clicked_speaker_ = line.speaker;
                ImGui::OpenPopup(person_popup);
            }
        }
        text(line.words, line.name.empty() ? caption_style : TextStyle{});
        ImGui::Dummy({1, px(6)});
        line.height_px = ImGui::GetCursorPosY() - top;
    }
    ImGui::PopStyleVar();
    if (at_end) ImGui::SetScrollHereY(1);
    draw_person_popup(room, {{"Mute", protocol::Mute{clicked_speaker_}}, {"Kick", protocol::Kick{clicked_speaker_}}});
}

}  // namespace carom::desktop
