#include "client/desktop/field/brick_painter.hpp"

namespace carom::desktop {
namespace {

constexpr int max_pips = 5;
constexpr float min_marked_size_px = 7;

// A brick's middle, in steps of a quarter of its shorter side.
struct Face {
    ShapeBatch& shapes;
    Point centre;
    float step;
    Rgba ink;

    void stroke(Point from, Point to) const { shapes.line(centre + from * step, centre + to * step, step / 2.5F, ink); }
    void dot(Point at, float radius) const { shapes.disc(centre + at * step, radius * step, ink); }
};

void mark_hits(const Face& face, int hits, float y) {
    const int pips = std::min(hits, max_pips);
    for (int pip = 0; pip < pips; ++pip) face.dot({1.2F * static_cast<float>(2 * pip + 1 - pips) / 2, y}, 0.38F);
}

// Returns whether it drew anything.
bool mark_kind(const Face& face, const arena::Brick& design) {
    if (design.explosive) {
        for (const Point ray : {Point{1.2F, 0}, Point{0, 1.2F}, Point{0.85F, 0.85F}, Point{0.85F, -0.85F}}) {
            face.stroke(-ray, ray);
        }
    } else if (design.chaotic) {
        for (const float x : {-2.0F, 0.0F}) {
            face.stroke({x, 0.6F}, {x + 1, -0.6F});
            face.stroke({x + 1, -0.6F}, {x + 2, 0.6F});
        }
    } else if (design.grows) {
        face.stroke({-1, 0}, {1, 0});
        face.stroke({0, -1}, {0, 1});
    } else if (design.bonus) {
        const Point centre = face.centre;
        const float reach = face.step;
        face.shapes.polygon(
            {centre - Point{reach, 0}, centre - Point{0, reach}, centre + Point{reach, 0}, centre + Point{0, reach}},
            face.ink);
    }
    return design.explosive || design.chaotic || design.grows || design.bonus;
}

}  // namespace

void paint_brick(ShapeBatch& shapes, const Viewport& viewport, const arena::Look& look, const game::BrickState& state,
                 const arena::Brick* design) {
    if (state.hidden) return;
    const Rgba color{state.color};
    const Box whole = viewport.box(state);
    const float size = std::min(whole.width, whole.height);
    // Without an outline, a hair of background keeps bricks that touch apart.
    const Box body = grown(whole, look.brick_outline ? -viewport.length(look.outline_width) : -size / 32);
    if (look.brick_outline) shapes.box(whole, {*look.brick_outline});
    if (size < min_marked_size_px) return shapes.box(body, color);
    shapes.rounded_box(body, look.brick_outline ? 0 : size / 8, color);

    const Face face{shapes, centre_of(whole), size / 4, faded(palette::ink_on(color), 0.75F)};
    const bool marked = design != nullptr && mark_kind(face, *design);
    if (design != nullptr && design->armored) return shapes.frame(grown(whole, -size / 7), size / 12, face.ink);
    if (design != nullptr && design->heal_every > 0) {
        for (const float x : {-2.6F, 2.6F}) face.stroke({x, -1}, {x, 1});
    }
    if (state.hits > 1) mark_hits(face, state.hits, marked ? 1.4F : 0);
}

}  // namespace carom::desktop
