#pragma once

#include <SFML/Window/Event.hpp>
#include <SFML/Window/WindowHandle.hpp>
#include <map>
#include <optional>
#include <string_view>

#include "client/desktop/devices/key_bindings.hpp"
#include "client/desktop/devices/raw_keys.hpp"

namespace carom::desktop {

// Knows letters, digits and punctuation by their place, whatever the layout prints there. SFML 2.5 knows them only by
// Latin letter, so this reads the window's keys for itself. A place is named by what a US keyboard has there.
class Keyboard {
public:
    void watch(sf::WindowHandle window) { raw_.watch(window); }

    // The next press or release of such a key. With Ctrl held it is the letter's, since shortcuts go by letter.
    [[nodiscard]] std::optional<sf::Event> poll();
    // Whether an event from SFML is one that `poll` gives too.
    [[nodiscard]] static bool reports(const sf::Event& event);
    // Without them, SFML reports no shortcut at all.
    [[nodiscard]] bool has_latin_letters() const { return printed_at(Key::V).has_value(); }

    // What is printed there, or else what a US keyboard has there.
    [[nodiscard]] Key letter_at(Key place) const { return printed_at(place).value_or(place); }
    [[nodiscard]] std::string_view label(Key place) const { return key_name(letter_at(place)); }
    // Where that letter is, or else where a US keyboard has it.
    [[nodiscard]] Key place_of(Key letter) const;

private:
    [[nodiscard]] std::optional<Key> printed_at(Key place) const;

    RawKeys raw_;
    std::map<unsigned, Key> pressed_;  // A key is released as what it was pressed as.
};

}  // namespace carom::desktop
