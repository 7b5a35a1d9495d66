#include <ranges>

#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"
#include "client/desktop/screens/settings_dialog.hpp"

namespace carom::desktop {
namespace {

class ServerScreen : public Screen {
public:
    explicit ServerScreen(App& app) : app_{app}, settings_{app} {}

    std::string title() const override { return "Choose a server"; }

    void frame() override {
        if (starting_) await_local_server();
        if (app_.controls.pasted() && !settings_.is_open()) follow(app_, pasted_text());
        draw_page();
        settings_.frame();
    }

private:
    void draw_page() {
        const Layer layer{Layer::menu};
        const Card card{"servers", begin_card_page(app_), 520};
        const char* const meaning =
            LocalServer::can_open ? "Runs a server until you quit" : "Alone, with bots or two on one keyboard";
        if (big_button(starting_ ? "Starting..." : "Play on this computer", meaning, Tone::primary)) {
            if (!app_.local_server) app_.local_server = LocalServer::start(app_.network, app_.lan_address);
            starting_ = true;
        }
        if (bool open = app_.lan_address.has_value();
            LocalServer::can_open && toggle("Open to the local network", open))
            open_to_network(open);
        gap(8);
        text("OR JOIN OTHERS", caption_style);
        const bool entered = text_box({"An invitation, a server or a replay file", 2000, 350}, typed_);
        ImGui::SameLine();
        if (button("Go", Tone::plain, stretch) || entered) follow(app_, typed_);
        draw_recent_servers();
        gap(4);
        if (button("Settings", Tone::quiet, share_of_line(2))) settings_.open();
        ImGui::SameLine();
        if (button("Quit", Tone::quiet, stretch)) app_.quitting = true;
    }

    void open_to_network(bool open) {
        app_.lan_address = open ? lan_address() : std::nullopt;
        if (open && !app_.lan_address)
            return app_.toasts.show("This computer is on no local network.", palette::danger);
        // It saves its rooms as it stops, and the next one takes them up.
        app_.local_server.reset();
        starting_ = false;
    }

    void draw_recent_servers() {
        const std::vector<std::string>& recent = app_.settings.recent_servers;
        if (recent.empty()) return;
        gap(8);
        text("RECENT", caption_style);
        for (const std::string& server : recent | std::views::take(max_recent_servers)) {
            if (button(server, Tone::plain, stretch)) follow(app_, server);
        }
    }

    void await_local_server() {
        const auto outcome = app_.local_server->poll();
        if (!outcome) return;
        starting_ = false;
        if (*outcome) return follow(app_, **outcome);
        app_.toasts.show(outcome->error(), palette::danger);
        app_.local_server.reset();
    }

    App& app_;
    SettingsDialog settings_;
    std::string typed_;
    bool starting_ = false;
};

}  // namespace

std::unique_ptr<Screen> server_screen(App& app) { return std::make_unique<ServerScreen>(app); }

}  // namespace carom::desktop
