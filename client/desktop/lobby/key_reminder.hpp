#pragma once

#include "client/desktop/gui/drawing.hpp"
#include "client/desktop/lobby/request.hpp"

namespace carom::desktop {

// Copies the link that makes another device the same player on that server.
void copy_key_link(App& app, const std::string& server);

// Asks someone who has games on a server to keep their key, until they have copied its link or declined.
class KeyReminder {
public:
    KeyReminder(App& app, const std::string& server);

    // If it is due, it takes its room from the foot of `space`.
    void draw(Box& space);

private:
    App& app_;
    std::string server_;
    Request games_;
    bool has_games_ = false;
};

}  // namespace carom::desktop
