#pragma once

#include "client/desktop/lobby/arena_picker.hpp"

namespace carom::desktop {

// One frame of an overlay in which to pick an arena.
[[nodiscard]] Verdict arena_dialog(const App& app, ArenaPicker& picker, bool can_cancel);

}  // namespace carom::desktop
