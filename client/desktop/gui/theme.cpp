#include <utility>

#include "client/desktop/gui/drawing.hpp"
#include "client/desktop/gui/gui.hpp"

namespace carom::desktop {

ImGuiStyle make_theme(float pixels_per_unit) {
    ImGuiStyle style;
    style.WindowPadding = {16, 16};
    style.FramePadding = {14, 9};
    style.ItemSpacing = {10, 10};
    style.ItemInnerSpacing = {10, 6};
    style.WindowRounding = style.ChildRounding = style.PopupRounding = 10;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 8;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 16;
    style.DisabledAlpha = 0.45F;
    style.ScaleAllSizes(pixels_per_unit);

    using namespace palette;
    constexpr auto colors = std::to_array<std::pair<ImGuiCol, Rgba>>({
        {ImGuiCol_Text, palette::text},
        {ImGuiCol_TextDisabled, faded(muted, 0.7F)},
        {ImGuiCol_TextSelectedBg, faded(accent, 0.35F)},
        {ImGuiCol_WindowBg, panel},
        {ImGuiCol_ChildBg, clear},
        {ImGuiCol_PopupBg, panel},
        {ImGuiCol_Border, border},
        {ImGuiCol_FrameBg, raised},
        {ImGuiCol_FrameBgHovered, border},
        {ImGuiCol_FrameBgActive, border},
        {ImGuiCol_SliderGrab, accent},
        {ImGuiCol_SliderGrabActive, accent},
        {ImGuiCol_ScrollbarBg, clear},
        {ImGuiCol_ScrollbarGrab, border},
        {ImGuiCol_ScrollbarGrabHovered, muted},
        {ImGuiCol_ScrollbarGrabActive, muted},
        {ImGuiCol_NavHighlight, palette::text},
    });
    for (const auto& [role, color] : colors) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(packed(color));
    return style;
}

}  // namespace carom::desktop
