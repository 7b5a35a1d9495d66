#pragma once

#include "client/desktop/room/room_connection.hpp"

namespace carom::desktop {

// Another person at this computer, who has a connection and a seat of their own, and half of the keyboard.
class SecondPlayer {
public:
    SecondPlayer(App& app, Visit visit);
    SecondPlayer(const SecondPlayer&) = delete;
    SecondPlayer& operator=(const SecondPlayer&) = delete;
    ~SecondPlayer();

    // Plays one frame, and returns the first player's picture with this one's prediction in it.
    [[nodiscard]] game::Snapshot frame(const game::Snapshot& first, std::optional<int> first_seat, bool in_menu);

    [[nodiscard]] client::RoomSession& session() { return connection_.session(); }

private:
    App& app_;
    SecondControls controls_;
    RoomConnection connection_;
    bool wants_seat_ = true;
};

}  // namespace carom::desktop
