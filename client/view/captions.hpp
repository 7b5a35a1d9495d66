#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/view/situation.hpp"

namespace carom::view {

// Around a name in a right-to-left script, these keep it from reordering the sentence that it is in.
constexpr std::string_view isolate_start = "\u2068", isolate_end = "\u2069";

// Words over the field.
struct Caption {
    // A `count` is one large number, and `news` a line at the top that leaves play in view.
    enum class Tone : std::uint8_t { plain, count, lost, news };

    std::string title;
    std::string detail;
    Tone tone = Tone::plain;

    bool operator==(const Caption&) const = default;
};

// Keeps a right-to-left name from reordering the sentence around it.
[[nodiscard]] std::string isolated(const std::string& name);

// Who is being waited for, the countdown, why play is paused, or how it ended. Nothing during play.
[[nodiscard]] std::optional<Caption> caption_of(const Situation& situation);

// What happened in the game whose result is up: a few lines, each after a line break.
[[nodiscard]] std::string statistics_lines(const Situation& situation);

// Who scored, and whether the next point can win.
[[nodiscard]] Caption goal_caption(const Situation& situation, const game::Event& goal);

// Whether one more point wins the contest for somebody.
[[nodiscard]] bool is_match_point(const Situation& situation);

// The points of all the seats together.
[[nodiscard]] std::int64_t total_score(const game::Snapshot& state);

// "1:05".
[[nodiscard]] std::string clock_text(double seconds);

}  // namespace carom::view
