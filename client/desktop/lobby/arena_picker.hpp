#pragma once

#include "client/desktop/lobby/arena_picture.hpp"
#include "client/desktop/lobby/listing.hpp"

namespace carom::desktop {

using ArenaListing = Listing<protocol::ArenaPage, &protocol::ArenaPage::arenas>;

// A server's arenas and campaigns, to search and choose from, and a preview of the one that was chosen last.
class ArenaPicker {
public:
    ArenaPicker(App& app, const std::string& server);

    // Call in every frame that draws either part.
    void poll();
    void draw_list(Box space);
    void draw_preview(Box space) { picture_.draw(chosen().name, space); }

    // Both parts, as an overlay.
    [[nodiscard]] Verdict draw_dialog(bool can_cancel);

    [[nodiscard]] const protocol::ArenaInfo& chosen() const { return app_.chosen_arenas.at(server_); }
    void choose(const protocol::ArenaInfo& arena);

private:
    void take_remembered(const protocol::ArenaPage& page);

    App& app_;
    std::string server_;
    Request remembered_;  // Looks up the arena that an earlier run chose.
    ArenaListing arenas_;
    std::string query_;
    std::optional<client::Seconds> search_at_;
    ArenaPicture picture_;
};

// "2 seats", "10 levels" or "To watch".
[[nodiscard]] std::string describe(const protocol::ArenaInfo& arena);

}  // namespace carom::desktop
