#include "client/desktop/devices/system.hpp"

#include <windows.h>

// After windows.h, which it needs.
#include <mmsystem.h>

#include <cstdio>

namespace carom::desktop {
namespace {

bool is_connected(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

const char* const secure_random_source = "rand_s";
const bool hat_is_upside_down = true;

void prepare_process() {
    // Otherwise a wait ends only every 15.6 ms, which is most of a frame.
    timeBeginPeriod(1);

    const bool has_output = is_connected(STD_OUTPUT_HANDLE);
    const bool has_errors = is_connected(STD_ERROR_HANDLE);
    const char* const terminal = AttachConsole(ATTACH_PARENT_PROCESS) ? "CONOUT$" : "NUL";
    if (!has_output) std::freopen(terminal, "w", stdout);
    if (!has_errors) std::freopen(terminal, "w", stderr);
}

tl::expected<Desktop, std::string> find_desktop() { return Desktop{.has_window_manager = true}; }

void show_without_terminal(const std::string& words) {
    if (!is_connected(STD_ERROR_HANDLE)) MessageBoxA(nullptr, words.c_str(), "Carom", MB_ICONERROR);
}

std::optional<std::tm> local_time(std::time_t time) {
    std::tm local{};
    return localtime_s(&local, &time) == 0 ? std::optional{local} : std::nullopt;
}

}  // namespace carom::desktop
