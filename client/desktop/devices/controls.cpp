#include "client/desktop/devices/controls.hpp"

#include <algorithm>
#include <cmath>

namespace carom::desktop {
namespace {

// A press and its release can fall within one frame, and a frame need not hold a tick. A tap lasts this long.
constexpr int tap_frames = 3;
constexpr float stick_dead_zone = 0.2F;
constexpr float axis_range = 100;

float past_dead_zone(float position) {
    const float tilt = std::abs(position) / axis_range;
    return std::copysign(std::max(0.0F, tilt - stick_dead_zone) / (1 - stick_dead_zone), position);
}

}  // namespace

void Controls::begin_frame(bool typing) {
    typing_ = typing;
    pressed_.reset();
    key_pressed_.reset();
    went_back_ = pasted_ = false;
    for (int& frames : tap_frames_left_) frames = std::max(0, frames - 1);
}

void Controls::handle(const sf::Event& event) {
    switch (event.type) {
        case sf::Event::KeyPressed:
            press(event.key);
            break;
        case sf::Event::KeyReleased:
            if (event.key.code != Key::Unknown) held_.reset(event.key.code);
            break;
        case sf::Event::MouseMoved:
            pointer_ = sf::Vector2f{sf::Vector2i{event.mouseMove.x, event.mouseMove.y}};
            break;
        case sf::Event::JoystickButtonPressed:
            if (focused_) press(event.joystickButton.button);
            break;
        case sf::Event::JoystickButtonReleased:
            if (event.joystickButton.button == gamepad_confirm) confirm_held_ = false;
            break;
        case sf::Event::JoystickMoved:
            if (focused_) tilt(event.joystickMove);
            break;
        case sf::Event::JoystickDisconnected:
            stick_ = hat_ = {};
            confirm_held_ = false;
            break;
        case sf::Event::LostFocus:
        case sf::Event::GainedFocus:
            focused_ = event.type == sf::Event::GainedFocus;
            if (!focused_) release_all();
            break;
        default:
            break;
    }
}

sf::Vector2f Controls::direction() const {
    const sf::Vector2f keys{strength(Action::right) - strength(Action::left),
                            strength(Action::down) - strength(Action::up)};
    const sf::Vector2f sum = keys + stick_ + hat_;
    return {std::clamp(sum.x, -1.0F, 1.0F), std::clamp(sum.y, -1.0F, 1.0F)};
}

void Controls::press(const sf::Event::KeyEvent& key) {
    if (key.code == Key::Unknown || typing_ || held_.test(key.code)) return;
    held_.set(key.code);
    key_pressed_ = key.code;
    went_back_ |= key.code == Key::Escape;
    pasted_ |= key.code == Key::V && key.control;

    const std::optional<Action> action = bindings_.action_of(key.code);
    if (!action) return;
    pressed_.set(static_cast<std::size_t>(*action));
    tap_frames_left_.at(static_cast<std::size_t>(*action)) = tap_frames;
    if (*action <= Action::down) pointer_.reset();
}

void Controls::press(unsigned gamepad_button) {
    if (gamepad_button == gamepad_confirm) pressed_.set(static_cast<std::size_t>(Action::ready));
    if (gamepad_button == gamepad_start) pressed_.set(static_cast<std::size_t>(Action::pause));
    confirm_held_ |= gamepad_button == gamepad_confirm;
    went_back_ |= gamepad_button == gamepad_back;
}

void Controls::tilt(const sf::Event::JoystickMoveEvent& move) {
    const bool hat = move.axis == sf::Joystick::PovX || move.axis == sf::Joystick::PovY;
    if (!hat && move.axis != sf::Joystick::X && move.axis != sf::Joystick::Y) return;

    sf::Vector2f& control = hat ? hat_ : stick_;
    float& axis = move.axis == sf::Joystick::X || move.axis == sf::Joystick::PovX ? control.x : control.y;
    axis = past_dead_zone(move.position);
    if (axis != 0) pointer_.reset();
}

void Controls::release_all() {
    held_.reset();
    confirm_held_ = false;
    tap_frames_left_ = {};
    stick_ = hat_ = {};
}

float Controls::strength(Action action) const {
    const bool held =
        std::ranges::any_of(bindings_.keys(action), [this](Key key) { return key != Key::Unknown && held_.test(key); });
    return held || tap_frames_left_.at(static_cast<std::size_t>(action)) > 0 ? 1 : 0;
}

}  // namespace carom::desktop
