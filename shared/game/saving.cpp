#include "shared/game/saving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "shared/arena/world.hpp"
#include "shared/game/game.hpp"
#include "shared/game/mode.hpp"
#include "shared/game/scoring.hpp"

// A saved game holds what play has changed. The rest is laid out again from the playlist.

namespace carom::physics {

void describe(auto& codec, json::Either<Ball> auto& it) {
    codec.optional("id", it.id);
    codec.optional("position", it.position);
    codec.optional("velocity", it.velocity);
    codec.optional("radius", it.radius, json::Range{min_radius_px, max_field_px});
    codec.optional("mass", it.mass, json::Range{min_mass, max_mass});
    codec.optional("color", it.color);
}

}  // namespace carom::physics

namespace carom::game {

template <class Enum>
constexpr json::Range up_to(Enum last) {
    return {0, static_cast<double>(last)};
}

void describe(auto& codec, json::Either<Command> auto& it) {
    codec.optional("kind", it.kind, up_to(Command::Kind::move));
    if constexpr (std::same_as<decltype(codec), json::Reader&>) {
        // Version 1 had one number.
        codec.optional("value", it.x);
        it.y = it.x;
    }
    codec.optional("x", it.x);
    codec.optional("y", it.y);
    codec.sparse("buttons", it.buttons);
}

void describe(auto& codec, json::Either<Seat> auto& it) {
    codec.sparse("occupied", it.occupied);
    codec.sparse("has_played", it.has_played);
    codec.sparse("score", it.score);
    codec.sparse("best_score", it.best_score);
    codec.sparse("command", it.command);
}

namespace {

constexpr int save_version = 2;

std::optional<physics::Traits> traits_of(const arena::Arena& arena, std::int64_t id) {
    return id >= 0 && id < std::ssize(arena.balls) ? arena::traits_of(arena, arena.balls[id]) : std::nullopt;
}

// What is saved in another form than the court holds it in.
struct Converted {
    std::vector<physics::Ball> balls;
    std::vector<std::int64_t> copies;  // The later balls that have the first one's traits, in order of id.
    std::string random;

    explicit Converted(const Court& court) : random{(std::ostringstream{} << court.random.engine).str()} {
        for (std::size_t index = 0; index < court.world.ball_count(); ++index) {
            const std::int64_t id = balls.emplace_back(court.world.ball(index)).id;
            const std::optional<physics::Traits> traits = court.world.traits(index);
            if (traits && id >= std::ssize(court.arena->balls) && traits == traits_of(*court.arena, 0))
                copies.push_back(id);
        }
    }

    [[nodiscard]] bool restore(Court& court) const {
        court.world.clear_balls();
        for (const physics::Ball& ball : balls) {
            court.world.add_ball(ball);
            const auto traits = traits_of(*court.arena, std::ranges::binary_search(copies, ball.id) ? 0 : ball.id);
            if (traits) court.world.set_traits(court.world.ball_count() - 1, *traits);
        }
        std::istringstream text{random};
        return static_cast<bool>(text >> court.random.engine);
    }
};

}  // namespace

void Game::describe_saved(auto& codec, auto& game, auto& converted) {
    Court& court = game.court();
    codec.optional("phase", game.phase_, up_to(Phase::finished));
    codec.optional("begun", game.begun_);
    codec.optional("countdown_ticks", game.countdown_ticks_);
    codec.optional("tick", game.tick_);
    codec.optional("played_ticks", court.played_ticks);
    codec.optional("seats", court.seats);
    codec.sparse("team_scores", court.team_scores);
    codec.optional("lives", court.lives);
    codec.sparse("ticks_left", court.ticks_left);
    codec.optional("outcome", court.outcome, up_to(Outcome::abandoned));
    codec.sparse("winner", court.winner);
    codec.optional("next_ball_id", court.next_ball_id);
    codec.optional("balls", converted.balls, json::Count{physics::max_balls});
    codec.sparse("copies", converted.copies);
    codec.optional("random", converted.random);
}

std::string Game::save() const {
    Converted converted{court()};
    const auto describe_all = [&](json::Writer& writer) {
        writer.optional("version", save_version);
        writer.optional("level", level());
        describe_saved(writer, *this, converted);
        mode_->save(writer);
    };
    return json::write(describe_all, json::Precision::exact);
}

tl::expected<Game, std::string> Game::restore(std::shared_ptr<const arena::Playlist> playlist, std::string_view saved) {
    Game game{std::move(playlist), 0};
    const int seat_count = game.seat_count();
    int version = save_version;
    bool fits = false;
    const auto read = json::read_into(saved, [&](json::Reader& reader) {
        int level = game.level_;
        reader.optional("version", version);
        reader.optional("level", level);
        const auto& levels = game.playlist_->levels;
        if (version > save_version || !is_index(level, levels) || levels[level]->seats < seat_count) return;
        if (level != game.level_) game.load_level(level);

        Court& court = game.court();
        Converted converted{court};
        describe_saved(reader, game, converted);
        fits = reader.fault_count() == 0 && court.seat_count() == seat_count &&
               std::ssize(court.team_scores) == court.kind.teams &&
               is_seat_or_nobody(court, court.winner.value_or(nobody)) && converted.restore(court) &&
               game.mode_->restore(reader);
    });
    if (version > save_version) {
        return tl::unexpected(
            fmt::format("the saved game has version {}, and this Carom reads up to {}", version, save_version));
    }
    if (!read) return tl::unexpected(fmt::format("the saved game is damaged: {}", json::to_sentence(read.error())));

    const bool under_way = game.phase_ != Phase::waiting && game.phase_ != Phase::finished;
    const int sides_needed = game.kind().contest ? 2 : game.kind().min_players;
    if (!fits || (under_way && std::ssize(sides_present(game.court())) < sides_needed)) {
        return tl::unexpected<std::string>("the saved game does not fit its arena");
    }
    game.mode_->on_seating();
    return game;
}

}  // namespace carom::game
