#include "shared/game/modes/goals.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/arena/limits.hpp"
#include "shared/game/saving.hpp"
#include "shared/game/scoring.hpp"
#include "shared/prefetch.hpp"

namespace carom::game {

void describe(auto& codec, json::Either<Disc> auto& it) {
    codec.optional("seat", it.seat);
    codec.optional("push", it.push);
    codec.sparse("armed", it.armed);
    codec.sparse("has_kicked", it.has_kicked);
}

void describe(auto& codec, json::Either<Touches> auto& it) {
    codec.optional("last_seat", it.last_seat);
    codec.optional("earlier_seat", it.earlier_seat);
    codec.sparse("tick", it.tick);
    codec.sparse("deflected", it.deflected);
}

namespace {

constexpr int celebration_length_ticks = 150;
// A team that will not kick off, or keeps the puck where the other cannot reach it, loses it after this long.
constexpr int longest_hold_ticks = 10 * ticks_per_s;
constexpr double radii_between_team_mates = 11.0 / 3;
// Mallets stay in their halves, so the puck starts this share of the way to the team that has it.
constexpr double puck_start_share = 0.4;

void add_plain_pitch(arena::Arena& arena) {
    const double radius = std::min(arena.width, arena.height) / 40;
    arena.balls.push_back({.x = arena.width / 2, .y = arena.height / 2, .radius = radius, .mass = 1});
    arena.balls.back().drag = 0.6;
    if (!arena.goals.empty()) return;
    for (const int team : {0, 1}) {
        const double x = team == 0 ? 3 * radius : arena.width - 3 * radius;
        arena.goals.push_back({.from = {x, arena.height / 3}, .to = {x, arena.height * 2 / 3}, .team = team});
    }
}

}  // namespace

void Goals::fill_defaults(arena::Arena& arena, arena::Faults& faults) {
    if (!arena.players) arena.players.emplace();
    if (arena.seats == 0) arena.seats = arena.players->control == arena::Piece::mallet ? 4 : arena::max_seats;
    if (arena.points_to_win == 0) arena.points_to_win = 3;
    if (!arena.seconds) arena.seconds = 180;
    if (arena.balls.empty()) add_plain_pitch(arena);
    if (arena.teams.empty()) arena.teams = {{"Red", 0xe56e56}, {"Blue", 0x5689e5}};
    for (double share = 0.3; arena::Team & team : arena.teams) {
        if (team.spawns.empty()) team.spawns = {{arena.width * share, arena.height / 2}};
        share = 1 - share;
    }

    const auto refuse_if = [&](bool holds, const char* key, const char* cause) {
        if (holds) faults.push_back({key, cause});
    };
    constexpr const char* unused = R"(the mode "goals" has none)";
    refuse_if(!arena.paddles.empty(), "paddles", unused);
    refuse_if(!arena.bricks.empty(), "bricks", unused);
    refuse_if(!arena.spawners.empty(), "spawners", unused);
    refuse_if(arena.visitors.has_value(), "visitors", unused);
    refuse_if(arena.seats < 2, "seats", "must be at least 2, one for each team");
    refuse_if(!arena.physics.ball_collisions, "physics.ball_collisions",
              "must be true, or no player could touch a ball");
    refuse_if(2 * arena.players->radius > std::min(arena.width, arena.height), "players.radius",
              "makes a player wider than the field");
}

GameKind Goals::kind(const arena::Arena& arena) {
    const bool mallets = arena.players && arena.players->control == arena::Piece::mallet;
    return {.control = mallets ? Control::mallet : Control::disc,
            .contest = true,
            .teams = 2,
            .min_players = 2,
            .join_under_way = true};
}

Goals::Goals(const Setup& setup) : pitch_{setup} { pitch_.kickoff = 0; }

// Past the arena's spawns, players stand below and above the last in turn.
Vec2 Goals::spawn_of(int seat) const {
    const arena::Arena& arena = *pitch_.arena;
    const std::vector<Vec2>& spawns = arena.teams[seat % 2].spawns;
    int place = 0;
    for (int earlier = seat % 2; earlier < seat; earlier += 2) place += pitch_.seats[earlier].occupied ? 1 : 0;
    const int listed = std::min(place, static_cast<int>(spawns.size()) - 1);
    const int past = place - listed;
    const int rows = past % 2 != 0 ? (past + 1) / 2 : -past / 2;
    const double radius = arena.players->radius;
    const Vec2 spot = spawns[listed] + Vec2{0, rows * radii_between_team_mates * radius};
    return pitch_.inside_walls(spot, radius);
}

void Goals::on_seating() {
    for (std::size_t disc = pitch_.discs.size(); disc-- > 0;) {
        if (!pitch_.seats[pitch_.discs[disc].seat].occupied) pitch_.remove_disc(disc);
    }
    for (int seat = 0; seat < pitch_.seat_count(); ++seat) {
        const bool is_new = pitch_.seats[seat].occupied && std::ranges::count(pitch_.discs, seat, &Disc::seat) == 0;
        if (is_new) pitch_.add_disc(seat, spawn_of(seat));
    }
    if (pitch_.played_ticks == 0) line_up(0);
}

void Goals::line_up(int kicking_team) {
    const arena::Arena& arena = *pitch_.arena;
    const auto put = [&](std::size_t index, Vec2 position, Vec2 velocity) {
        pitch_.world.set_position(index, position);
        pitch_.world.set_velocity(index, velocity);
    };
    for (std::size_t index = 0; index < (arena.kickoff_resets_all ? arena.balls.size() : 1); ++index) {
        const arena::Ball& ball = arena.balls[index];
        Vec2 spot{ball.x, ball.y};
        if (index == 0 && pitch_.kind.control == Control::mallet && !pitch_.discs.empty()) {
            spot.x += (arena.teams[kicking_team].spawns.front().x - spot.x) * puck_start_share;
        }
        put(index, spot, {ball.vx, ball.vy});
    }
    for (std::size_t disc = 0; disc < pitch_.discs.size(); ++disc) {
        put(pitch_.index_of(disc), spawn_of(pitch_.discs[disc].seat), {});
    }
    std::ranges::fill(pitch_.touches, Touches{});
    pitch_.kickoff = holding_team_ = kicking_team;
    holding_ticks_ = 0;
}

void Goals::kick_off(int team) {
    line_up(team);
    report(pitch_, pitch_.world.ball(0).position, {.kind = EventKind::kickoff, .team = team});
}

void Goals::prefetch() const {
    prefetch_object(*this);
    prefetch_items(pitch_.seats, pitch_.team_scores, pitch_.discs, pitch_.touches);
    pitch_.world.prefetch();
}

void Goals::play_tick() {
    const bool celebrating = celebration_ticks_ > 0;
    const std::optional<GoalCrossing> crossing = pitch_.step();
    if (celebrating) {
        if (--celebration_ticks_ == 0) kick_off(conceding_team_);
        return;
    }
    if (!pitch_.kickoff) run_clock(pitch_);
    for (const auto& [seat, points, place] : pitch_.hits)
        score_goal(pitch_, place, {.seat = seat, .team = seat % 2}, points);
    if (crossing) {
        score(*crossing);
    } else {
        prevent_stalling();
    }
    end_if_decided(pitch_);
}

void Goals::score(const GoalCrossing& crossing) {
    const arena::Goal& goal = pitch_.arena->goals[crossing.goal];
    const Touches& touches = crossing.touches;
    const bool glanced_in = touches.deflected && touches.last_seat % 2 == goal.team;
    const int scorer = glanced_in ? touches.earlier_seat : touches.last_seat;
    const int passer = glanced_in ? nobody : touches.earlier_seat;
    Event event{
        .seat = somebody(scorer), .team = 1 - goal.team, .own_goal = scorer != nobody && scorer % 2 == goal.team};
    if (event.seat && !event.own_goal && passer != nobody && passer % 2 != goal.team) event.assist = passer;
    event.id = celebration_length_ticks;  // Tells clients of the break, in which they show the goal again.
    score_goal(pitch_, crossing.place, event, goal.points);
    conceding_team_ = goal.team;
    celebration_ticks_ = celebration_length_ticks;
}

void Goals::prevent_stalling() {
    if (pitch_.discs.empty()) return;
    if (pitch_.kind.control == Control::disc) {
        if (pitch_.kickoff && ++holding_ticks_ >= longest_hold_ticks) pitch_.kickoff.reset();
        return;
    }
    const auto distance_to = [&](int team) {
        return std::abs(pitch_.world.ball(0).position.x - pitch_.arena->teams[team].spawns.front().x);
    };
    const int team = distance_to(0) <= distance_to(1) ? 0 : 1;
    holding_ticks_ = std::exchange(holding_team_, team) == team ? holding_ticks_ + 1 : 0;
    if (holding_ticks_ >= longest_hold_ticks) kick_off(1 - team);
}

void Goals::describe_pitch(auto& codec) {
    constexpr json::Range team{0, 1};
    codec.optional("discs", pitch_.discs);
    codec.optional("touches", pitch_.touches);
    codec.optional("kickoff", pitch_.kickoff, team);
    codec.sparse("celebration_ticks", celebration_ticks_);
    codec.sparse("conceding_team", conceding_team_, team);
    codec.sparse("holding_team", holding_team_, team);
    codec.sparse("holding_ticks", holding_ticks_);
}

void Goals::save(json::Writer& writer) { describe_pitch(writer); }

bool Goals::restore(json::Reader& reader) {
    describe_pitch(reader);
    const auto is_seated = [&](const Disc& disc) { return is_index(disc.seat, pitch_.seats); };
    const auto names_seats = [&](const Touches& each) {
        return is_seat_or_nobody(pitch_, each.last_seat) && is_seat_or_nobody(pitch_, each.earlier_seat);
    };
    return pitch_.touches.size() == pitch_.arena->balls.size() &&
           pitch_.world.ball_count() == pitch_.index_of(pitch_.discs.size()) &&
           std::ranges::all_of(pitch_.discs, is_seated) && std::ranges::all_of(pitch_.touches, names_seats);
}

}  // namespace carom::game
