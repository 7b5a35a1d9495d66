#include "client/desktop/devices/system.hpp"

#include <fmt/format.h>

#include <clocale>

// Last, since it defines None and Status as macros.
#include <X11/Xlib.h>

namespace carom::desktop {

const char* const secure_random_source = "/dev/urandom";
const bool hat_is_upside_down = false;

// SFML 2.5 leaves these to the program. Without them there is no input method, and so no typing of Hangul.
void prepare_process() {
    std::setlocale(LC_CTYPE, "");
    XSetLocaleModifiers("");
}

tl::expected<Desktop, std::string> find_desktop() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        return tl::unexpected{
            fmt::format("cannot open a window: there is no X display at DISPLAY=\"{}\". Run it on a desktop, or open "
                        "the link in a browser.",
                        XDisplayName(nullptr))};
    }
    const Atom manager = XInternAtom(display, fmt::format("WM_S{}", XDefaultScreen(display)).c_str(), False);
    const Desktop desktop{.has_window_manager = XGetSelectionOwner(display, manager) != None};
    XCloseDisplay(display);
    return desktop;
}

void show_without_terminal(const std::string& /*words*/) {}

std::optional<std::tm> local_time(std::time_t time) {
    std::tm local{};
    return localtime_r(&time, &local) != nullptr ? std::optional{local} : std::nullopt;
}

}  // namespace carom::desktop
