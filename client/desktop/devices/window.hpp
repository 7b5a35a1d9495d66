#pragma once

#include <SFML/Graphics/RenderWindow.hpp>

#include "client/desktop/devices/system.hpp"

namespace carom::desktop {

// Opens the window, or opens it again in the other mode.
void open_window(sf::RenderWindow& window, Desktop desktop, bool full_screen);

}  // namespace carom::desktop
