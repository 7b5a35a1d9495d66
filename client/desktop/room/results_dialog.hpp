#pragma once

#include "client/desktop/lobby/lists.hpp"
#include "client/desktop/room/room_context.hpp"

namespace carom::desktop {

// A room's own games, beside the leaderboard that it plays for.
class ResultsDialog {
public:
    ResultsDialog(const RoomContext& room, const std::string& server);

    // Returns false once it has been closed.
    [[nodiscard]] bool frame(const RoomContext& room);

private:
    MatchListing matches_;
    Leaderboard leaderboard_;
    ReplayRequest replay_;
};

}  // namespace carom::desktop
