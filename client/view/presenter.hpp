#pragma once

#include <optional>
#include <vector>

#include "client/core/seconds.hpp"
#include "client/view/camera.hpp"
#include "client/view/fling.hpp"
#include "client/view/hud.hpp"
#include "client/view/particles.hpp"
#include "client/view/slow_motion.hpp"
#include "client/view/sounds.hpp"

namespace carom::view {

// What only the client's window knows.
struct Display {
    Vec2 space_px;  // For the field, in the screen's pixels.
    bool reduce_motion = false;
    std::optional<Drag> aim;
    bool whole_field = false;    // However small that makes it.
    bool keeps_picture = false;  // The last frame's is still there, and this one's is painted over it.
};

// All that a client shows and plays in one frame.
struct Presentation {
    DrawList field;
    Hud hud;
    std::vector<Cue> cues;
};

// Turns each frame's situation into plain lists. It remembers what outlasts an event: sparks, and the last goal.
class Presenter {
public:
    // Valid until the next call.
    [[nodiscard]] const Presentation& present(const Situation& situation, const Display& display, client::Seconds now);
    [[nodiscard]] const Presentation& shown() const { return shown_; }

private:
    [[nodiscard]] Canvas begin_picture(const Situation& situation, const SlowMotion::Frame* slowed,
                                       const Display& display, double elapsed_s);
    void write_hud(const Situation& situation, client::Seconds now);

    Presentation shown_;
    Camera camera_;
    Particles particles_;
    SlowMotion slow_motion_;
    bool was_slowed_ = false;
    std::optional<client::Seconds> presented_at_;
    Vec2 space_px_;
    std::optional<game::Event> goal_;
    client::Seconds goal_at_{};
};

}  // namespace carom::view
