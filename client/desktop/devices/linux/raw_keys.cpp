#include "client/desktop/devices/raw_keys.hpp"

#include <stdexcept>

// Last, since it defines None and Status as macros.
#include <X11/XKBlib.h>

namespace carom::desktop {

constexpr unsigned x_code_offset = 8;

struct RawKeys::Source {
    std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(nullptr), XCloseDisplay};
    int layout = 0;  // Of several that are installed, the one in use at the last key.
};

RawKeys::RawKeys() : source_{std::make_unique<Source>()} {
    if (!source_->display) throw std::runtime_error{"cannot read the keyboard: the X display refused"};
    XkbSetDetectableAutoRepeat(source_->display.get(), True, nullptr);
}

RawKeys::~RawKeys() = default;

void RawKeys::watch(sf::WindowHandle window) {
    XSelectInput(source_->display.get(), window, KeyPressMask | KeyReleaseMask);
    XSync(source_->display.get(), False);
}

std::optional<RawKey> RawKeys::poll() {
    while (XPending(source_->display.get()) > 0) {
        XEvent event{};
        XNextEvent(source_->display.get(), &event);
        if (event.type == MappingNotify) XRefreshKeyboardMapping(&event.xmapping);
        if (event.type != KeyPress && event.type != KeyRelease) continue;
        source_->layout = XkbGroupForCoreState(event.xkey.state);
        return RawKey{event.xkey.keycode - x_code_offset, event.type == KeyPress,
                      (event.xkey.state & ControlMask) != 0};
    }
    return std::nullopt;
}

std::optional<char> RawKeys::character_at(unsigned scan_code) const {
    const auto code = static_cast<KeyCode>(scan_code + x_code_offset);
    const KeySym symbol = XkbKeycodeToKeysym(source_->display.get(), code, source_->layout, 0);
    return symbol <= '~' ? std::optional{static_cast<char>(symbol)} : std::nullopt;
}

}  // namespace carom::desktop
