#include "client/desktop/gui/toasts.hpp"

#include "client/desktop/gui/drawing.hpp"
#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {
namespace {

constexpr std::size_t max_toasts = 3;
constexpr float reading_bytes_per_s = 20;
constexpr float max_life_s = 15;

}  // namespace

void Toasts::show(std::string words, Rgba color) {
    std::erase_if(toasts_, [&](const Toast& toast) { return toast.words == words; });
    if (toasts_.size() == max_toasts) toasts_.pop_front();
    const float life_s = std::min(max_life_s, 2 + static_cast<float>(words.size()) / reading_bytes_per_s);
    toasts_.push_back({std::move(words), color, life_s});
}

void Toasts::draw(float elapsed_s) {
    for (Toast& toast : toasts_) toast.left_s -= elapsed_s;
    std::erase_if(toasts_, [](const Toast& toast) { return toast.left_s <= 0; });
    if (toasts_.empty()) return;

    float width = 0;
    for (const Toast& toast : toasts_) width = std::max(width, text_size(toast.words).x + px(48));
    const Box window = whole_window();
    ImGui::SetNextWindowPos({window.width / 2, window.height - px(56)}, ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize({std::min(width, px(760)), 0});
    ImGui::PushStyleColor(ImGuiCol_PopupBg, packed(palette::border));
    // As a tooltip, it stays above overlays.
    ImGui::Begin("toasts", nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    for (const Toast& toast : toasts_) centred_text(toast.words, {.color = toast.color});
    ImGui::End();
    ImGui::PopStyleColor();
}

}  // namespace carom::desktop
