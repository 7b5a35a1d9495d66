#include <gmock/gmock.h>

#include <algorithm>

#include "client/desktop/devices/controls.hpp"

namespace carom::desktop {
namespace {

class Player : public testing::Test {
protected:
    void key(Key code, bool down) {
        sf::Event event{down ? sf::Event::KeyPressed : sf::Event::KeyReleased};
        event.key = {.code = code};
        controls.handle(event);
    }

    void point_at(int x, int y) {
        sf::Event event{sf::Event::MouseMoved};
        event.mouseMove = {x, y};
        controls.handle(event);
    }

    void tilt(sf::Joystick::Axis axis, float position) {
        sf::Event event{sf::Event::JoystickMoved};
        event.joystickMove = {0, axis, position};
        controls.handle(event);
    }

    static sf::Event gamepad(GamepadButton button, bool down) {
        sf::Event event{down ? sf::Event::JoystickButtonPressed : sf::Event::JoystickButtonReleased};
        event.joystickButton = {0, button};
        return event;
    }

    void pass_frames(int count) {
        for (int frame = 0; frame < count; ++frame) controls.begin_frame(false);
    }

    KeyBindings bindings;
    Controls controls{bindings};
};

TEST_F(Player, SteersWithWhicheverWasUsedLast) {
    EXPECT_FALSE(controls.steering_pointer());
    point_at(30, 40);
    EXPECT_EQ(controls.steering_pointer(), sf::Vector2f(30, 40));

    key(Key::Space, true);
    EXPECT_TRUE(controls.steering_pointer());

    key(Key::Up, true);
    EXPECT_FALSE(controls.steering_pointer());
    EXPECT_EQ(controls.direction(), sf::Vector2f(0, -1));
}

TEST_F(Player, ATapWithinOneFrameStillMovesThePaddleAndThenStops) {
    key(Key::Right, true);
    key(Key::Right, false);
    pass_frames(2);
    EXPECT_EQ(controls.direction().x, 1);
    pass_frames(1);
    EXPECT_EQ(controls.direction().x, 0);
}

TEST_F(Player, AHeldKeyIsPressedOnlyOnce) {
    key(Key::P, true);
    EXPECT_TRUE(controls.pressed(Action::pause));
    pass_frames(1);
    key(Key::P, true);
    EXPECT_FALSE(controls.pressed(Action::pause));
}

TEST_F(Player, LosingFocusReleasesEveryKeyAndIgnoresTheGamepad) {
    key(Key::Left, true);
    tilt(sf::Joystick::Y, 100);
    pass_frames(10);
    ASSERT_EQ(controls.direction(), sf::Vector2f(-1, 1));

    controls.handle({sf::Event::LostFocus});
    tilt(sf::Joystick::X, 100);
    EXPECT_EQ(controls.direction(), sf::Vector2f(0, 0));
}

TEST_F(Player, TypingInChatMovesNothing) {
    controls.begin_frame(true);
    key(Key::A, true);
    key(Key::Space, true);

    EXPECT_EQ(controls.direction().x, 0);
    EXPECT_FALSE(controls.pressed(Action::ready));
}

TEST_F(Player, AStickAtRestLeavesTheMouseInCharge) {
    point_at(1, 1);
    tilt(sf::Joystick::X, 19);
    EXPECT_TRUE(controls.steering_pointer());

    tilt(sf::Joystick::X, -60);
    EXPECT_FALSE(controls.steering_pointer());
    EXPECT_FLOAT_EQ(controls.direction().x, -0.5F);
}

TEST_F(Player, AGamepadSteersWithItsStickOrItsHatAndNoOtherAxis) {
    tilt(sf::Joystick::Z, -100);  // A trigger at rest.
    EXPECT_EQ(controls.direction(), sf::Vector2f(0, 0));
    tilt(sf::Joystick::PovY, -100);
    tilt(sf::Joystick::PovX, 100);
    tilt(sf::Joystick::X, 100);
    EXPECT_EQ(controls.direction(), sf::Vector2f(1, -1));
}

TEST_F(Player, AGamepadReadiesAndKicksPausesAndGoesBack) {
    for (const GamepadButton button : {gamepad_confirm, gamepad_start, gamepad_back}) {
        pass_frames(1);
        controls.handle(gamepad(button, true));
        EXPECT_EQ(controls.pressed(Action::ready), button == gamepad_confirm);
        EXPECT_EQ(controls.pressed(Action::pause), button == gamepad_start);
        EXPECT_EQ(controls.went_back(), button == gamepad_back);
    }
    EXPECT_TRUE(controls.holds(Action::ready));
    controls.handle(gamepad(gamepad_confirm, false));
    EXPECT_FALSE(controls.holds(Action::ready));
}

TEST_F(Player, AnUnpluggedGamepadNeitherSteersNorKicks) {
    tilt(sf::Joystick::X, 100);
    controls.handle(gamepad(gamepad_confirm, true));
    controls.handle({sf::Event::JoystickDisconnected});

    EXPECT_EQ(controls.direction(), sf::Vector2f(0, 0));
    EXPECT_FALSE(controls.holds(Action::ready));
}

TEST_F(Player, AReboundKeyDoesOnlyItsNewJob) {
    bindings.bind(Action::down, 1, Key::Space);
    key(Key::Space, true);

    EXPECT_EQ(controls.direction().y, 1);
    EXPECT_FALSE(controls.pressed(Action::ready));
}

TEST(KeyBindings, EveryKeyButEscapeHasANameOfItsOwn) {
    for (int code = 0; code < Key::KeyCount; ++code) {
        const auto key = static_cast<Key>(code);
        EXPECT_EQ(key_named(key_name(key)), key == Key::Escape ? std::nullopt : std::optional{key});
    }
    EXPECT_EQ(key_name(Key::Space), "Space");
    EXPECT_EQ(key_name(Key::F11), "F11");
}

}  // namespace
}  // namespace carom::desktop
