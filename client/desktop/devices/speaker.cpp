#include "client/desktop/devices/speaker.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <map>

#include "client/desktop/devices/synth.hpp"

namespace carom::desktop {
namespace {

constexpr double c4 = 261.63, e4 = 329.63, g4 = 392.00, c5 = 523.25, e5 = 659.26, g5 = 783.99, c6 = 1046.5;

std::vector<Note> arpeggio(std::initializer_list<double> pitches_hz, double gap_s, double length_s) {
    std::vector<Note> notes;
    for (const double pitch_hz : pitches_hz) {
        const double start_s = gap_s * static_cast<double>(notes.size());
        notes.push_back({.start_s = start_s, .length_s = length_s, .pitch_hz = pitch_hz, .overtone = 0.15});
    }
    return notes;
}

std::vector<Note> notes_of(Cue cue) {
    switch (cue) {
        case Cue::paddle:
            return {{.length_s = 0.12, .pitch_hz = g4, .glide = 1.15, .overtone = 0.3, .loudness = 0.7}};
        case Cue::bounce:
            return {{.length_s = 0.07, .pitch_hz = c4, .glide = 0.9, .overtone = 0.2, .loudness = 0.3}};
        case Cue::dent:
            return {{.length_s = 0.06, .pitch_hz = e5, .glide = 0.8, .overtone = 0.4}};
        case Cue::shatter:
            return arpeggio({g5, c6}, 0.03, 0.14);
        case Cue::goal:
            return arpeggio({c5, e5, g5}, 0.07, 0.35);
        case Cue::miss:
            return {{.length_s = 0.5, .pitch_hz = c4, .glide = 0.4, .overtone = 0.35, .loudness = 0.7}};
        case Cue::bonus:
            return {{.length_s = 0.25, .pitch_hz = c5, .glide = 3, .overtone = 0.1}};
        case Cue::count:
            return {{.length_s = 0.2, .pitch_hz = c5}};
        case Cue::go:
            return {{.length_s = 0.45, .pitch_hz = c6}};
        case Cue::victory:
            return arpeggio({c5, e5, g5, c6}, 0.12, 0.8);
        case Cue::defeat:
            return arpeggio({g4, e4, c4}, 0.18, 0.7);
        case Cue::chat:
            return {{.length_s = 0.1, .pitch_hz = g5, .loudness = 0.2}};
    }
    return {};
}

struct Voice {
    explicit Voice(Cue cue) {
        const std::vector<std::int16_t> samples = synthesise(notes_of(cue));
        if (buffer.loadFromSamples(samples.data(), samples.size(), 1, samples_per_s)) sound.setBuffer(buffer);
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
    // Loudness is heard on a curve; squaring makes the slider feel even.
    sound.setVolume(static_cast<float>(volume * volume) / 100);
    sound.play();
}

}  // namespace carom::desktop
