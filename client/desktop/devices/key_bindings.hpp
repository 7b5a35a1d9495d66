#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace carom::desktop {

using Key = sf::Keyboard::Key;

enum class Action : std::uint8_t { left, right, up, down, ready, pause, chat, full_screen };

struct ActionName {
    Action action;
    std::string_view in_file;
    std::string_view label;
};

constexpr auto action_names = std::to_array<ActionName>({
    {Action::left, "left", "Left"},
    {Action::right, "right", "Right"},
    {Action::up, "up", "Up"},
    {Action::down, "down", "Down"},
    {Action::ready, "ready", "Ready, kick"},
    {Action::pause, "pause", "Pause"},
    {Action::chat, "chat", "Chat"},
    {Action::full_screen, "full_screen", "Full screen"},
});

// Empty for a key that cannot be bound: Escape, and any that SFML has no code for.
[[nodiscard]] std::string_view key_name(Key key);
[[nodiscard]] std::optional<Key> key_named(std::string_view name);

// Keys are places on the keyboard, so the default WASD is ZQSD on AZERTY.
class KeyBindings {
public:
    static constexpr std::size_t slots = 3;
    using Keys = std::array<Key, slots>;  // An empty slot is Key::Unknown.

    KeyBindings();

    // Takes the key away from whatever had it.
    void bind(Action action, std::size_t slot, Key key);

    [[nodiscard]] const Keys& keys(Action action) const { return keys_.at(static_cast<std::size_t>(action)); }
    [[nodiscard]] std::optional<Action> action_of(Key key) const;

    bool operator==(const KeyBindings&) const = default;

private:
    std::array<Keys, action_names.size()> keys_;
};

}  // namespace carom::desktop
