#include "client/desktop/settings/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

namespace carom::desktop {

tl::expected<std::string, std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return tl::unexpected{error.message()};
    if (size > max_bytes) return tl::unexpected{fmt::format("it is over the limit of {} MiB", max_bytes >> 20)};

    std::string bytes(size, '\0');
    std::ifstream file{path, std::ios::binary};
    if (!file.read(bytes.data(), std::ssize(bytes))) return tl::unexpected{std::generic_category().message(errno)};
    return bytes;
}

tl::expected<void, std::string> write_private_file(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (error) return tl::unexpected{error.message()};

    // A file that is a link into someone's dotfiles stays one.
    const std::string target = std::filesystem::weakly_canonical(path, error);
    if (error) return tl::unexpected{error.message()};
    std::string draft = target + ".XXXXXX";
    const int file = mkstemp(draft.data());
    if (file < 0) return tl::unexpected{std::generic_category().message(errno)};

    errno = ENOSPC;  // A short write sets none.
    const bool saved = write(file, bytes.data(), bytes.size()) == std::ssize(bytes) && fsync(file) == 0 &&
                       rename(draft.c_str(), target.c_str()) == 0;
    const int cause = errno;
    close(file);
    if (saved) return {};
    unlink(draft.c_str());
    return tl::unexpected{std::generic_category().message(cause)};
}

}  // namespace carom::desktop
