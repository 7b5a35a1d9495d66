#include "shared/game/parts/bonuses.hpp"

#include <algorithm>
#include <utility>

#include "shared/arena/derived.hpp"
#include "shared/arena/limits.hpp"
#include "shared/game/bounds.hpp"
#include "shared/game/parts/balls.hpp"
#include "shared/game/parts/bricks.hpp"
#include "shared/game/parts/effects.hpp"
#include "shared/game/parts/paddle_mode.hpp"
#include "shared/game/parts/rails.hpp"

namespace carom::game {
namespace {

using arena::Effect;
using physics::Rect;

constexpr int ticks_between_shots = ticks_per_s / 4;
constexpr double shot_crossing_s = 1.2;
constexpr double pull_over_fall = 2;  // How much faster a magnet pulls a bonus than it falls.

// What a rectangle covers on its way from one centre to another.
Rect swept(Vec2 from, Vec2 to, double width, double height) {
    return {std::min(from.x, to.x) - width / 2, std::min(from.y, to.y) - height / 2, std::abs(to.x - from.x) + width,
            std::abs(to.y - from.y) + height};
}

bool is_in_field(const PaddleCourt& court, const Rect& rect) {
    return overlaps(rect, Rect{0, 0, court.arena->width, court.arena->height});
}

void apply_bonus(PaddleCourt& court, int index, int seat);

void apply_random_bonus(PaddleCourt& court, int seat) {
    std::vector<int> choices;
    for (int index = 0; index < std::ssize(court.arena->bonuses); ++index) {
        if (court.arena->bonuses[index].effect != Effect::random) choices.push_back(index);
    }
    if (!choices.empty()) apply_bonus(court, choices[court.random.below(choices.size())], seat);
}

void apply_joker(PaddleCourt& court, int seat) {
    for (const Drop& drop : std::exchange(court.bonuses.drops, {})) {
        if (court.arena->bonuses[drop.bonus].kind != arena::BonusKind::helpful) continue;
        apply_bonus(court, drop.bonus, seat);
        apply_bonus(court, drop.bonus, seat);
    }
}

void apply_bonus(PaddleCourt& court, int index, int seat) {
    const arena::Bonus& bonus = court.arena->bonuses[index];
    const int count = static_cast<int>(std::lround(bonus.amount));
    switch (bonus.effect) {
        case Effect::points:
            return court.mode->on_points(seat, count);
        case Effect::resize_paddle:
            return resize_paddle(court, seat, court.paddles[seat].length_px + bonus.amount);
        case Effect::extra_life:
            if (court.lives) court.lives = std::min(*court.lives + count, arena::max_lives);
            return;
        case Effect::extra_ball:
            for (int i = 0; i < count && court.world.ball_count() < max_balls_in_play; ++i)
                launch_from_paddle(court, seat);
            return;
        case Effect::extend_effects:
            return add_time_to_effects(court, to_ticks(bonus.amount));
        case Effect::end_effects:
            return end_effects(court);
        case Effect::random:
            return apply_random_bonus(court, seat);
        case Effect::joker:
            return apply_joker(court, seat);
        default:
            return start_effect(court, index, seat);
    }
}

// The nearest seat to `point` of those that pass the test, or `nobody`.
int nearest_seat(const PaddleCourt& court, Vec2 point, auto&& passes) {
    const auto distance = [&](int seat) { return length(paddle_rect(court, seat).centre() - point); };
    int nearest = nobody;
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        if (!court.seats[seat].occupied || !passes(seat)) continue;
        if (nearest == nobody || distance(seat) < distance(nearest)) nearest = seat;
    }
    return nearest;
}

Vec2 fall(const PaddleCourt& court, const arena::Bonus& bonus, Vec2 from) {
    const arena::Side side = court.arena->paddles.front().side;
    const double fall_px = bonus.fall_speed * tick_s;
    const Vec2 to = from - inward_normal(side) * fall_px;
    if (bonus.kind == arena::BonusKind::neutral) return to;

    const Effect magnet = bonus.kind == arena::BonusKind::helpful ? Effect::attract_helpful : Effect::attract_harmful;
    const int puller = nearest_seat(court, from, [&](int seat) { return running(court, magnet, seat) != nullptr; });
    if (puller == nobody) return to;
    const double gap_px = dot(paddle_rect(court, puller).centre() - from, along(side));
    return to + along(side) * std::clamp(gap_px, -pull_over_fall * fall_px, pull_over_fall * fall_px);
}

void step_drops(PaddleCourt& court) {
    std::vector<Drop>& drops = court.bonuses.drops;
    // By index, since a joker empties the list.
    for (std::size_t index = 0; index < drops.size();) {
        Drop& drop = drops[index];
        const int bonus = drop.bonus;
        const Vec2 to = fall(court, court.arena->bonuses[bonus], {drop.x, drop.y});
        const Rect path = swept({drop.x, drop.y}, to, arena::drop_width_px, arena::drop_height_px);
        const int catcher = nearest_seat(court, to, [&](int seat) {
            return !court.paddles[seat].hidden && overlaps(paddle_rect(court, seat), path);
        });
        if (catcher == nobody && is_in_field(court, path)) {
            drop = {drop.id, bonus, to.x, to.y};
            ++index;
            continue;
        }
        drops.erase(drops.begin() + static_cast<std::ptrdiff_t>(index));
        if (catcher == nobody) continue;
        report(court, to, {.kind = EventKind::bonus, .seat = catcher, .id = bonus});
        apply_bonus(court, bonus, catcher);
    }
}

void fire_guns(PaddleCourt& court) {
    if (court.played_ticks % ticks_between_shots != 0) return;
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        if (!running(court, Effect::gun, seat)) continue;
        const Vec2 muzzle = spot_on_paddle(court, seat, 0, arena::shot_size_px / 2);
        court.bonuses.shots.push_back({court.bonuses.next_id++, seat, muzzle});
    }
}

