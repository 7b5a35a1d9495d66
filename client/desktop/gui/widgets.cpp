#include "client/desktop/gui/widgets.hpp"

#include <imgui_internal.h>

#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {
namespace {

constexpr float card_padding = 28;

struct Colors {
    Rgba face, ink;
};

Colors colors_of(Tone tone) {
    if (tone == Tone::primary) return {palette::accent, palette::on_accent};
    if (tone == Tone::quiet) return {palette::clear, palette::muted};
    return {palette::raised, tone == Tone::danger ? palette::danger : palette::text};
}

Rgba dimmed_if_disabled(Rgba color) { return faded(color, ImGui::GetStyle().Alpha); }

float width_px(float width, float fitting_px) {
    if (width == stretch) return ImGui::GetContentRegionAvail().x;
    return width == fit ? fitting_px : px(width);
}

bool blank_button(std::string_view id, Point size, Rgba face) {
    const Rgba lit =
        face.opacity == 0 ? palette::raised : mixed(face, palette::white, view::is_light(face) ? 0.25F : 0.08F);
    ImGui::PushID(id.begin(), id.end());
    ImGui::PushStyleColor(ImGuiCol_Button, packed(face));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(lit));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(mixed(lit, palette::black, 0.15F)));
    const bool pressed = ImGui::Button("##button", to_gui(size));
    ImGui::PopStyleColor(3);
    ImGui::PopID();
    return pressed;
}

bool labelled_button(std::string_view label, Point size, Colors colors) {
    const bool pressed = blank_button(label, size, colors.face);
    draw_text(grown(last_item(), -px(6)), Align::centre, label, {.color = dimmed_if_disabled(colors.ink)});
    return pressed;
}

// A line that is too long shows the end at which it grows.
void draw_typed(std::string_view words, Box box) {
    cut_left(box, 10);
    cut_right(box, 10);
    while (!words.empty() && text_size(words).x > box.width) {
        const std::size_t step = std::max<std::size_t>(1, words.size() / 8);
        const auto* start =
            std::find_if(words.begin() + step, words.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
        words = {start, words.end()};
    }
    draw_text(box, Align::left, words);
}

void begin_panel(const char* id, Box box, PanelStyle style, ImGuiWindowFlags flags) {
    flags |= ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NavFlattened;
    flags |= ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_NoNav;
    move_to(box);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(style.color));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_gui(px(style.padding, style.padding)));
    ImGui::BeginChild(id, {std::max(box.width, 1.0F), std::max(box.height, 1.0F)}, {}, flags);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

}  // namespace

void move_to(Box box) { ImGui::SetCursorScreenPos({std::round(box.left), std::round(box.top)}); }

void gap(float units) { ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(units)); }

float share_of_line(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    const float each_px = std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
    return each_px / Gui::current().pixels_per_unit();
}

bool button(std::string_view label, Tone tone, float width) {
    return labelled_button(label, {width_px(width, text_size(label).x + px(32)), px(button_height)}, colors_of(tone));
}

bool button_at(Box box, std::string_view label, Tone tone) {
    const Box place = box_around(centre_of(box), {box.width, std::min(box.height, px(button_height))});
    move_to(place);
    return labelled_button(label, {place.width, place.height}, colors_of(tone));
}

bool big_button(std::string_view label, std::string_view caption, Tone tone) {
    const Colors colors = colors_of(tone);
    const bool pressed = blank_button(label, {ImGui::GetContentRegionAvail().x, px(big_button_height)}, colors.face);
    Box inside = grown(last_item(), -px(10));
    cut_left(inside, 8);
    draw_text(cut_top(inside, 26), Align::left, label, {Font::heading, dimmed_if_disabled(colors.ink)});
    draw_text(inside, Align::left, caption, {Font::small, dimmed_if_disabled(faded(colors.ink, 0.7F))});
    return pressed;
}

bool list_row(int index, float height, Rgba color) {
    return blank_button(std::to_string(index), {ImGui::GetContentRegionAvail().x, px(height)}, color);
}

bool tile_button(int index, Box box) {
    move_to(box);
    return blank_button(std::to_string(index), {box.width, box.height}, palette::raised);
}

void number_box(const char* label, int& value) {
    constexpr float width = 90;
    ImGui::Dummy({ImGui::GetContentRegionAvail().x - px(width) - ImGui::GetStyle().ItemSpacing.x, px(button_height)});
    draw_text(last_item(), Align::left, label);
    ImGui::SameLine();
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(px(width));
    ImGui::InputInt("##number", &value, 0);
    ImGui::PopID();
    value = std::max(value, 0);
}

