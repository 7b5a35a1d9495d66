#include "client/desktop/room/results_dialog.hpp"

namespace carom::desktop {

ResultsDialog::ResultsDialog(const RoomContext& room, const std::string& server)
    : matches_{room.app, server}, leaderboard_{room.app, server}, replay_{room.app, server} {
    const protocol::Welcome& welcome = *room.session.welcome();
    matches_.load(client::with_query("/v1/matches", {{"room", welcome.room}, {"pass", room.situation.roster.pass}}));
    if (welcome.arena_name) leaderboard_.load(client::with_query("/v1/leaderboard", {{"arena", welcome.arena_name}}));
}

bool ResultsDialog::frame(const RoomContext& room) {
    replay_.poll();

    const Layer layer{Layer::overlay};
    const Panel panel{"results", box_around(centre_of(whole_window()), px(1100, 600)), {.padding = 28}};
    Box body = rest_of_panel();
    Box footer = cut_bottom(body, button_height, 16);
    if (room.session.welcome()->arena_name) {
        Box side = cut_right(body, 440, 24);
        draw_text(cut_top(side, 40), Align::left, "Leaderboard", heading_style);
        const Panel list{"leaderboard", side, bare_panel};
        draw_leaderboard(leaderboard_, room.app.name);
    }
    draw_text(cut_top(body, 40), Align::left, "In this room", heading_style);
    {
        const Panel list{"matches", body, bare_panel};
        // A replay takes the window, and so leaves the room.
        draw_matches(matches_, room.controls.in_play ? nullptr : &replay_);
    }
    return !button_at(cut_right(footer, 140), "Done", Tone::primary) && !room.app.controls.went_back();
}

}  // namespace carom::desktop
