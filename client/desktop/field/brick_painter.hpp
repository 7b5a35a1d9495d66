#pragma once

#include "client/desktop/field/viewport.hpp"
#include "shared/game/snapshot.hpp"

namespace carom::desktop {

// Each property has a mark of its own, so that none is told by colour alone. A brick that grew has no `design`.
void paint_brick(ShapeBatch& shapes, const Viewport& viewport, const arena::Look& look, const game::BrickState& state,
                 const arena::Brick* design);

}  // namespace carom::desktop
