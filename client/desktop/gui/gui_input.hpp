#pragma once

#include <SFML/Window/Event.hpp>
#include <deque>
#include <optional>
#include <span>

namespace carom::desktop {

// Hands the window's events to ImGui. A gamepad works the menus as the arrow keys, Space and Escape do.
class GuiInput {
public:
    GuiInput();

    void queue(const sf::Event& event);

    // ImGui 1.86 sees only the state at the start of a frame, so a frame takes no more than one press or release.
    void feed_frame();

    // ImGui takes a few frames to focus a text box. What is typed meanwhile waits for it.
    void await_text_box();
    // One of these keys has just asked for a text box. Neither its letter nor any before it is meant for the box.
    void skip_through_press(std::span<const sf::Keyboard::Key> keys);
    [[nodiscard]] bool typing() const;

private:
    [[nodiscard]] bool is_unwanted_repeat(const sf::Event& event);
    void queue_key(sf::Keyboard::Key key, bool down);
    void queue_hat(const sf::Event::JoystickMoveEvent& move);

    std::deque<sf::Event> events_;
    std::optional<sf::Keyboard::Key> held_;       // The one that the system repeats.
    std::optional<sf::Uint32> stray_letter_;      // That key's letter, if there was no box for it.
    std::optional<sf::Keyboard::Key> fed_press_;  // The last that ImGui was given in this frame.
    int frames_until_text_box_ = 0;
    bool after_shortcut_ = false;
    bool focused_ = true;
};

}  // namespace carom::desktop
