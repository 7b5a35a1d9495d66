#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <tl/expected.hpp>

namespace carom::tools {

// Reads pipes too. The error names the file and the cause.
[[nodiscard]] tl::expected<std::string, std::string> read_file(const std::filesystem::path& path,
                                                               std::size_t max_bytes);

}  // namespace carom::tools
