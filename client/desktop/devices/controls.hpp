#pragma once

#include <SFML/System/Vector2.hpp>
#include <SFML/Window/Event.hpp>
#include <bitset>
#include <optional>

#include "client/desktop/devices/key_bindings.hpp"

namespace carom::desktop {

// As Linux and Windows number those of an Xbox pad.
enum GamepadButton : std::uint8_t { gamepad_confirm = 0, gamepad_back = 1, gamepad_start = 7 };

// What the player is doing with mouse, keys and gamepad. It knows only the window's events and never polls a device,
// so nothing typed into another window moves a paddle.
class Controls {
public:
    explicit Controls(const KeyBindings& bindings) : bindings_{bindings} {}

    // Call before each frame's events. While `typing`, keys belong to a text box.
    void begin_frame(bool typing);
    void handle(const sf::Event& event);

    // Whether these happened in this frame.
    [[nodiscard]] bool pressed(Action action) const { return pressed_.test(static_cast<std::size_t>(action)); }
    [[nodiscard]] bool went_back() const { return went_back_; }
    [[nodiscard]] bool pasted() const { return pasted_; }
    [[nodiscard]] std::optional<Key> key_pressed() const { return key_pressed_; }

    // Whether its key is down, or for `ready` the gamepad's button.
    [[nodiscard]] bool holds(Action action) const {
        return strength(action) > 0 || (action == Action::ready && confirm_held_);
    }

    // Where the pointer is in the window, if the mouse was used after the keys and the gamepad.
    [[nodiscard]] std::optional<sf::Vector2f> steering_pointer() const { return pointer_; }
    // The keys and the gamepad together, from -1 to 1 on each axis.
    [[nodiscard]] sf::Vector2f direction() const;

private:
    void press(const sf::Event::KeyEvent& key);
    void press(unsigned gamepad_button);
    void tilt(const sf::Event::JoystickMoveEvent& move);
    void release_all();
    [[nodiscard]] float strength(Action action) const;

    const KeyBindings& bindings_;
    std::bitset<Key::KeyCount> held_;
    std::bitset<action_names.size()> pressed_;
    std::array<int, action_names.size()> tap_frames_left_{};
    std::optional<Key> key_pressed_;
    std::optional<sf::Vector2f> pointer_;
    sf::Vector2f stick_, hat_;
    bool confirm_held_ = false;
    bool went_back_ = false;
    bool pasted_ = false;
    bool typing_ = false;
    bool focused_ = true;  // With no window manager, no event ever says so.
};

}  // namespace carom::desktop
