#include "client/desktop/settings/settings_file.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "client/desktop/settings/files.hpp"

namespace carom::desktop {
namespace {

constexpr std::size_t max_settings_bytes = std::size_t{1} << 20;

std::filesystem::path environment_path(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

tl::expected<Settings, std::string> load(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return Settings{};
    return read_file(path, max_settings_bytes).and_then(read_settings);
}

}  // namespace

std::filesystem::path default_settings_path() {
    const std::filesystem::path configured = environment_path("XDG_CONFIG_HOME");
    return (configured.is_absolute() ? configured : environment_path("HOME") / ".config") / "carom" / "settings.json";
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_{std::move(path)} {
    if (auto settings = load(path_)) {
        saved_ = std::move(*settings);
    } else {
        damage_ = fmt::format("{} is damaged: {}. It is kept as it is; nothing is saved until you mend or remove it.",
                              path_.string(), settings.error());
    }
}

tl::expected<void, std::string> SettingsFile::save(const Settings& settings) {
    if (damage_ || settings == saved_) return {};
    saved_ = settings;

    // Since it was read, a person may have edited the file, or another window may have added a key to it.
    const auto on_disk = load(path_);
    const auto write = [&](const Settings& current) {
        Settings merged = settings;
        merged.player_keys.insert(current.player_keys.begin(), current.player_keys.end());
        return write_private_file(path_, write_settings(merged));
    };
    if (const auto written = on_disk.and_then(write); !written) {
        return tl::unexpected{fmt::format("The settings were not saved in {}: {}.", path_.string(), written.error())};
    }
    return {};
}

}  // namespace carom::desktop
