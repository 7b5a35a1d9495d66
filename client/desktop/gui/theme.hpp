#pragma once

#include <imgui.h>

#include "client/desktop/gui/palette.hpp"

namespace carom::desktop {

[[nodiscard]] constexpr ImU32 packed(Rgba color) {
    return IM_COL32(color.red(), color.green(), color.blue(), color.alpha());
}

[[nodiscard]] ImGuiStyle make_theme(float pixels_per_unit);

}  // namespace carom::desktop
