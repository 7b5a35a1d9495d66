#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace carom::desktop {

// Where this user's programs keep their settings.
[[nodiscard]] std::filesystem::path configuration_folder();

// Only its owner can read the new file, and a crash leaves either that or the old one. The error is the cause alone.
[[nodiscard]] tl::expected<void, std::string> replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace carom::desktop
