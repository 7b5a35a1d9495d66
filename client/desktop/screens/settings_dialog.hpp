#pragma once

#include "client/desktop/app.hpp"

namespace carom::desktop {

// Lies over whichever screen opened it, so a game goes on underneath.
class SettingsDialog {
public:
    explicit SettingsDialog(App& app) : app_{app} {}

    void open() { open_ = true; }
    [[nodiscard]] bool is_open() const { return open_; }

    void frame();

private:
    struct Slot {
        Action action;
        std::size_t index;

        bool operator==(const Slot&) const = default;
    };

    void draw_general();
    void draw_keys();
    void take_key();

    App& app_;
    bool open_ = false;
    std::optional<Slot> listening_;
};

}  // namespace carom::desktop
