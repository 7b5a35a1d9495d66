#include "client/desktop/gui/gui.hpp"

#include <cmath>

namespace carom::desktop {
namespace {

// In steps, because each change rebuilds the fonts.
float pixels_per_unit_in(Point window) {
    constexpr float steps = 16;
    return std::max(0.5F, std::floor(std::min(window.x / 1280, window.y / 720) * steps) / steps);
}

// A view that maps pixels to themselves and shows only `clip`, which is what SFML has in place of scissors.
sf::View clipped_view(ImVec4 clip, Point window) {
    const Point start{std::round(clip.x), std::round(clip.y)};
    const Point size = Point{std::round(clip.z), std::round(clip.w)} - start;
    sf::View view{Box{start, size}};
    view.setViewport({start.x / window.x, start.y / window.y, size.x / window.x, size.y / window.y});
    return view;
}

}  // namespace

Gui::Gui() : context_{ImGui::CreateContext(), ImGui::DestroyContext} {
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;

    shape_texture_.loadFromImage(ShapeBatch::make_texture());
    shape_texture_.setSmooth(true);
    shape_texture_.generateMipmap();
}

Gui& Gui::current() { return *static_cast<Gui*>(ImGui::GetIO().UserData); }

void Gui::begin_frame(sf::Vector2u window_size, float elapsed_s) {
    const Point window{window_size};
    if (const float scale = pixels_per_unit_in(window); scale != pixels_per_unit_) {
        pixels_per_unit_ = scale;
        ImGui::GetStyle() = make_theme(scale);
    }
    fonts_.update(pixels_per_unit_);
    batches_used_ = 0;

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {window.x, window.y};
    io.DeltaTime = std::max(elapsed_s, 1e-4F);
    input_.feed_frame();
    ImGui::NewFrame();
}

void Gui::end_frame() { ImGui::Render(); }

ShapeBatch& Gui::add_shapes(Box clip) {
    if (batches_used_ == batches_.size()) batches_.push_back(std::make_unique<ShapeBatch>());
    ShapeBatch& batch = *batches_[batches_used_++];
    batch.clear();

    // The callback only marks the batch's place among ImGui's commands.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect({clip.left, clip.top}, {far_corner(clip).x, far_corner(clip).y}, true);
    list.AddCallback([](const ImDrawList*, const ImDrawCmd*) {}, &batch);
    list.PopClipRect();
    return batch;
}

void Gui::render(sf::RenderTarget& target) {
    const ImDrawData& data = *ImGui::GetDrawData();
    target.clear(to_sfml(palette::page));
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) render(target, list, command);
    }
}

void Gui::render(sf::RenderTarget& target, const ImDrawList& list, const ImDrawCmd& command) {
    const ImVec4 clip = command.ClipRect;
    if (clip.z - clip.x < 1 || clip.w - clip.y < 1) return;
    target.setView(clipped_view(clip, Point{target.getSize()}));

    if (command.UserCallback != nullptr) {
        const auto quads = static_cast<const ShapeBatch*>(command.UserCallbackData)->quads();
        target.draw(quads.data(), quads.size(), sf::Quads, &shape_texture_);
        return;
    }

    const auto* texture =
        command.TextureId != nullptr ? static_cast<sf::Texture*>(command.TextureId) : &fonts_.texture();
    const Point texels{texture->getSize()};
    triangles_.resize(std::max<std::size_t>(triangles_.size(), command.ElemCount));
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
    for (std::size_t index = 0; index < command.ElemCount; ++index) {
        const ImDrawVert& from = vertices[indices[index]];
        sf::Vertex& to = triangles_[index];
        to.position = {from.pos.x, from.pos.y};
        to.texCoords = {from.uv.x * texels.x, from.uv.y * texels.y};
        to.color.r = static_cast<std::uint8_t>(from.col >> IM_COL32_R_SHIFT);
        to.color.g = static_cast<std::uint8_t>(from.col >> IM_COL32_G_SHIFT);
        to.color.b = static_cast<std::uint8_t>(from.col >> IM_COL32_B_SHIFT);
        to.color.a = static_cast<std::uint8_t>(from.col >> IM_COL32_A_SHIFT);
    }
    target.draw(triangles_.data(), command.ElemCount, sf::Triangles, texture);
}

}  // namespace carom::desktop
