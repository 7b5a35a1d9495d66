#include "client/desktop/room/host_panel.hpp"

#include "client/desktop/lobby/rule_fields.hpp"

namespace carom::desktop {

bool HostPanel::draw(const RoomContext& room, const view::HostTools& tools) {
    gap(10);
    text("YOU ARE THE HOST", caption_style);
    ImGui::BeginDisabled(!tools.may_change_arena);
    if (button("Change arena", Tone::plain, share_of_line(2))) picker_.emplace(app_, server_);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Name and password", Tone::plain, stretch)) renaming_ = Renaming{room.controls.room_name};

    if (tools.may_change_rules && button("Rules", Tone::plain, stretch)) rule_changes_ = game::Rules{};

    bool acted = false;
    const float width = share_of_line(std::max(1, static_cast<int>(tools.offers.size())));
    for (const view::Offer& offer : tools.offers) {
        if (&offer != &tools.offers.front()) ImGui::SameLine();
        acted |= room.offer_button(offer, width);
    }
    if (tools.may_add_bot) {
        choice({"Easy", "Medium", "Hard"}, bot_level_, 252);
        ImGui::SameLine();
        if (button("Add bot", Tone::plain, stretch)) {
            room.session.send(protocol::AddBot{static_cast<game::BotLevel>(bot_level_)});
        }
    }
    for (const view::Switch& setting : tools.switches) {
        if (bool on = setting.on; toggle(setting.label, on)) room.session.send(setting.flip);
    }
    text("Click a name in the room or the chat to mute or kick.", caption_style);
    return acted;
}

bool HostPanel::draw_dialog(const RoomContext& room) {
    if (picker_) return draw_picker(room, *picker_);
    if (rule_changes_) return draw_rules(room, *rule_changes_);
    return renaming_ && draw_renaming(room, *renaming_);
}

bool HostPanel::draw_picker(const RoomContext& room, ArenaPicker& picker) {
    picker.poll();
    const Verdict verdict = picker.draw_dialog(true);
    if (verdict == Verdict::chosen) room.session.send(protocol::SetArena{{picker.chosen().name}});
    if (verdict != Verdict::undecided) picker_.reset();
    return verdict == Verdict::chosen;
}

bool HostPanel::draw_renaming(const RoomContext& room, Renaming& renaming) {
    const bool has_password = room.controls.host && room.controls.host->has_password;
    const Layer layer{Layer::overlay};
    const Card card{"renaming", centre_of(whole_window()), 440};
    text("ROOM NAME", caption_style);
    bool save = text_box({"Name"}, renaming.name);
    text("NEW PASSWORD", caption_style);
    ImGui::BeginDisabled(renaming.remove_password);
    save |= text_box({.hint = has_password ? "Unchanged" : "None", .secret = true}, renaming.password);
    ImGui::EndDisabled();
    if (has_password) toggle("Remove the password", renaming.remove_password);
    const Verdict verdict = verdict_buttons(app_, "Cancel", "Save");
    save |= verdict == Verdict::chosen;

    if (save) {
        protocol::ChangeSettings change{.name = renaming.name};
        if (!renaming.password.empty()) change.password = renaming.password;
        if (renaming.remove_password) change.password = "";
        room.session.send(change);
    }
    if (save || verdict == Verdict::cancelled) renaming_.reset();
    return save;
}

bool HostPanel::draw_rules(const RoomContext& room, game::Rules& changes) {
    const Layer layer{Layer::overlay};
    const Card card{"rules", centre_of(whole_window()), 440};
    draw_rule_fields(room.situation.roster.rules, changes);
    text("A game with changed rules is not ranked.", caption_style);
    const Verdict verdict = verdict_buttons(app_, "Cancel", "Save");
    const bool save = verdict == Verdict::chosen;
    if (save && changes != game::Rules{}) room.session.send(protocol::ChangeRules{changes});
    if (verdict != Verdict::undecided) rule_changes_.reset();
    return save;
}

}  // namespace carom::desktop