// Returns whether the shot flies on.
bool fly(PaddleCourt& court, Shot& shot) {
    const arena::Side side = court.arena->paddles[shot.seat].side;
    const double depth_px = arena::slides_horizontally(side) ? court.arena->height : court.arena->width;
    const Vec2 from = shot.position;
    shot.position += inward_normal(side) * (depth_px / shot_crossing_s * tick_s);
    const Rect path = swept(from, shot.position, arena::shot_size_px, arena::shot_size_px);

    court.found_solids.clear();
    court.world.find_solids(path, court.found_solids);
    if (court.found_solids.empty()) return is_in_field(court, path);
    const std::size_t first = std::ranges::min(court.found_solids, {}, [&](std::size_t solid) {
        return length(nearest_point(court.world.solid(solid), from) - from);
    });
    if (const std::optional<int> brick = brick_of_solid(court, first)) damage_brick(court, *brick, shot.seat);
    return false;
}

void step_shots(PaddleCourt& court) {
    std::vector<Shot>& shots = court.bonuses.shots;
    for (auto shot = shots.begin(); shot != shots.end();) shot = fly(court, *shot) ? shot + 1 : shots.erase(shot);
}

}  // namespace

void drop_bonus(PaddleCourt& court, std::string_view name, Vec2 centre) {
    if (court.bonuses.drops.size() >= max_drops) return;
    const int bonus = *arena::find_bonus(court.arena->bonuses, name);
    court.bonuses.drops.push_back({court.bonuses.next_id++, bonus, centre.x, centre.y});
}

void step_bonuses(PaddleCourt& court) {
    const bool had_forced_speed = forced_ball_speed(court).has_value();
    add_time_to_effects(court, -1);
    step_shots(court);
    fire_guns(court);
    step_drops(court);
    if (had_forced_speed && !forced_ball_speed(court)) set_ball_speeds(court, court.serve_speed);
}

void clear_bonuses(PaddleCourt& court) {
    end_effects(court);
    court.bonuses.drops.clear();
    court.bonuses.shots.clear();
    for (int seat = 0; seat < court.seat_count(); ++seat) {
        resize_paddle(court, seat, arena::length_of(court.arena->paddles[seat]));
    }
}

void show_bonuses(const PaddleCourt& court, Snapshot& snapshot) {
    for (const Drop& drop : court.bonuses.drops) snapshot.drops.push_back({drop.id, drop.bonus, drop.x, drop.y});
    for (const Shot& shot : court.bonuses.shots) snapshot.shots.push_back({shot.id, shot.position.x, shot.position.y});
    for (const RunningEffect& effect : court.bonuses.effects) {
        snapshot.effects.push_back({effect.bonus, somebody(effect.seat), whole_seconds(effect.ticks_left)});
    }
}

}  // namespace carom::game
