#include "client/view/camera.hpp"

#include <cmath>

#include "client/core/snapshot_queries.hpp"

namespace carom::view {
namespace {

// The smallest that a pitch is drawn, in the screen's pixels for one of its own. Its discs are then some 20 across.
constexpr double least_scale = 0.65;
constexpr double catch_up_per_s = 5;
constexpr double own_disc_leeway = 0.35;  // How far from the picture's middle it may be, as a share of the picture.
constexpr double close_up_zoom = 1.9;
constexpr double marker_pixels = 14;

Rect within_field(const arena::Arena& arena, Vec2 centre, Vec2 size) {
    const Rect centres{size.x / 2, size.y / 2, std::max(arena.width - size.x, 0.0),
                       std::max(arena.height - size.y, 0.0)};
    return centred_box(nearest_point(centres, centre), size.x, size.y);
}

Vec2 wanted_centre(const Situation& situation, Vec2 size) {
    const game::Snapshot& state = situation.state;
    const Vec2 ball = state.balls.empty() ? Vec2{} : client::position_of(state.balls.front());
    const std::optional<Vec2> own = client::centre_of_seat(state, situation.own_seat);
    if (!own) return ball;
    const Vec2 leeway = size * (2 * own_disc_leeway);
    return nearest_point(centred_box(*own, leeway.x, leeway.y), (*own + ball) / 2);
}

}  // namespace

Rect Camera::follow(const Situation& situation, Vec2 space_px, double elapsed_s) {
    const Rect field{0, 0, situation.arena.width, situation.arena.height};
    const Vec2 most = space_px / least_scale;
    const bool fits = most.x >= field.width && most.y >= field.height;
    if (situation.kind.control != game::Control::disc || fits || most.x <= 0 || most.y <= 0) return field;

    const Vec2 size{std::min(most.x, field.width), std::min(most.y, field.height)};
    const Vec2 wanted = wanted_centre(situation, size);
    const Vec2 eased = wanted + (centre_.value_or(wanted) - wanted) * std::exp(-catch_up_per_s * elapsed_s);
    const Rect visible = within_field(situation.arena, eased, size);
    centre_ = visible.centre();
    return visible;
}

Rect close_up(const Situation& situation, Rect live, const game::Snapshot& again, double progress) {
    if (again.balls.empty()) return live;
    // A scrolling picture is close already, and a result's caption would cover a ball in the middle.
    const bool zooms = live.width >= situation.arena.width && live.height >= situation.arena.height &&
                       situation.state.phase == game::Phase::playing;
    const Vec2 size = Vec2{live.width, live.height} / (zooms ? std::lerp(1, close_up_zoom, progress) : 1);
    return within_field(situation.arena, client::position_of(again.balls.front()), size);
}

void draw_ball_marker(const Canvas& canvas, const Situation& situation) {
    if (situation.kind.control != game::Control::disc || situation.state.balls.empty()) return;
    const game::BallState& ball = situation.state.balls.front();
    const Vec2 position = client::position_of(ball);
    if (overlaps(canvas.list.visible(), position, ball.radius)) return;

    const double size = marker_pixels * canvas.pixel;
    const Vec2 place = nearest_point(grown(canvas.list.visible(), -1.5 * size), position);
    const Vec2 towards = (position - place) * (size / length(position - place));
    for (const auto& [scale, color] : {std::pair{1.3, colors::dark}, std::pair{1.0, Rgba{ball.color}}}) {
        const Vec2 ahead = towards * scale, aside = left_of(ahead) * 0.75;
        canvas.list.quad({place + ahead, place - ahead * 0.6 + aside, place - ahead * 0.2, place - ahead * 0.6 - aside},
                         color);
    }
}

}  // namespace carom::view
