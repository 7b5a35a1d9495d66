#include "server/rooms/match.hpp"

#include <algorithm>

#include "server/rooms/secrets.hpp"
#include "shared/arena/reader.hpp"
#include "shared/arena/writer.hpp"

namespace carom::server {

using game::Phase;
using protocol::Error;
using protocol::ErrorCode;

Match::Match(ArenaChoice arena, game::Game game, SavedMatch saved)
    : game_(std::move(game)),
      lineup_(std::move(saved.lineup)),
      pauses_(saved.paused_by),
      phase_(game_.phase()),
      level_(game_.level()),
      ranked_(saved.ranked),
      rallies_(saved.rallies),
      pass_(std::move(saved.pass)),
      arena_(std::move(arena)),
      arena_text_(arena::to_whole_text(game_.arena())) {
    if (!saved.recording.match_id.empty()) begin_recording(std::move(saved.recording));
}

SavedMatch Match::save() const {
    return {.recording = recorder_ ? recorder_->progress() : RecordingProgress{},
            .lineup = {lineup_.players().begin(), lineup_.players().end()},
            .paused_by = pauses_.request() ? std::optional{pauses_.request()->seat} : std::nullopt,
            .ranked = ranked_,
            .pass = pass_,
            .rallies = rallies_};
}

// A binary client from before shapes refuses their format, where it would have drawn an empty field.
const std::string& Match::arena_text(Encoding encoding) {
    if (encoding == Encoding::json || !arena::has_shapes_or_discs(game_.arena())) return arena_text_;
    if (binary_arena_text_.empty()) {
        arena::Arena shown = game_.arena();
        shown.format = arena::format_with_shapes;
        binary_arena_text_ = arena::to_whole_text(shown);
    }
    return binary_arena_text_;
}

bool Match::is_under_way() const {
    return phase_ != Phase::waiting && phase_ != Phase::finished && game_.seat_count() > 0;
}

bool Match::takes_players() const { return !is_under_way() || !game_.has_begun() || game_.kind().join_under_way; }

Ranking Match::ranking() const {
    if (!ranked_ || arena_.source == ArenaSource::request) return Ranking::none;
    if (!game_.kind().contest) return Ranking::high_score;
    return arena_.source == ArenaSource::built_in ? Ranking::rating : Ranking::none;
}

bool Match::has_rating_at_stake() const {
    return is_under_way() && game_.has_score() && ranking() == Ranking::rating &&
           are_distinct_owners(lineup_.placings(game_));
}

void Match::add_player(Player player) {
    if (!game_.is_occupied(player.seat)) game_.occupy(player.seat);
    player.joined_late = game_.has_begun();
    if (player.bot && is_under_way()) leave_unranked();
    lineup_.add(std::move(player));
    record_lineup();
    hold_or_release_game();
}

void Match::remove_player(int seat) {
    // Someone who goes after the end keeps their place in the result.
    if (!is_finished()) lineup_.remove(seat, game_);
    record_lineup();
    if (pauses_.request() && pauses_.request()->seat == seat) pauses_ = Pauses{};
    game_.vacate(seat);
    follow_game();
    skip_if_agreed();
    hold_or_release_game();
}

void Match::set_away(int seat, bool away) {
    Player& player = *lineup_.in_seat(seat);
    player.away = away;
    player.awaited = away && is_under_way() && player.drop_pauses_left > 0;
    if (player.awaited) --player.drop_pauses_left;
    if (away) player.votes_to_skip = false;
    hold_or_release_game();
}

void Match::restore_player(int seat, MemberId member) {
    Player& player = *lineup_.in_seat(seat);
    player.member = member;
    player.away = player.awaited = !player.bot;
}

void Match::start(std::optional<std::string> pass) {
    ranked_ = !pass && std::ranges::none_of(lineup_.players(), &Player::bot);
    pass_ = std::move(pass);
    game_.start();
    follow_game();
}

Refusal Match::set_paused(int seat, bool paused) {
    if (paused && !is_under_way()) return Error{ErrorCode::forbidden, "There is no game under way to pause."};
    if (paused == (phase_ == Phase::paused)) return std::nullopt;
    if (Refusal refusal = paused ? pauses_.begin(lineup_, seat) : pauses_.end(seat)) return refusal;
    hold_or_release_game();
    return std::nullopt;
}

Refusal Match::vote_to_skip(int seat) {
    if (!level_status() || !is_under_way()) {
        return Error{ErrorCode::forbidden, "A level can be skipped only while a campaign is being played."};
    }
    lineup_.in_seat(seat)->votes_to_skip = true;
    skip_if_agreed();
    hold_or_release_game();
    return std::nullopt;
}

void Match::skip_if_agreed() {
    const std::optional<protocol::LevelStatus> level = level_status();
    if (!level || !is_under_way() || level->skip_votes < level->skip_needed) return;
    game_.skip_level();
    follow_game();
}

std::optional<protocol::LevelStatus> Match::level_status() const {
    const auto levels = static_cast<int>(arena_.playlist->levels.size());
    if (levels < 2) return std::nullopt;
    const auto votes = std::ranges::count_if(lineup_.players(), &Player::votes_to_skip);
    return protocol::LevelStatus{.number = level_ + 1,
                                 .count = levels,
                                 .skip_votes = static_cast<int>(votes),
                                 .skip_needed = lineup_.count(&Player::is_present_person) / 2 + 1};
}

void Match::run_timers(bool others_queue) {
    if (result_shown_left_ > 0 && --result_shown_left_ == 0) changed_ = true;
    if (pauses_.run_timer(lineup_, others_queue)) hold_or_release_game();
}

void Match::step() {
    game_.step();
    follow_game();
}

// Reacts to whatever the game has done by itself.
void Match::follow_game() {
    if (game_.level() != level_) {
        level_ = game_.level();
        arena_text_ = arena::to_whole_text(game_.arena());
        binary_arena_text_.clear();
        if (recorder_) recorder_->set_level(game_, arena_text_);
        for (Player& player : lineup_.players()) player.votes_to_skip = false;
        changed_ = true;
    }
    if (game_.phase() == phase_) return;
    phase_ = game_.phase();
    changed_ = true;
    if (phase_ == Phase::playing && !recorder_ && is_under_way()) begin_recording({.match_id = random_token()});
    if (!is_under_way()) pauses_ = Pauses{};
    if (phase_ == Phase::finished) result_shown_left_ = result_shown_for;
}

void Match::hold_or_release_game() {
    changed_ = true;
    if (!is_under_way()) return;
    const bool held = pauses_.request() || Pauses::awaited(lineup_, game_.kind()) != nullptr;
    if (held && phase_ != Phase::paused) game_.pause();
    if (!held && phase_ == Phase::paused) game_.resume();
    follow_game();
}

void Match::begin_recording(RecordingProgress progress) {
    recorder_.emplace(std::move(progress));
    recorder_->set_level(game_, arena_text_);
    record_lineup();
}

void Match::record_lineup() {
    if (recorder_) recorder_->set_players(lineup_.participants(game_));
}

void Match::record(const Feed& feed) {
    if (!recorder_) return;
    recorder_->add_snapshot(feed);
    for (const game::Event& event : feed.snapshot().events) count(event);
}

void Match::count(const game::Event& event) {
    using enum game::EventKind;
    const auto credit = [&](std::optional<int> seat, int Player::* deed) {
        if (Player* const player = seat ? lineup_.in_seat(*seat) : nullptr) ++(player->*deed);
    };
    if (event.kind == returned || event.kind == kick) {
        rallies_.top_speed_px_per_s = std::max(rallies_.top_speed_px_per_s, static_cast<int>(event.speed));
    }
    if (event.kind == returned) {
        credit(event.seat, &Player::returns);
        rallies_.longest = std::max(rallies_.longest, ++rallies_.present);
    }
    if (event.kind == goal || event.kind == miss) rallies_.present = 0;
    if (event.kind == goal && !event.own_goal) {
        credit(event.seat, &Player::goals);
        credit(event.assist, &Player::assists);
    }
}

std::optional<protocol::Statistics> Match::statistics() const {
    if (!is_finished() || is_concluding()) return std::nullopt;
    protocol::Statistics figures{.longest_rally = rallies_.longest, .top_speed_px_per_s = rallies_.top_speed_px_per_s};
    for (const Player& player : lineup_.players()) {
        figures.players.push_back({player.shown_name, player.returns, player.goals, player.assists});
    }
    return figures;
}

std::optional<ReplayChunk> Match::take_replay_chunk() { return recorder_ ? recorder_->take_chunk() : std::nullopt; }

std::optional<ConcludedMatch> Match::conclude() {
    if (!recorder_) return std::nullopt;
    game::Snapshot end;
    game_.write_snapshot(end);
    ConcludedMatch concluded{recorder_->finish(game_),
                             {.id = recorder_->progress().match_id,
                              .arena_name = arena_.playlist->name,
                              .outcome = is_finished() ? game_.outcome() : game::Outcome::abandoned,
                              .winning_team = game_.winning_team(),
                              .ranking = ranking(),
                              .pass = pass_,
                              .placings = lineup_.placings(game_),
                              .team_scores = end.team_scores}};
    recorder_.reset();
    return concluded;
}

}  // namespace carom::server
