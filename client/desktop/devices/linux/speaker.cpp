#include "client/desktop/devices/speaker.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>

#include "client/view/synth.hpp"

namespace carom::desktop {

class Speaker::Voice {
public:
    explicit Voice(Cue cue) {
        const std::vector<std::int16_t> samples = view::samples_of(cue);
        if (buffer.loadFromSamples(samples.data(), samples.size(), 1, view::samples_per_s)) sound.setBuffer(buffer);
    }

    sf::SoundBuffer buffer;
    sf::Sound sound;
};

void Speaker::play(Cue cue, int volume) {
    if (volume == 0) return;
    if (!voices_.contains(cue)) voices_[cue] = std::make_shared<Voice>(cue);
    voices_[cue]->sound.setVolume(100 * gain_of(volume));
    voices_[cue]->sound.play();
}

}  // namespace carom::desktop
