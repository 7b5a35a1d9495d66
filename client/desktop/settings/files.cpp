#include "client/desktop/settings/files.hpp"

#include <fmt/format.h>

#include <fstream>

#include "client/desktop/devices/files.hpp"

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
    const std::filesystem::path target = std::filesystem::weakly_canonical(path, error);
    if (error) return tl::unexpected{error.message()};
    return replace_file(target, bytes);
}

}  // namespace carom::desktop
