#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

// The errors give the cause alone, for the caller to put after the file's name.
namespace carom::desktop {

[[nodiscard]] tl::expected<std::string, std::string> read_file(const std::filesystem::path& path,
                                                               std::size_t max_bytes);

// Only its owner can read the file, and a crash leaves either the old one or the new one.
[[nodiscard]] tl::expected<void, std::string> write_private_file(const std::filesystem::path& path,
                                                                 std::string_view bytes);

}  // namespace carom::desktop
