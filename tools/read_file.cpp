#include "tools/read_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace carom::tools {

tl::expected<std::string, std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::ifstream file{path, std::ios::binary};
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (file && bytes.size() <= max_bytes) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (bytes.size() > max_bytes) {
        return tl::unexpected{fmt::format("{}: the file is larger than {} MiB", path.string(), max_bytes >> 20)};
    }
    if (!file.eof()) return tl::unexpected{fmt::format("{}: {}", path.string(), std::strerror(errno))};
    return bytes;
}

}  // namespace carom::tools
