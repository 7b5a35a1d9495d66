#include "client/desktop/field/stage.hpp"

#include "client/desktop/field/scoreboard.hpp"
#include "client/desktop/gui/drawing.hpp"
#include "client/desktop/gui/gui.hpp"
#include "shared/game/paddle.hpp"

namespace carom::desktop {
namespace {

using client::EventKind;

constexpr float frame_width = 3;
constexpr float jolt_reach = 5;

void label_drops(const Scene& scene, const Viewport& viewport) {
    for (const game::DropState& drop : scene.state().drops) {
        const arena::Bonus* bonus = bonus_of(scene.arena, drop.bonus);
        if (bonus == nullptr) continue;
        const Box box = drop_box(viewport, drop);
        TextStyle style{Font::small, palette::ink_on({bonus->color})};
        const Point size = text_size(bonus->label, style);
        style.scale = std::min(0.85F * box.height / size.y, 0.88F * box.width / std::max(size.x, 1.0F));
        draw_text(centre_of(box), bonus->label, style);
    }
}

void point_out_own_paddle(const Scene& scene, const Viewport& viewport) {
    const auto state = std::ranges::find(scene.state().paddles, scene.own_seat, &game::PaddleState::seat);
    const arena::Paddle* paddle = paddle_of(scene.arena, scene.own_seat.value_or(-1));
    if (state == scene.state().paddles.end() || paddle == nullptr) return;

    const Box body = viewport.box(*state);
    const arena::Vector inward = game::inward(paddle->side);
    const Point offset{static_cast<float>(inward.x) * (body.width / 2 + px(36)),
                       static_cast<float>(inward.y) * (body.height / 2 + px(20))};
    // Beside the middle of a floor paddle, where a ball waits to be served.
    const Point aside{static_cast<float>(std::abs(inward.y)) * -body.width / 2, 0};
    const Box pill = box_around(centre_of(body) + offset + aside, px(48, 24));
    const Rgba ink = palette::ink_on({scene.arena.look.background});
    fill(pill, ink, 12);
    draw_text(centre_of(pill), "YOU", {Font::small, palette::ink_on(ink)});
}

void draw_countdown(const Scene& scene, const Viewport& viewport) {
    Point centre = centre_of(viewport.field());
    // Out of the way of a ball that is about to leave the centre spot.
    if (has_opposing_sides(scene.arena)) centre.y -= viewport.field().height / 4;
    fill_disc(centre, px(84), mixed({scene.arena.look.background, 0.85F}, {scene.arena.look.text}, 0.1F));
    draw_text(centre, std::to_string(scene.state().countdown), {Font::huge, {scene.arena.look.text}});
}

std::optional<Cue> cue_of(const client::Event& event, const Scene& scene) {
    const bool playing = scene.own_seat.has_value();
    switch (event.kind) {
        case EventKind::paddle_hit:
            return Cue::paddle;
        case EventKind::bounce:  // A field of hundreds of balls would only hiss.
            return scene.arena.paddles.empty() ? std::nullopt : std::optional{Cue::bounce};
        case EventKind::brick_hit:
            return Cue::dent;
        case EventKind::brick_broken:
            return Cue::shatter;
        case EventKind::goal:
            return playing && event.seat != scene.own_seat ? Cue::miss : Cue::goal;
        case EventKind::life_lost:
            return Cue::miss;
        case EventKind::bonus_caught:
            return Cue::bonus;
        case EventKind::countdown:
            return Cue::count;
        case EventKind::started:
            return Cue::go;
        case EventKind::finished: {
            const bool won = scene.state().winner && (!playing || scene.state().winner == scene.own_seat);
            return won || scene.state().outcome == game::Outcome::cleared ? Cue::victory : Cue::defeat;
        }
    }
    return std::nullopt;
}

}  // namespace

const protocol::RosterPlayer* Scene::player(int seat) const {
    const auto found = std::ranges::find(roster.players, seat, &protocol::RosterPlayer::seat);
    return found != roster.players.end() ? &*found : nullptr;
}

Viewport Stage::draw(const Scene& scene, Box space, float elapsed_s, bool reduce_motion) {
    particles_.advance(elapsed_s);
    if (!reduce_motion) {
        for (const client::Event& event : scene.frame.events) particles_.add(event, scene.arena);
    }

    if (!scene.arena.paddles.empty()) draw_scoreboard(scene, cut_top(space, scoreboard_height));
    const Point jolt = particles_.jolt() * px(jolt_reach);
    const Viewport viewport{scene.arena, {space.left + jolt.x, space.top + jolt.y, space.width, space.height}};
    Gui::current()
        .add_shapes(whole_window())
        .frame(grown(viewport.field(), px(frame_width)), px(frame_width) + 1,
               {scene.arena.look.frame.value_or(palette::border.rgb)});
    ShapeBatch& shapes = Gui::current().add_shapes(viewport.field());
    paint_field(shapes, {scene.arena, scene.state(), viewport, scene.own_seat, !reduce_motion});
    particles_.paint(shapes, viewport);

    label_drops(scene, viewport);
    draw_tallies(scene, viewport.field());
    if (scene.state().phase != game::Phase::playing) point_out_own_paddle(scene, viewport);
    if (scene.state().phase == game::Phase::countdown) draw_countdown(scene, viewport);

    // The pointer is read against the field at rest, or a jolt would move the paddle.
    return {scene.arena, space};
}

void play_sounds(const Scene& scene, Speaker& speaker, int volume) {
    std::optional<Cue> last;
    for (const client::Event& event : scene.frame.events) {
        const std::optional<Cue> cue = cue_of(event, scene);
        if (cue && cue != last) speaker.play(*cue, volume);
        last = cue;
    }
}

}  // namespace carom::desktop
