#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "client/core/seconds.hpp"
#include "client/desktop/devices/controls.hpp"
#include "client/desktop/devices/keyboard.hpp"
#include "client/desktop/devices/local_server.hpp"
#include "client/desktop/devices/second_controls.hpp"
#include "client/desktop/devices/speaker.hpp"
#include "client/desktop/gui/toasts.hpp"
#include "client/desktop/settings/settings.hpp"
#include "client/net/network.hpp"

namespace carom::desktop {

class Screen {
public:
    virtual ~Screen() = default;

    // Reacts to this frame's input and news, and lays itself out.
    virtual void frame() = 0;

    // For the window's title bar.
    [[nodiscard]] virtual std::string title() const = 0;
};

// What outlives any one screen.
struct App {
    Settings settings;
    std::optional<std::string> settings_damage;
    std::string name;          // The settings' name, unless --name gave another for this run.
    bool wall_screen = false;  // --display
    std::map<std::string, protocol::ArenaInfo> chosen_arenas;  // By server. The settings have only their names.
    std::map<std::string, std::string> entered_tournaments;    // The id of the latest on each server.
    std::string summoned_to;                                   // The last room that a tournament sent the player to.

    Keyboard keyboard;
    Controls controls{settings.keys};
    SecondControls* second_controls = nullptr;  // While two people play at this computer.
    Speaker speaker;
    Toasts toasts;
    std::unique_ptr<LocalServer> local_server;
    std::optional<std::string> lan_address;  // While the local server is open to the network.
    client::Network network;

    client::Seconds now{};
    float elapsed_s = 0;

    // Takes over after this frame.
    std::unique_ptr<Screen> next_screen;
    bool quitting = false;

    [[nodiscard]] int volume() const { return wall_screen ? 0 : settings.volume; }
    // For motion that is only decoration.
    [[nodiscard]] float decoration_s() const { return settings.reduce_motion ? 0 : elapsed_s; }
};

}  // namespace carom::desktop
