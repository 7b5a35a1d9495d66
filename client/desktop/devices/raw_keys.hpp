#pragma once

#include <SFML/Window/WindowHandle.hpp>
#include <memory>
#include <optional>

namespace carom::desktop {

struct RawKey {
    unsigned scan_code = 0;  // As a PC's keyboard numbers its keys: 16 is the place of Q on a US one.
    bool down = false;
    bool control = false;
};

// A window's key presses, straight from the system. A held key is not released between its repeats.
class RawKeys {
public:
    RawKeys();
    ~RawKeys();

    void watch(sf::WindowHandle window);
    [[nodiscard]] std::optional<RawKey> poll();
    // In the layout that is in use, if that is an ASCII character.
    [[nodiscard]] std::optional<char> character_at(unsigned scan_code) const;

private:
    struct Source;
    std::unique_ptr<Source> source_;
};

}  // namespace carom::desktop
