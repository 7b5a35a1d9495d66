#pragma once

#include <cstdint>
#include <memory>

namespace carom::desktop {

enum class Cue : std::uint8_t { paddle, bounce, dent, shatter, goal, miss, bonus, count, go, victory, defeat, chat };

// Opens the sound device at the first audible cue, so a muted client never touches it.
class Speaker {
public:
    Speaker();
    ~Speaker();

    // `volume` is in percent. A cue that is already sounding starts again.
    void play(Cue cue, int volume);

private:
    struct Voices;
    std::unique_ptr<Voices> voices_;
};

}  // namespace carom::desktop
