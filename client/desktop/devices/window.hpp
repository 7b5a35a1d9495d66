#pragma once

#include <SFML/Graphics/RenderWindow.hpp>
#include <tl/expected.hpp>

#include <string>

namespace carom::desktop {

struct Desktop {
    bool has_window_manager = false;
};

// SFML aborts when there is no display, so ask this first.
[[nodiscard]] tl::expected<Desktop, std::string> find_desktop();

// Opens the window, or opens it again in the other mode.
void open_window(sf::RenderWindow& window, Desktop desktop, bool full_screen);

}  // namespace carom::desktop
