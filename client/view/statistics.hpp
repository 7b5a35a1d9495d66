#pragma once

#include <string>

#include "client/view/situation.hpp"

namespace carom::view {

// What happened in the game whose result is up: a few lines, each after a line break.
[[nodiscard]] std::string statistics_lines(const Situation& situation);

}  // namespace carom::view
