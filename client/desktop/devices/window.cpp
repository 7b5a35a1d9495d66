#include "client/desktop/devices/window.hpp"

#include <SFML/Graphics/Image.hpp>
#include <algorithm>
#include <cmath>

#include "client/desktop/gui/palette.hpp"

namespace carom::desktop {
namespace {

// 1280×720 on an ordinary screen, and the same share of a dense one.
sf::VideoMode windowed_mode(Desktop desktop) {
    constexpr unsigned title_and_task_bars_px = 80;
    sf::VideoMode screen = sf::VideoMode::getDesktopMode();
    const unsigned height = std::max(720U, std::min(screen.height, screen.width * 9 / 16) * 2 / 3);
    if (desktop.has_window_manager) screen.height -= title_and_task_bars_px;
    return {std::min(screen.width, height * 16 / 9), std::min(screen.height, height)};
}

void set_icon(sf::Window& window) {
    constexpr unsigned size = 64;
    constexpr float centre = (size - 1) / 2.0F;
    sf::Image icon;
    icon.create(size, size);
    for (unsigned y = 0; y < size; ++y) {
        for (unsigned x = 0; x < size; ++x) {
            const float distance = std::hypot(static_cast<float>(x) - centre, static_cast<float>(y) - centre);
            icon.setPixel(x, y, to_sfml(faded(palette::accent, centre - 2 - distance)));
        }
    }
    window.setIcon(size, size, icon.getPixelsPtr());
}

}  // namespace

void open_window(sf::RenderWindow& window, Desktop desktop, bool full_screen) {
    // Full screen is something a window manager grants. Without one, a window of the screen's size is the same.
    const bool ask_for_full_screen = full_screen && desktop.has_window_manager;
    window.create(full_screen ? sf::VideoMode::getDesktopMode() : windowed_mode(desktop), "Carom",
                  ask_for_full_screen ? sf::Style::Fullscreen : sf::Style::Default);
    if (!desktop.has_window_manager) window.setPosition({0, 0});
    window.setVerticalSyncEnabled(true);
    set_icon(window);
}

}  // namespace carom::desktop
