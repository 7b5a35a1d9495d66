#pragma once

#include <functional>

#include "client/desktop/app.hpp"
#include "client/desktop/devices/window.hpp"

namespace carom::desktop {

struct Launch {
    Desktop desktop;
    std::string name;
    bool wall_screen = false;
    std::function<std::unique_ptr<Screen>(App&)> first_screen;
};

// Until the window is closed, or SIGINT or SIGTERM comes.
void run(const Launch& launch);

// On standard error. The words may be a server's, so they are not let near the terminal's control codes.
void report(std::string words);

}  // namespace carom::desktop
