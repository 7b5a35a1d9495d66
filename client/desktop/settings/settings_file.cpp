#include "client/desktop/settings/settings_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/desktop/devices/files.hpp"
#include "client/files/read_file.hpp"

namespace carom::desktop {
namespace {

constexpr std::size_t max_settings_bytes = std::size_t{1} << 20;

tl::expected<Settings, std::string> load(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return Settings{};
    return client::read_file(path, max_settings_bytes).and_then(read_settings);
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

// The file as it now is, with what this window has changed since it last saved.
Settings merge(const Settings& last_saved, const Settings& ours, const Settings& on_disk) {
    Settings merged = ours;
    const auto follow_unless_changed = [&](auto... member) {
        ((merged.*member = ours.*member == last_saved.*member ? on_disk.*member : ours.*member), ...);
    };
    follow_unless_changed(&Settings::name, &Settings::volume, &Settings::frame_limit, &Settings::reduce_motion,
                          &Settings::full_screen, &Settings::keys, &Settings::keys_by_place, &Settings::recent_servers,
                          &Settings::kept_keys, &Settings::chosen_arenas);

    // Of two keys for one server the file's is kept, since it came first, unless this window has just replaced it.
    merged.player_keys = on_disk.player_keys;
    for (const auto& [server, key] : ours.player_keys) {
        const auto before = last_saved.player_keys.find(server);
        const bool replaced = before != last_saved.player_keys.end() && before->second != key;
        if (replaced || !merged.player_keys.contains(server)) merged.player_keys[server] = key;
    }

    for (const auto& [server, campaigns] : on_disk.levels_reached) {
        for (const auto& [campaign, level] : campaigns) note_level(merged, server, campaign, level);
    }

    const auto holds = [](const Settings& settings, const auto& entry) {
        return std::ranges::count(settings.server_passwords, entry) > 0;
    };
    merged.server_passwords = on_disk.server_passwords;
    std::erase_if(merged.server_passwords,
                  [&](const auto& entry) { return holds(last_saved, entry) && !holds(ours, entry); });
    for (const auto& entry : ours.server_passwords) {
        if (!holds(last_saved, entry)) merged.server_passwords[entry.first] = entry.second;
    }
    return merged;
}

}  // namespace

std::filesystem::path default_settings_path() { return configuration_folder() / "carom" / "settings.json"; }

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
    const Settings last_saved = std::exchange(saved_, settings);

    // Since it was read, a person may have edited the file, or another window may have saved.
    const auto on_disk = load(path_);
    const auto write = [&](const Settings& current) {
        return write_private_file(path_, write_settings(merge(last_saved, settings, current)));
    };
    if (const auto written = on_disk.and_then(write); !written) {
        return tl::unexpected{fmt::format("The settings were not saved in {}: {}.", path_.string(), written.error())};
    }
    return {};
}

}  // namespace carom::desktop
