#pragma once

#include <cstdint>
#include <vector>

#include "client/view/situation.hpp"

namespace carom::view {

enum class Cue : std::uint8_t {
    paddle,
    kick,
    bounce,
    dent,
    shatter,  // The last of the hits.
    goal,
    miss,
    match_point,
    bonus,
    count,
    go,
    victory,
    defeat,
    slow_motion,
    chat,
};

// What the situation's events sound like, each cue once: a chain of explosions is one sound, not fifty.
[[nodiscard]] std::vector<Cue> cues_of(const Situation& situation);

// Without the music, which a goal that is shown again has had already.
[[nodiscard]] std::vector<Cue> hit_cues_of(const Situation& situation);

// Mono, at `samples_per_s`.
[[nodiscard]] std::vector<std::int16_t> samples_of(Cue cue);

}  // namespace carom::view