bool toggle(std::string_view label, bool& on) {
    const bool pressed = blank_button(label, {ImGui::GetContentRegionAvail().x, px(28)}, palette::clear);
    on = on != pressed;

    Box line = last_item();
    const Box track = box_around(centre_of(cut_right(line, 44)), px(40, 22));
    fill(track, dimmed_if_disabled(on ? palette::accent : palette::border), 11);
    fill_disc(centre_of(track) + px(on ? 9 : -9, 0), px(8), on ? palette::on_accent : palette::muted);
    draw_text(line, Align::left, label, {.color = dimmed_if_disabled(palette::text)});
    return pressed;
}

bool choice(const std::vector<std::string_view>& labels, int& chosen, float width) {
    const Box whole{from_gui(ImGui::GetCursorScreenPos()), {width_px(width, 0), px(button_height)}};
    const Point size{std::floor(whole.width / static_cast<float>(labels.size())), whole.height};
    fill(whole, faded(palette::page, 0.7F), 8);

    const int before = chosen;
    for (int index = 0; const std::string_view label : labels) {
        if (index > 0) ImGui::SameLine(0, 0);
        const Colors colors = index == before ? Colors{palette::border, palette::text} : colors_of(Tone::quiet);
        if (labelled_button(label, size, colors)) chosen = index;
        ++index;
    }
    return chosen != before;
}

bool text_box(const TextBox& box, std::string& value) {
    const ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | (box.secret ? ImGuiInputTextFlags_Password : 0);
    std::string buffer = value;
    buffer.resize(std::max(box.max_bytes, value.size()) + 1);

    if (box.take_focus) {
        ImGui::SetKeyboardFocusHere();
        Gui::current().input().await_text_box();
    }
    ImGui::PushID(box.hint);
    ImGui::SetNextItemWidth(width_px(box.width, 0));
    // ImGui still edits text that it cannot set, unseen, and it is drawn over the box.
    const bool shaped = !box.secret && needs_shaping(value);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(shaped ? palette::clear : palette::text));
    const bool entered = ImGui::InputTextWithHint("##text", box.hint, buffer.data(), buffer.size(), flags);
    ImGui::PopStyleColor();
    ImGui::PopID();
    if (shaped) draw_typed(value, grown(last_item(), -px(2)));

    value.assign(buffer, 0, buffer.find('\0'));
    Gui::current().fonts().require(Font::body, value);
    return entered;
}

void tag(Box& line, std::string_view label, Rgba color) {
    const TextStyle style{Font::small, color};
    const Point size{text_size(label, style).x + px(16), px(22)};
    line.width -= size.x;
    const Box pill{{line.left + line.width, centre_of(line).y - size.y / 2}, size};
    fill(pill, faded(color, 0.16F), 11);
    draw_text(centre_of(pill), label, style);
    cut_right(line, 6);
}

void copy_to_clipboard(const std::string& words) { ImGui::SetClipboardText(words.c_str()); }
std::string pasted_text() { return ImGui::GetClipboardText(); }

Layer::Layer(Kind kind) {
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground;
    if (kind != overlay) flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
    if (kind == game) flags |= ImGuiWindowFlags_NoNav;

    constexpr std::array names{"menu", "game", "overlay"};
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{});
    ImGui::Begin(names.at(kind), nullptr, flags);
    ImGui::PopStyleVar();
    if (kind == overlay) fill(whole_window(), Rgba{0x05060d, 0.78F}, 0);
}

Layer::~Layer() { ImGui::End(); }

Panel::Panel(const char* id, Box box, PanelStyle style) { begin_panel(id, box, style, 0); }
Panel::~Panel() { ImGui::EndChild(); }

Box rest_of_panel() { return {from_gui(ImGui::GetCursorScreenPos()), from_gui(ImGui::GetContentRegionAvail())}; }

Card::Card(const char* id, Point centre, float width, Rgba color)
    : heights_{*ImGui::GetStateStorage()}, id_{ImGui::GetID(id)} {
    begin_panel(id, box_around(centre, {px(width), heights_.GetFloat(id_, px(240))}), {color, card_padding},
                ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

Card::~Card() {
    heights_.SetFloat(id_,
                      far_corner(last_item()).y - ImGui::GetWindowPos().y + ImGui::GetScrollY() + px(card_padding));
    ImGui::EndChild();
}

}  // namespace carom::desktop
