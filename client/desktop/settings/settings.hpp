#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "client/desktop/devices/key_bindings.hpp"

namespace carom::desktop {

constexpr std::size_t max_recent_servers = 4;
constexpr int min_frame_limit = 10;
constexpr int max_frame_limit = 360;

struct Settings {
    std::string name;
    int volume = 70;  // Percent.
    int frame_limit = 60;
    bool reduce_motion = false;
    bool full_screen = false;
    KeyBindings keys;
    bool keys_by_place = false;               // Otherwise they are by letter, until `place_keys` has been called.
    std::vector<std::string> recent_servers;  // Newest first.
    // By server: each gets a secret of its own, so that no host can pose as the player on another's server.
    std::map<std::string, std::string> player_keys;
    std::map<std::string, bool> kept_keys;  // Of the servers whose key the player needs no reminder to keep.
    std::map<std::string, std::string> server_passwords;
    std::map<std::string, std::string> chosen_arenas;                  // By server.
    std::map<std::string, std::map<std::string, int>> levels_reached;  // By server and campaign, from 1.

    bool operator==(const Settings&) const = default;
};

// The error names the key and the cause, or the line and column.
[[nodiscard]] tl::expected<Settings, std::string> read_settings(std::string_view text);
[[nodiscard]] std::string write_settings(const Settings& settings);

// Moves keys that the file names by letter to where the keyboard has those letters.
void place_keys(Settings& settings, const std::function<Key(Key)>& place_of);

void remember_server(Settings& settings, const std::string& server);

[[nodiscard]] int level_reached(const Settings& settings, const std::string& server, const std::string& campaign);
void note_level(Settings& settings, const std::string& server, const std::string& campaign, int level);

// Makes one at the first visit.
[[nodiscard]] const std::string& player_key(Settings& settings, const std::string& server);

}  // namespace carom::desktop
