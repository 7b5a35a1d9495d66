#include "client/desktop/screens/settings_dialog.hpp"

#include "client/desktop/gui/widgets.hpp"
#include "client/desktop/lobby/key_reminder.hpp"

namespace carom::desktop {
namespace {

constexpr std::array frame_limits{30, 60, 144, 240};

}  // namespace

void SettingsDialog::frame() {
    if (!open_) return;
    const bool was_listening = listening_.has_value();
    if (was_listening) take_key();

    const Layer layer{Layer::overlay};
    const Panel panel{"settings", box_around(centre_of(whole_window()), px(960, 600)), {.padding = 28}};
    text("Settings", heading_style);
    Box body = rest_of_panel();
    Box footer = cut_bottom(body, button_height);
    cut_top(body, 6);
    {
        const Panel general{"general", cut_left(body, 340, 44), bare_panel};
        draw_general();
    }
    {
        // The key that is being bound must not also press the button that it lands on.
        ImGui::BeginDisabled(was_listening);
        const Panel keys{"keys", body, bare_panel};
        draw_keys();
    }
    ImGui::EndDisabled();

    const bool done = button_at(cut_right(footer, 140), "Done", Tone::primary);
    if (done || (app_.controls.went_back() && !was_listening)) {
        open_ = false;
        listening_.reset();
    }
    if (listening_) draw_text(footer, Align::left, "Press a key, or Escape for none.", {.color = palette::accent});
}

void SettingsDialog::draw_general() {
    Settings& settings = app_.settings;
    text("NAME", caption_style);
    std::string name = app_.name;
    text_box({"Your name"}, name);
    if (name != app_.name) settings.name = app_.name = name;

    gap(6);
    text("VOLUME", caption_style);
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##volume", &settings.volume, 0, 100, "%d%%", ImGuiSliderFlags_NoInput);
    if (ImGui::IsItemDeactivatedAfterEdit()) app_.speaker.play(Cue::goal, settings.volume);

    gap(6);
    text("FRAMES A SECOND, AT MOST", caption_style);
    int limit = static_cast<int>(std::ranges::find(frame_limits, settings.frame_limit) - frame_limits.begin());
    if (choice({"30", "60", "144", "240"}, limit)) settings.frame_limit = frame_limits.at(limit);

    gap(10);
    toggle("Full screen", settings.full_screen);
    toggle("Reduce motion", settings.reduce_motion);
    const bool has_key = !server_.empty() && server_ != client::in_process_server;
    if (has_key && button("Move to another device", Tone::plain, stretch)) copy_key_link(app_, server_);
    if (app_.settings_damage) text(*app_.settings_damage, {Font::small, palette::danger});
}

void SettingsDialog::draw_keys() {
    text("KEYS", caption_style);
    for (const ActionName& name : action_names) {
        ImGui::Dummy(to_gui(px(150, button_height)));
        draw_text(last_item(), Align::left, name.label);
        for (std::size_t index = 0; index < KeyBindings::slots; ++index) {
            const Slot slot{name.action, index};
            const std::string_view key = app_.keyboard.label(app_.settings.keys.keys(name.action)[index]);
            ImGui::SameLine();
            ImGui::PushID(static_cast<int>(static_cast<std::size_t>(name.action) * KeyBindings::slots + index));
            if (button(key, slot == listening_ ? Tone::primary : Tone::plain, 112)) listening_ = slot;
            ImGui::PopID();
        }
    }
    if (button("Restore the default keys", Tone::quiet, stretch)) app_.settings.keys = {};
}

void SettingsDialog::take_key() {
    const std::optional<Key> key = app_.controls.went_back() ? Key::Unknown : app_.controls.key_pressed();
    if (!key) return;
    app_.settings.keys.bind(listening_->action, listening_->index, *key);
    listening_.reset();
}

}  // namespace carom::desktop
