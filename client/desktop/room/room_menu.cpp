#include "client/desktop/room/room_menu.hpp"

namespace carom::desktop {

void RoomMenu::open(const RoomContext& room) {
    page_ = Page::main;
    if (!room.controls.alone || !room.controls.in_play || room.situation.state.phase == game::Phase::paused) return;
    room.session.send(protocol::Pause{true});
    paused_game_ = true;
}

void RoomMenu::close(const RoomContext& room) {
    page_ = Page::closed;
    if (std::exchange(paused_game_, false) && room.controls.in_play) room.session.send(protocol::Pause{false});
}

bool RoomMenu::ask_to_leave(const RoomContext& room) {
    if (room.controls.leave_warning.empty()) return true;
    if (!is_open()) open(room);
    page_ = Page::leaving;
    return false;
}

RoomMenu::Choice RoomMenu::frame(const RoomContext& room) {
    if (!is_open()) {
        if (room.app.controls.went_back()) open(room);
    } else if (settings_.is_open()) {
        settings_.frame();
    } else if (results_) {
        if (!results_->frame(room)) results_.reset();
    } else if (host_.has_dialog()) {
        if (host_.draw_dialog(room)) close(room);
    } else {
        return page_ == Page::main ? draw_main(room) : draw_leaving(room);
    }
    return Choice::none;
}

RoomMenu::Choice RoomMenu::draw_main(const RoomContext& room) {
    const Layer layer{Layer::overlay};
    const Card card{"menu", centre_of(whole_window()), 440};
    if (button("Back to the room", Tone::primary, stretch) || room.app.controls.went_back()) close(room);
    if (button("Settings", Tone::plain, share_of_line(2))) settings_.open();
    ImGui::SameLine();
    if (button("Results", Tone::plain, stretch)) results_.emplace(room, server_);
    Choice choice = Choice::none;
    if (button("Leave the room", Tone::danger, share_of_line(2)) && ask_to_leave(room)) choice = Choice::leave;
    ImGui::SameLine();
    ImGui::BeginDisabled(!room.controls.may_share_screen);
    if (button(room.second != nullptr ? "One player here" : "Two players here", Tone::plain, stretch)) {
        choice = Choice::share_screen;
        close(room);
    }
    ImGui::EndDisabled();
    if (room.controls.host && host_.draw(room, *room.controls.host)) close(room);
    return choice;
}

RoomMenu::Choice RoomMenu::draw_leaving(const RoomContext& room) {
    const Layer layer{Layer::overlay};
    const Card card{"leaving", centre_of(whole_window()), 440};
    centred_text("Leave?", heading_style);
    centred_text(room.controls.leave_warning, muted_style);
    gap(8);
    if (button("Cancel", Tone::primary, share_of_line(2)) || room.app.controls.went_back()) close(room);
    ImGui::SameLine();
    return button("Leave anyway", Tone::danger, stretch) ? Choice::leave : Choice::none;
}

}  // namespace carom::desktop
