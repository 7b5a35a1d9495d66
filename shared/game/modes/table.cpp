#include <array>

#include "shared/game/mode.hpp"
#include "shared/game/modes/breakout.hpp"
#include "shared/game/modes/scene.hpp"
#include "shared/game/modes/versus.hpp"

namespace carom::game {

std::span<const ModeEntry> modes() {
    static const std::array table{
        mode_entry<Scene>("arena"),
        mode_entry<Breakout>("breakout"),
        mode_entry<Versus>("versus"),
    };
    return table;
}

}  // namespace carom::game
