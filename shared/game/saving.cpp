#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "shared/game/bricks.hpp"
#include "shared/game/game_state.hpp"
#include "shared/game/seats.hpp"

// A saved game holds what play has changed. The rest is laid out again from the playlist.

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& saved, const std::optional<Value>& value) { saved = value ? json(*value) : json(); }
    static void from_json(const json& saved, std::optional<Value>& value) {
        value = saved.is_null() ? std::nullopt : std::optional{saved.get<Value>()};
    }
};

namespace carom::physics {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Vec2, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ball, id, position, velocity, radius, mass, color)
}  // namespace carom::physics

namespace carom::arena {
// Only grown bricks are saved, and they are plain.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Brick, x, y, width, height, points, color, bonus)
}  // namespace carom::arena

namespace carom::game {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PaddleCommand, kind, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Seat, occupied, has_played, score, best_score, command, centre_px, length_px,
                                   still_ticks, hidden)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BallNote, last_seat, earlier_seat, idle_ticks, held_ticks, held_offset_px, release)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BrickNote, hits, hidden, untouched_ticks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Aftermath, kind, brick, seat, ticks_left)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DropState, id, bonus, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shot, id, seat, position)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunningEffect, bonus, seat, ticks_left)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bonuses, drops, shots, effects, next_id)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpawnerNote, made, kept_ids)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VisitorBall, id, added)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spawning, spawners, visitor_balls, starting_energy, still_ticks)

namespace {

using nlohmann::json;

constexpr int save_version = 1;

// The members that are saved as they are; `state` is const when saving.
void for_each_plain_member(auto& state, auto&& visit) {
    visit("phase", state.phase);
    visit("begun", state.begun);
    visit("countdown_ticks", state.countdown_ticks);
    visit("tick", state.tick);
    visit("played_ticks", state.court.played_ticks);
    visit("seats", state.court.seats);
    visit("lives", state.court.lives);
    visit("outcome", state.court.outcome);
    visit("winner", state.court.winner);
    visit("next_ball_id", state.court.next_ball_id);
    visit("ball_notes", state.court.ball_notes);
    visit("aftermaths", state.court.bricks.aftermaths);
    visit("unearthed", state.court.bricks.unearthed);
    visit("bonuses", state.court.bonuses);
    visit("spawning", state.court.spawning);
}

std::map<int, BrickNote> changed_bricks(const Court& court) {
    std::map<int, BrickNote> changed;
    for (int id = 0; id < std::ssize(court.bricks.notes); ++id) {
        const arena::Brick& brick = brick_by_id(court, id);
        if (court.bricks.notes[id] != BrickNote{brick.hits, brick.invisible}) changed[id] = court.bricks.notes[id];
    }
    return changed;
}

bool is_index(int index, const auto& list) { return index >= 0 && index < std::ssize(list); }

bool restore_field(Court& court, const json& saved) {
    court.world.clear_balls();
    for (const json& ball : saved.at("balls")) court.world.add_ball(ball.get<physics::Ball>());
    for (const json& brick : saved.at("grown_bricks")) add_grown_brick(court, brick.get<arena::Brick>());
    for (const auto& [id, note] : saved.at("changed_bricks").get<std::map<int, BrickNote>>()) {
        if (!is_index(id, court.bricks.notes)) return false;
        restore_brick(court, id, note);
    }
    std::istringstream random{saved.at("random").get<std::string>()};
    return static_cast<bool>(random >> court.random.engine);
}

// Whether everything that the court refers to is there, as it may not be if the arena's file changed since the save.
bool holds_together(const Court& court) {
    using std::ranges::all_of;
    const std::vector<arena::Bonus>& bonuses = court.arena->bonuses;
    const auto is_seat_or_nobody = [&](int seat) { return seat == nobody || is_index(seat, court.seats); };
    const auto fits_ball = [&](const BallNote& note) {
        return is_seat_or_nobody(note.last_seat) && is_seat_or_nobody(note.earlier_seat) &&
               (!note.held_offset_px || note.last_seat != nobody);
    };
    const auto fits_aftermath = [&](const Aftermath& each) {
        return is_index(each.brick, court.bricks.notes) && is_seat_or_nobody(each.seat);
    };
    const auto fits_effect = [&](const RunningEffect& each) {
        return is_index(each.bonus, bonuses) && is_seat_or_nobody(each.seat);
    };
    const auto fits_grown = [&](const arena::Brick& brick) {
        return !brick.bonus || find_bonus(bonuses, *brick.bonus);
    };
    return court.ball_notes.size() == (court.seats.empty() ? 0 : court.world.ball_count()) &&
           court.spawning.spawners.size() == court.arena->spawners.size() && all_of(court.ball_notes, fits_ball) &&
           all_of(court.bricks.aftermaths, fits_aftermath) && all_of(court.bricks.grown, fits_grown) &&
           all_of(court.bonuses.effects, fits_effect) &&
           all_of(court.bonuses.drops, [&](const DropState& drop) { return is_index(drop.bonus, bonuses); }) &&
           all_of(court.bonuses.shots, [&](const Shot& shot) { return is_index(shot.seat, court.seats); });
}

}  // namespace

json Game::save() const {
    const Court& court = state_->court;
    json saved{{"version", save_version}, {"level", level()}};
    for_each_plain_member(*state_, [&](const char* key, const auto& member) { saved[key] = member; });
    json& balls = saved["balls"] = json::array();
    for (std::size_t index = 0; index < court.world.ball_count(); ++index) balls.push_back(court.world.ball(index));
    saved["grown_bricks"] = court.bricks.grown;
    saved["changed_bricks"] = changed_bricks(court);
    saved["random"] = (std::ostringstream{} << court.random.engine).str();
    return saved;
}

tl::expected<Game, std::string> Game::restore(std::shared_ptr<const arena::Playlist> playlist, const json& saved) try {
    if (const int version = saved.at("version"); version != save_version) {
        return tl::unexpected(
            fmt::format("the saved game has version {}, and this Carom reads {}", version, save_version));
    }
    const tl::unexpected<std::string> misfit{"the saved game does not fit its arena"};
    Game game{std::move(playlist), 0};
    State& state = *game.state_;
    const int seat_count = game.seat_count();
    const int level = saved.at("level");
    if (!is_index(level, state.playlist->levels) || state.playlist->levels[level]->seats < seat_count) return misfit;
    if (level != state.level) state.load_level(level);

    for_each_plain_member(state, [&](const char* key, auto& member) { saved.at(key).get_to(member); });
    if (game.seat_count() != seat_count || !restore_field(state.court, saved) || !holds_together(state.court)) {
        return misfit;
    }
    const bool under_way = state.phase != Phase::waiting && state.phase != Phase::finished;
    if (under_way && player_count(state.court) < game.min_players()) return misfit;
    apply_seating(state.court);
    return game;
} catch (const json::exception& error) {
    return tl::unexpected(fmt::format("the saved game is damaged: {}", error.what()));
}

}  // namespace carom::game
