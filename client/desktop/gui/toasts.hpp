#pragma once

#include <deque>
#include <string>

#include "client/desktop/gui/palette.hpp"

namespace carom::desktop {

// Short messages that show over any screen for as long as they take to read, and take no input.
class Toasts {
public:
    void show(std::string words, Rgba color = palette::text);
    void draw(float elapsed_s);

private:
    struct Toast {
        std::string words;
        Rgba color;
        float left_s = 0;
    };

    std::deque<Toast> toasts_;
};

}  // namespace carom::desktop
