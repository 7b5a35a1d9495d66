#pragma once

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <tl/expected.hpp>

namespace carom::client {

// Reads pipes too. The error is the cause alone, for the caller to put after the file's name.
[[nodiscard]] inline tl::expected<std::string, std::string> read_file(const std::filesystem::path& path,
                                                                      std::size_t max_bytes) {
    std::ifstream file{path, std::ios::binary};
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (file && bytes.size() <= max_bytes) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (bytes.size() > max_bytes) {
        return tl::unexpected{fmt::format("the file is larger than {} MiB", max_bytes >> 20)};
    }
    if (!file.eof()) return tl::unexpected{std::generic_category().message(errno)};
    return bytes;
}

}  // namespace carom::client
