#include "client/view/disc_drawing.hpp"

#include "client/core/snapshot_queries.hpp"

namespace carom::view {
namespace {

constexpr double name_pixels = 12;
constexpr std::size_t max_lit_goals = 4;
constexpr int mown_stripes = 15;
constexpr int air_holes_along = 22;  // The table's longer side.

// The first two characters of UTF-8 text.
std::string_view initials_of(std::string_view name) {
    std::size_t end = 0;
    for (int started = 0; end < name.size(); ++end) {
        const bool continues = (static_cast<unsigned char>(name[end]) & 0xc0U) == 0x80U;
        if (!continues && ++started > 2) break;
    }
    return name.substr(0, end);
}

void draw_player_disc(DrawList& list, const Situation& situation, const game::DiscState& disc) {
    const Vec2 centre = client::position_of(disc);
    const Rgba color = situation.seat_color(disc.seat);
    const double rim = disc.radius / 8;
    if (disc.seat == situation.own_seat) {
        list.ring(centre, disc.radius + 9, 3, faded(ink_on({situation.arena.look.background}), 0.45));
    }
    list.disc(centre + Vec2{rim, 2 * rim}, disc.radius, {0, 0.3F});
    draw_halo(list, situation.arena.look, physics::box_around(centre, 2.2 * disc.radius), color);
    list.disc(centre, disc.radius, disc.kicking ? colors::white : colors::dark);
    list.disc(centre, disc.radius - rim, color);
    list.arc(centre, disc.radius - 1.6 * rim, 1.2 * rim, 3.3, 5.2, lightened(color, 0.45F));
    if (situation.kind.control == game::Control::mallet) list.ring(centre, 4.4 * rim, rim, darkened(color, 0.35F));
    if (situation.kind.team_of(disc.seat) == 1) list.ring(centre, disc.radius - 2.4 * rim, 1.2 * rim, colors::white);
    if (const protocol::RosterPlayer* player = situation.player(disc.seat)) {
        const double height = (situation.kind.control == game::Control::mallet ? 0.5 : 0.8) * disc.radius;
        // Bots all have the same initials, so they wear numbers.
        const std::string mark =
            player->bot ? std::to_string(disc.seat / 2 + 1) : std::string{initials_of(player->name)};
        list.text(mark, centre, height, 1.4 * height, ink_on(color));
    }
}

}  // namespace

void draw_pitch(DrawList& list, const Situation& situation) {
    const arena::Arena& arena = situation.arena;
    const Rgba ink = ink_on({arena.look.background});
    if (situation.kind.control == game::Control::mallet) {
        const double gap = std::max(arena.width, arena.height) / air_holes_along;
        const int rows = static_cast<int>(arena.height / gap) - 1, columns = static_cast<int>(arena.width / gap) - 3;
        for (int hole = 0; rows > 0 && hole < rows * columns; ++hole) {
            const int column = hole / rows, row = hole % rows;
            const Vec2 steps{column - (columns - 1) / 2.0, row - (rows - 1) / 2.0};
            list.disc(Vec2{arena.width, arena.height} / 2 + steps * gap, gap / 25, faded(ink, 0.16));
        }
    } else {
        const double width = arena.width / mown_stripes;
        for (int stripe = 1; stripe < mown_stripes; stripe += 2) {
            list.box({stripe * width, 0, width, arena.height}, faded(ink, 0.06));
        }
    }
    if (arena.goals.size() > max_lit_goals) return;
    for (const arena::Goal& goal : arena.goals) {
        const Vec2 from = client::position_of(goal.from), to = client::position_of(goal.to);
        const double reach = std::min(1.2 * length(to - from), situation.extent() / 2);
        list.glow(physics::box_around((from + to) / 2, reach), faded(situation.team_color(goal.team), 0.55));
    }
}

void draw_discs(const Canvas& canvas, const Situation& situation) {
    for (const game::DiscState& disc : situation.state.discs) draw_player_disc(canvas.list, situation, disc);
    const double height = name_pixels * canvas.pixel;
    const Rgba ink = ink_on({situation.arena.look.background});
    for (const game::DiscState& disc : situation.state.discs) {
        const protocol::RosterPlayer* player = situation.player(disc.seat);
        if (player == nullptr) continue;
        const bool own = disc.seat == situation.own_seat;
        const Vec2 below = client::position_of(disc) + Vec2{0, disc.radius + (own ? 12 : 2) + 0.7 * height};
        canvas.list.text(player->name, below, height, 10 * height, faded(ink, player->connected ? 0.9 : 0.4));
    }
}

}  // namespace carom::view
