#include "client/view/synth.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace carom::view {
namespace {

std::size_t sample_count(double seconds) { return static_cast<std::size_t>(seconds * samples_per_s); }

void mix_in(const Note& note, std::vector<double>& mix) {
    const std::size_t first = sample_count(note.start_s);
    const std::size_t count = sample_count(note.length_s);
    mix.resize(std::max(mix.size(), first + count));

    std::minstd_rand random;
    double angle = 0, hiss = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const double progress = static_cast<double>(index) / static_cast<double>(count);
        const double envelope = std::min(1.0, progress * note.length_s / note.attack_s) * std::pow(1 - progress, 3);
        const double turn = 2 * std::numbers::pi * note.pitch_hz * std::pow(note.glide, progress) / samples_per_s;
        // White noise through a low-pass filter, scaled to be as loud at any pitch.
        hiss += (2.0 * static_cast<double>(random()) / std::minstd_rand::max() - 1 - hiss) * turn / (1 + turn);
        const double wave =
            note.noise ? hiss * std::sqrt(1 + 2 / turn) : std::sin(angle) + note.overtone * std::sin(3 * angle);
        mix[first + index] += note.loudness * envelope * wave;
        angle += turn;
    }
}

}  // namespace

std::vector<std::int16_t> synthesise(std::span<const Note> notes) {
    std::vector<double> mix;
    for (const Note& note : notes) mix_in(note, mix);

    std::vector<std::int16_t> samples(mix.size());
    std::ranges::transform(mix, samples.begin(), [](double level) {
        return static_cast<std::int16_t>(std::tanh(level) * std::numeric_limits<std::int16_t>::max());
    });
    return samples;
}

}  // namespace carom::view
