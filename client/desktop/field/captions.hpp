#pragma once

#include <string>

#include "client/desktop/field/stage.hpp"
#include "protocol/error.hpp"

// What the client says about a game, apart from how it is drawn.
namespace carom::desktop {

struct Caption {
    std::string headline;
    std::string detail;
    bool bad_news = false;
};

// Who is being waited for, why play is paused, or how it ended. Nothing while a game counts down or plays.
[[nodiscard]] std::optional<Caption> caption_of(const Scene& scene);

[[nodiscard]] std::string_view headline_of(protocol::ErrorCode code);
[[nodiscard]] std::string_view phase_label(game::Phase phase);

// "1 ball", "2 balls".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

}  // namespace carom::desktop
