#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom::view {

constexpr unsigned samples_per_s = 44100;

// A struck tone that dies away, gliding in pitch as it does.
struct Note {
    double start_s = 0;
    double length_s = 0.1;
    double pitch_hz = 440;
    double glide = 1;     // The last pitch as a multiple of the first.
    double overtone = 0;  // How much of the third harmonic: 0 is a flute, 0.4 nearly a square wave.
    double loudness = 0.5;
    bool noise = false;  // A hiss up to about the pitch, in place of a tone.
    double attack_s = 0.003;
};

// Mono samples that start and end in silence, so that playing them does not click.
[[nodiscard]] std::vector<std::int16_t> synthesise(std::span<const Note> notes);

}  // namespace carom::view
