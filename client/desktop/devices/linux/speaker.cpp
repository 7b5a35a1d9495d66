#include "client/desktop/devices/speaker.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <map>

#include "client/view/synth.hpp"

namespace carom::desktop {
namespace {

struct Voice {
    explicit Voice(Cue cue) {
        const std::vector<std::int16_t> samples = view::samples_of(cue);
        if (buffer.loadFromSamples(samples.data(), samples.size(), 1, view::samples_per_s)) sound.setBuffer(buffer);
    }

    sf::SoundBuffer buffer;
    sf::Sound sound;
};

}  // namespace

struct Speaker::Voices {
    std::map<Cue, Voice> by_cue;
};

Speaker::Speaker() : voices_{std::make_unique<Voices>()} {}
Speaker::~Speaker() = default;

void Speaker::play(Cue cue, int volume) {
    if (volume == 0) return;
    sf::Sound& sound = voices_->by_cue.try_emplace(cue, cue).first->second.sound;
    sound.setVolume(100 * gain_of(volume));
    sound.play();
}

}  // namespace carom::desktop
