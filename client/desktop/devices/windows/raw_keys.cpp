#include "client/desktop/devices/raw_keys.hpp"

#include <windows.h>

// After windows.h, which it needs.
#include <commctrl.h>

#include <deque>

namespace carom::desktop {

struct RawKeys::Source {
    static LRESULT CALLBACK overhear(HWND window, UINT message, WPARAM key, LPARAM details, UINT_PTR /*id*/,
                                     DWORD_PTR source) {
        const bool down = message == WM_KEYDOWN || message == WM_SYSKEYDOWN;
        const bool up = message == WM_KEYUP || message == WM_SYSKEYUP;
        // The keypad's slash and the media keys are "extended", and reuse the codes of others.
        if ((down || up) && (HIWORD(details) & KF_EXTENDED) == 0) {
            reinterpret_cast<Source*>(source)->keys.push_back(
                {LOBYTE(HIWORD(details)), down, GetKeyState(VK_CONTROL) < 0});
        }
        return DefSubclassProc(window, message, key, details);
    }

    HWND window = nullptr;
    std::deque<RawKey> keys;
};

RawKeys::RawKeys() : source_{std::make_unique<Source>()} {}

RawKeys::~RawKeys() { RemoveWindowSubclass(source_->window, Source::overhear, 0); }

void RawKeys::watch(sf::WindowHandle window) {
    source_->window = window;
    SetWindowSubclass(window, Source::overhear, 0, reinterpret_cast<DWORD_PTR>(source_.get()));
}

std::optional<RawKey> RawKeys::poll() {
    // SFML would fetch these only after this frame's keys have been asked for. It keeps its own events from them.
    for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    if (source_->keys.empty()) return std::nullopt;
    const RawKey key = source_->keys.front();
    source_->keys.pop_front();
    return key;
}

// On a layout with another alphabet, this gives the Latin letter that shortcuts use.
std::optional<char> RawKeys::character_at(unsigned scan_code) const {
    const UINT character = MapVirtualKeyW(MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR);
    return character > 0 && character <= '~' ? std::optional{static_cast<char>(character)} : std::nullopt;
}

}  // namespace carom::desktop
