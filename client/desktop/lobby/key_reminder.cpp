#include "client/desktop/lobby/key_reminder.hpp"

#include "client/desktop/gui/widgets.hpp"

namespace carom::desktop {

void copy_key_link(App& app, const std::string& server) {
    copy_to_clipboard(client::key_link(server, {player_key(app.settings, server), app.name}));
    app.settings.kept_keys[server] = true;
    app.toasts.show(
        "Your key link is copied. Open it on another device to play there as yourself. Give it to nobody else.");
}

KeyReminder::KeyReminder(App& app, const std::string& server) : app_{app}, server_{server}, games_{app, server} {
    // The games of a server that this client runs would be lost with the key.
    const bool is_own = app.local_server && app.local_server->poll() == LocalServer::Outcome{server};
    if (is_own || !app.settings.player_keys.contains(server) || app.settings.kept_keys.contains(server)) return;
    games_.post("/v1/my-matches", protocol::OwnMatches{player_key(app.settings, server)});
}

void KeyReminder::draw(Box& space) {
    if (const auto page = games_.take<protocol::MatchPage>()) has_games_ = *page && !(*page)->matches.empty();
    if (!has_games_ || app_.settings.kept_keys.contains(server_)) return;
    move_to(cut_bottom(space, 2 * button_height));
    text("Your name and rating hang on a key that only this computer has.", {.color = palette::accent});
    if (button("Copy my key link", Tone::plain, share_of_line(2))) copy_key_link(app_, server_);
    ImGui::SameLine();
    if (button("No thanks", Tone::quiet, stretch)) app_.settings.kept_keys[server_] = true;
}

}  // namespace carom::desktop
