#pragma once

#include <map>
#include <memory>

#include "client/view/sounds.hpp"

namespace carom::desktop {

using view::Cue;

// Opens the sound device at the first audible cue, so a muted client never touches it.
class Speaker {
public:
    // `volume` is in percent. A cue that is already sounding starts again.
    void play(Cue cue, int volume);

private:
    // Loudness is heard on a curve; squaring makes the slider feel even.
    static float gain_of(int volume) { return static_cast<float>(volume * volume) / (100 * 100); }

    class Voice;  // Each system has its own.
    std::map<Cue, std::shared_ptr<Voice>> voices_;
};

}  // namespace carom::desktop
