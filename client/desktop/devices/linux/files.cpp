#include "client/desktop/devices/files.hpp"

#include <unistd.h>

#include <cstdlib>
#include <system_error>

namespace carom::desktop {

namespace {

std::filesystem::path environment_path(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

}  // namespace

std::filesystem::path configuration_folder() {
    const std::filesystem::path configured = environment_path("XDG_CONFIG_HOME");
    return configured.is_absolute() ? configured : environment_path("HOME") / ".config";
}

tl::expected<void, std::string> replace_file(const std::filesystem::path& path, std::string_view bytes) {
    std::string draft = path.string() + ".XXXXXX";
    const int file = mkstemp(draft.data());
    if (file < 0) return tl::unexpected{std::generic_category().message(errno)};

    errno = ENOSPC;  // A short write sets none.
    const bool saved = write(file, bytes.data(), bytes.size()) == std::ssize(bytes) && fsync(file) == 0 &&
                       rename(draft.c_str(), path.c_str()) == 0;
    const int cause = errno;
    close(file);
    if (saved) return {};
    unlink(draft.c_str());
    return tl::unexpected{std::generic_category().message(cause)};
}

}  // namespace carom::desktop
