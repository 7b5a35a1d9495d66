#include "client/desktop/gui/gui_input.hpp"

#include <imgui.h>

#include <SFML/Window/Clipboard.hpp>
#include <algorithm>
#include <string>
#include <utility>

#include "client/desktop/devices/controls.hpp"

namespace carom::desktop {
namespace {

constexpr std::size_t max_queued_events = 4096;

struct GuiKey {
    Key key;
    ImGuiKey gui_key;
};

constexpr auto gui_keys = std::to_array<GuiKey>({
    {Key::Tab, ImGuiKey_Tab},
    {Key::Left, ImGuiKey_LeftArrow},
    {Key::Right, ImGuiKey_RightArrow},
    {Key::Up, ImGuiKey_UpArrow},
    {Key::Down, ImGuiKey_DownArrow},
    {Key::Home, ImGuiKey_Home},
    {Key::End, ImGuiKey_End},
    {Key::PageUp, ImGuiKey_PageUp},
    {Key::PageDown, ImGuiKey_PageDown},
    {Key::Delete, ImGuiKey_Delete},
    {Key::Insert, ImGuiKey_Insert},
    {Key::Backspace, ImGuiKey_Backspace},
    {Key::Space, ImGuiKey_Space},
    {Key::Enter, ImGuiKey_Enter},
    {Key::Escape, ImGuiKey_Escape},
    {Key::A, ImGuiKey_A},
    {Key::C, ImGuiKey_C},
    {Key::V, ImGuiKey_V},
    {Key::X, ImGuiKey_X},
    {Key::Y, ImGuiKey_Y},
    {Key::Z, ImGuiKey_Z},
});

// Debian 12 has ImGui 1.86, whose input is a table of states. Later ones take events.
#if IMGUI_VERSION_NUM < 18700
void map_keys(ImGuiIO& io) {
    for (const GuiKey& key : gui_keys) io.KeyMap[key.gui_key] = key.key;
}
void set_key(ImGuiIO& io, GuiKey key, bool down) { io.KeysDown[key.key] = down; }
void set_modifiers(ImGuiIO& io, bool control, bool shift) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
}
void set_pointer(ImGuiIO& io, float x, float y) { io.MousePos = {x, y}; }
void set_button(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
void turn_wheel(ImGuiIO& io, float notches) { io.MouseWheel += notches; }
#else
void map_keys(ImGuiIO&) {}
void set_key(ImGuiIO& io, GuiKey key, bool down) { io.AddKeyEvent(key.gui_key, down); }
void set_modifiers(ImGuiIO& io, bool control, bool shift) {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}
void set_pointer(ImGuiIO& io, float x, float y) { io.AddMousePosEvent(x, y); }
void set_button(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void turn_wheel(ImGuiIO& io, float notches) { io.AddMouseWheelEvent(0, notches); }
#endif

bool feed_key(ImGuiIO& io, const sf::Event::KeyEvent& key, bool down) {
    set_modifiers(io, key.control, key.shift);
    const auto* known = std::ranges::find(gui_keys, key.code, &GuiKey::key);
    if (known == gui_keys.end()) return false;
    set_key(io, *known, down);
    return true;
}

void release_keys(ImGuiIO& io) {
    for (const GuiKey& key : gui_keys) set_key(io, key, false);
}

void release_all(ImGuiIO& io) {
    release_keys(io);
    set_modifiers(io, false, false);
    set_button(io, ImGuiMouseButton_Left, false);
}

// Returns whether ImGui must see a frame before the next event.
bool feed(ImGuiIO& io, const sf::Event& event) {
    switch (event.type) {
        case sf::Event::KeyPressed:
        case sf::Event::KeyReleased:
            return feed_key(io, event.key, event.type == sf::Event::KeyPressed);
        case sf::Event::MouseButtonPressed:
        case sf::Event::MouseButtonReleased:
            // A held arrow would move the focus on between press and release, which cancels the click.
            if (event.type == sf::Event::MouseButtonPressed) release_keys(io);
            set_pointer(io, static_cast<float>(event.mouseButton.x), static_cast<float>(event.mouseButton.y));
            set_button(io, event.mouseButton.button, event.type == sf::Event::MouseButtonPressed);
            return true;
        case sf::Event::MouseMoved:
            set_pointer(io, static_cast<float>(event.mouseMove.x), static_cast<float>(event.mouseMove.y));
            return false;
        case sf::Event::MouseWheelScrolled:
            if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel) turn_wheel(io, event.mouseWheelScroll.delta);
            return false;
        case sf::Event::TextEntered:
            if (event.text.unicode >= ' ') io.AddInputCharacter(event.text.unicode);
            return false;
        case sf::Event::LostFocus:
            release_all(io);
            return true;
        default:
            return false;
    }
}

const char* read_clipboard(void*) {
    static std::string text;  // ImGui borrows it.
    const auto utf8 = sf::Clipboard::getString().toUtf8();
    text.assign(utf8.begin(), utf8.end());
    return text.c_str();
}

void write_clipboard(void*, const char* text) {
    const std::string_view utf8{text};
    sf::Clipboard::setString(sf::String::fromUtf8(utf8.begin(), utf8.end()));
}

}  // namespace

GuiInput::GuiInput() {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = write_clipboard;
    map_keys(io);
}

void GuiInput::queue(const sf::Event& event) {
    if (event.type == sf::Event::LostFocus || event.type == sf::Event::GainedFocus) {
        focused_ = event.type == sf::Event::GainedFocus;
    }
    // On a layout with another alphabet, Ctrl+V comes with its letter too. Windows's AltGr counts as Ctrl and Alt.
    const bool shortcut = event.type == sf::Event::KeyPressed && event.key.control && !event.key.alt;
    if (std::exchange(after_shortcut_, shortcut) && event.type == sf::Event::TextEntered) return;
    if (is_unwanted_repeat(event) || events_.size() >= max_queued_events) return;

    if (event.type == sf::Event::JoystickButtonPressed || event.type == sf::Event::JoystickButtonReleased) {
        const bool down = event.type == sf::Event::JoystickButtonPressed;
        if (event.joystickButton.button == gamepad_confirm) queue_key(Key::Space, down);
        if (event.joystickButton.button == gamepad_back) queue_key(Key::Escape, down);
    } else if (event.type == sf::Event::JoystickMoved) {
        queue_hat(event.joystickMove);
    } else {
        events_.push_back(event);
    }
}

// ImGui repeats a held key itself, and the system's repeats would pile up ahead of what is typed next. It does not
// repeat letters, so those pass, unless their key went down before there was a box to type in.
bool GuiInput::is_unwanted_repeat(const sf::Event& event) {
    const bool releases_held = event.type == sf::Event::KeyReleased && event.key.code == held_;
    if (releases_held || event.type == sf::Event::LostFocus) held_.reset();
    if (event.type == sf::Event::KeyPressed) {
        if (std::exchange(held_, event.key.code) == event.key.code) return true;
        stray_letter_.reset();
    } else if (event.type == sf::Event::TextEntered) {
        if (event.text.unicode == stray_letter_) return true;
        if (!typing()) stray_letter_ = event.text.unicode;
    }
    return false;
}

void GuiInput::feed_frame() {
    fed_press_.reset();
    frames_until_text_box_ = std::max(0, frames_until_text_box_ - 1);
    bool typed = false;
    while (!events_.empty()) {
        const sf::Event event = events_.front();
        // ImGui takes a frame's keys and letters in an order of its own, so they must not share one.
        if (typed && event.type == sf::Event::KeyPressed) return;
        typed |= event.type == sf::Event::TextEntered;
        if (typed && frames_until_text_box_ > 0) return;
        events_.pop_front();
        if (event.type == sf::Event::KeyPressed) fed_press_ = event.key.code;
        if (feed(ImGui::GetIO(), event)) return;
    }
}

void GuiInput::await_text_box() {
    frames_until_text_box_ = 3;
    // The Enter that opened the box may still be queued, and would close it again.
    const auto first_text = std::ranges::find(events_, sf::Event::TextEntered, &sf::Event::type);
    const auto is_enter = [](const sf::Event& event) {
        return event.type == sf::Event::KeyPressed && event.key.code == Key::Enter;
    };
    events_.erase(std::remove_if(events_.begin(), first_text, is_enter), first_text);
}

void GuiInput::skip_through_press(std::span<const Key> keys) {
    // SFML has no code for a letter of another alphabet.
    const auto is_wanted = [&](Key key) { return key == Key::Unknown || std::ranges::count(keys, key) > 0; };
    if (fed_press_ && is_wanted(*fed_press_)) return;
    auto end = std::ranges::find_if(events_, [&](const sf::Event& event) {
        return event.type == sf::Event::KeyPressed && is_wanted(event.key.code);
    });
    if (end == events_.end()) return;
    if (++end != events_.end() && end->type == sf::Event::TextEntered) ++end;
    const auto is_typed = [](const sf::Event& event) {
        return event.type == sf::Event::KeyPressed || event.type == sf::Event::TextEntered;
    };
    events_.erase(std::remove_if(events_.begin(), end, is_typed), end);
}

bool GuiInput::typing() const { return frames_until_text_box_ > 0 || ImGui::GetIO().WantTextInput; }

void GuiInput::queue_key(Key key, bool down) {
    if (!focused_) return;
    sf::Event event{};
    event.type = down ? sf::Event::KeyPressed : sf::Event::KeyReleased;
    event.key = {};
    event.key.code = key;
    events_.push_back(event);
}

void GuiInput::queue_hat(const sf::Event::JoystickMoveEvent& move) {
    if (move.axis != sf::Joystick::PovX && move.axis != sf::Joystick::PovY) return;
    const bool across = move.axis == sf::Joystick::PovX;
    queue_key(across ? Key::Left : Key::Up, move.position < 0);
    queue_key(across ? Key::Right : Key::Down, move.position > 0);
}

}  // namespace carom::desktop
