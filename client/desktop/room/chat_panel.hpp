#pragma once

#include <deque>

#include "client/desktop/room/room_context.hpp"

namespace carom::desktop {

class ChatPanel {
public:
    // With no name, the line is the room's own.
    void add(const std::string& name, const std::string& words);
    void focus() { wants_focus_ = true; }
    void draw(const RoomContext& room, Box space);

private:
    struct Line {
        std::string name, words;
        float height_px = 0;  // As last drawn.
    };

    void draw_lines(Box space);

    std::deque<Line> lines_;
    std::string typed_;
    bool wants_focus_ = false;
};

}  // namespace carom::desktop
