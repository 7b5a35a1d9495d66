#include "client/view/brick_drawing.hpp"

#include "client/core/snapshot_queries.hpp"

namespace carom::view {
namespace {

constexpr int max_pips = 5;
constexpr double min_marked_pixels = 7;

// A brick's middle, in steps of a quarter of its shorter side.
struct BrickFace {
    DrawList& list;
    Vec2 centre;
    double step;
    Rgba ink;

    [[nodiscard]] Vec2 at(Vec2 steps) const { return centre + steps * step; }
    void stroke(Vec2 from, Vec2 to) const { list.line(at(from), at(to), step / 2.5, ink); }
};

void mark_hits(const BrickFace& face, int hits, bool below_mark) {
    if (hits > max_pips) {
        const Vec2 place = face.at({below_mark ? 3.2 : 0, 0});
        return face.list.text(std::to_string(hits), place, 2.6 * face.step, 3.6 * face.step, face.ink);
    }
    for (int pip = 0; pip < hits; ++pip) {
        face.list.disc(face.at({0.6 * (2 * pip + 1 - hits), below_mark ? 1.4 : 0}), 0.38 * face.step, face.ink);
    }
}

// Returns whether it drew anything.
bool mark_kind(const BrickFace& face, const arena::Brick& design) {
    if (design.explosive) {
        for (const Vec2 ray : {Vec2{1.2, 0}, Vec2{0, 1.2}, Vec2{0.85, 0.85}, Vec2{0.85, -0.85}}) face.stroke(-ray, ray);
    } else if (design.chaotic) {
        for (const double x : {-2.0, 0.0}) {
            face.stroke({x, 0.6}, {x + 1, -0.6});
            face.stroke({x + 1, -0.6}, {x + 2, 0.6});
        }
    } else if (design.grows) {
        face.stroke({-1, 0}, {1, 0});
        face.stroke({0, -1}, {0, 1});
    } else if (design.bonus) {
        face.list.quad({face.at({-1, 0}), face.at({0, -1}), face.at({1, 0}), face.at({0, 1})}, face.ink);
    }
    return design.explosive || design.chaotic || design.grows || design.bonus;
}

void mark_armor(const BrickFace& face, Rect whole) {
    const Rect plate = grown(whole, -0.7 * face.step);
    const double thickness = face.step / 3;
    for (const double y : {plate.y, plate.bottom()}) {
        face.list.line({plate.x - thickness / 2, y}, {plate.right() + thickness / 2, y}, thickness, face.ink);
    }
    for (const double x : {plate.x, plate.right()}) {
        face.list.line({x, plate.y + thickness / 2}, {x, plate.bottom() - thickness / 2}, thickness, face.ink);
    }
}

}  // namespace

void draw_brick(DrawList& list, const arena::Look& look, const game::BrickState& state, const arena::Brick* design,
                double pixel) {
    const Rgba color{state.color};
    const Rect whole = client::rect_of(state);
    const double size = std::min(whole.width, whole.height);
    // Without an outline, a hair of background keeps bricks that touch apart.
    const Rect body = grown(whole, look.brick_outline ? -look.outline_width : -size / 32);
    if (look.brick_outline) list.box(whole, {*look.brick_outline});
    if (size < min_marked_pixels * pixel) return list.box(body, color);
    const double corner = look.brick_outline ? 0 : size / 8, bevel = size / 9;
    list.box(body, color, corner);
    list.box({body.x + corner, body.y + bevel / 2, body.width - 2 * corner, bevel}, lightened(color, 0.35F));
    list.box({body.x, body.bottom() - bevel, body.width, bevel}, darkened(color, 0.25F), corner);

    const BrickFace face{list, whole.centre(), size / 4, faded(ink_on(color), 0.75)};
    const bool marked = design != nullptr && mark_kind(face, *design);
    if (design != nullptr && design->armored) return mark_armor(face, whole);
    if (design != nullptr && design->heal_every > 0) {
        for (const double x : {-2.6, 2.6}) face.stroke({x, -1}, {x, 1});
    }
    if (state.hits > 1) mark_hits(face, state.hits, marked);
}

}  // namespace carom::view
