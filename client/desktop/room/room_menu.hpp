#pragma once

#include "client/desktop/room/host_panel.hpp"
#include "client/desktop/room/results_dialog.hpp"
#include "client/desktop/screens/settings_dialog.hpp"

namespace carom::desktop {

// The overlay behind Escape: leaving, the settings, the room's results, and the host's tools. A game that is played
// alone stands still while it is open.
class RoomMenu {
public:
    RoomMenu(App& app, const std::string& server) : server_{server}, settings_{app, server}, host_{app, server} {}

    void open(const RoomContext& room);
    // Returns true if the player may go at once. Otherwise it opens to say what leaving would cost.
    [[nodiscard]] bool ask_to_leave(const RoomContext& room);
    [[nodiscard]] bool is_open() const { return page_ != Page::closed; }
    [[nodiscard]] bool is_asking() const { return page_ == Page::leaving; }

    enum class Choice : std::uint8_t { none, leave, share_screen };

    [[nodiscard]] Choice frame(const RoomContext& room);

private:
    enum class Page : std::uint8_t { closed, main, leaving };

    void close(const RoomContext& room);
    [[nodiscard]] Choice draw_main(const RoomContext& room);
    [[nodiscard]] Choice draw_leaving(const RoomContext& room);

    std::string server_;
    SettingsDialog settings_;
    HostPanel host_;
    std::optional<ResultsDialog> results_;
    Page page_ = Page::closed;
    bool paused_game_ = false;
};

}  // namespace carom::desktop
