#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/desktop/settings/settings.hpp"

namespace carom::desktop {

[[nodiscard]] std::filesystem::path default_settings_path();

// A file that cannot be read is never written: it holds the player's keys, and may need only a comma.
class SettingsFile {
public:
    explicit SettingsFile(std::filesystem::path path);

    // The defaults, if the file is missing or damaged.
    [[nodiscard]] const Settings& saved() const { return saved_; }
    [[nodiscard]] const std::optional<std::string>& damage() const { return damage_; }

    // Writes only after a change, and reports each failure once.
    [[nodiscard]] tl::expected<void, std::string> save(const Settings& settings);

private:
    std::filesystem::path path_;
    Settings saved_;
    std::optional<std::string> damage_;
};

}  // namespace carom::desktop
