#include "client/desktop/devices/files.hpp"

#include <windows.h>

#include <cstdlib>
#include <system_error>

namespace carom::desktop {

std::filesystem::path configuration_folder() {
    const wchar_t* const folder = _wgetenv(L"APPDATA");
    return folder != nullptr ? folder : L"";
}

// %APPDATA% is its owner's alone, and a new file takes its folder's permissions.
tl::expected<void, std::string> replace_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::wstring draft = path.native() + L"." + std::to_wstring(GetCurrentProcessId());
    const HANDLE file =
        CreateFileW(draft.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    const auto failure = [] {
        return tl::unexpected{std::system_category().message(static_cast<int>(GetLastError()))};
    };
    if (file == INVALID_HANDLE_VALUE) return failure();

    DWORD written = 0;
    tl::expected<void, std::string> outcome;
    if (!WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) || !FlushFileBuffers(file))
        outcome = failure();
    CloseHandle(file);
    if (outcome && !MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING)) outcome = failure();
    if (!outcome) DeleteFileW(draft.c_str());
    return outcome;
}

}  // namespace carom::desktop
