#pragma once

#include <imgui.h>
#include <SFML/Graphics/RenderTarget.hpp>
#include <memory>
#include <vector>

#include "client/desktop/gui/fonts.hpp"
#include "client/desktop/gui/gui_input.hpp"
#include "client/desktop/gui/palette.hpp"
#include "client/desktop/gui/shape_batch.hpp"

namespace carom::desktop {

// Dear ImGui on SFML. Screens are laid out for at least 1280×720 units, and a unit grows with the window.
class Gui {
public:
    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    // The one whose frame is being built.
    [[nodiscard]] static Gui& current();

    void begin_frame(sf::Vector2u window_size, float elapsed_s);
    void end_frame();
    void render(sf::RenderTarget& target);

    // An empty batch that is drawn at this point of the current ImGui window, cut to `clip`.
    [[nodiscard]] ShapeBatch& add_shapes(Box clip);

    [[nodiscard]] float pixels_per_unit() const { return pixels_per_unit_; }
    [[nodiscard]] GuiInput& input() { return input_; }
    [[nodiscard]] Fonts& fonts() { return fonts_; }

private:
    void render(sf::RenderTarget& target, const ImDrawList& list, const ImDrawCmd& command);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    GuiInput input_;
    Fonts fonts_;
    sf::Texture shape_texture_;
    std::vector<std::unique_ptr<ShapeBatch>> batches_;
    std::size_t batches_used_ = 0;
    std::vector<sf::Vertex> triangles_;
    float pixels_per_unit_ = 0;
};

[[nodiscard]] ImGuiStyle make_theme(float pixels_per_unit);

}  // namespace carom::desktop
