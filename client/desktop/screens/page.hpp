#pragma once

#include "client/desktop/app.hpp"
#include "client/desktop/gui/widgets.hpp"

// What the menu screens have in common.
namespace carom::desktop {

// Faint balls drifting behind the whole window.
void draw_backdrop(const App& app);

// "carom", with a ball for its o.
void draw_wordmark(Box line, Align align);

// The window less its margins, and no wider than is comfortable to read.
[[nodiscard]] Box page_box();

// Draws the backdrop and the wordmark, and returns the centre for a card below it.
[[nodiscard]] Point begin_card_page(const App& app);

enum class Verdict : std::uint8_t { undecided, chosen, cancelled };

// The last line of a card. A button with no label is left out, and going back counts as the first.
[[nodiscard]] Verdict verdict_buttons(const App& app, std::string_view cancel, std::string_view choose);

// In the middle of an empty list.
void draw_placeholder(std::string_view words, TextStyle style = muted_style);

}  // namespace carom::desktop
