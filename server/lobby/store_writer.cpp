#include "server/lobby/store_writer.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/lobby/room_directory.hpp"
#include "server/lobby/room_saving.hpp"
#include "server/lobby/tournament_directory.hpp"
#include "server/store/ban_table.hpp"
#include "server/store/code_table.hpp"
#include "server/store/match_table.hpp"
#include "server/store/player_table.hpp"
#include "server/store/tournament_table.hpp"

namespace carom::server {
namespace {

using namespace std::chrono_literals;

// A room saves once a second, so this keeps what a crash loses under 2 s.
constexpr std::chrono::milliseconds longest_round_period = 800ms;
constexpr int fewest_rounds_in_a_lease = 6;
constexpr std::chrono::milliseconds longest_clear_out_period = 30s;
constexpr auto stalled_after = 2500ms;
// With no game or result at stake, the last save is not worth a long wait.
constexpr std::chrono::milliseconds short_time_to_leave = 2s;
constexpr auto pause_between_tries_to_leave = 100ms;

constexpr auto unranked_names_kept_for = std::chrono::days{30};
constexpr std::int64_t most_arena_bytes = std::int64_t{1} << 30;

}  // namespace

StoreWriter::StoreWriter(LobbyState& state)
    : state_(state), lease_(state.identity), death_check_(state.identity.url), next_clear_out_(Clock::now() + 1s) {
    const auto database = state_.store.connect();
    lease_.begin(*database, state_.store.is_shared());
    round(*database);
    thread_ = std::thread{&StoreWriter::run, this};
}

StoreWriter::~StoreWriter() { shut_down(); }

void StoreWriter::hurry() {
    const std::scoped_lock lock{mutex_};
    hurried_ = true;
    changed_.notify_all();
}

bool StoreWriter::shut_down() {
    if (!thread_.joinable()) return true;
    const auto start = Clock::now();
    state_.draining = true;
    state_.rooms.retire_all();
    const auto has_games_at_stake = [&] {
        return std::ranges::any_of(state_.rooms.all(), &LiveRoom::has_unsaved_game);
    };
    const auto patience = state_.settings.shutdown_patience;
    const auto deadline = start + (has_games_at_stake() ? patience : std::min(patience, short_time_to_leave));

    std::unique_lock lock{mutex_};
    leave_by_ = deadline;
    changed_.notify_all();
    changed_.wait_until(lock, deadline, [&] { return has_left_; });
    lock.unlock();
    const bool lost_games = has_games_at_stake();
    if (lost_games) {
        spdlog::error("Giving up on the database after {} s (--shutdown-seconds), with games or results unsaved.",
                      std::chrono::duration<double>{patience}.count());
    }
    state_.store.abandon();
    thread_.join();
    return !lost_games;
}

void StoreWriter::note_failure(std::string_view cause) {
    const std::scoped_lock lock{mutex_};
    ++status_.failures;
    if (!status_.fault) spdlog::warn("A request could not use the database: {}.", cause);
}

StoreWriter::Status StoreWriter::status() const {
    const std::scoped_lock lock{mutex_};
    Status status = status_;
    status.stalled =
        (status.fault && last_attempt_ > stalled_after) || (busy_since_ && Clock::now() - *busy_since_ > stalled_after);
    if (status.stalled && !status.fault) status.fault = "the database is not answering";
    return status;
}

cluster::Survey StoreWriter::survey() const {
    const std::scoped_lock lock{mutex_};
    return survey_;
}

void StoreWriter::run() {
    pthread_setname_np(pthread_self(), "carom-store");
    const auto period = std::min(longest_round_period, state_.settings.lease / fewest_rounds_in_a_lease);
    std::unique_lock lock{mutex_};
    for (auto due = Clock::now() + period;;) {
        changed_.wait_until(lock, due, [&] { return hurried_ || leave_by_; });
        if (leave_by_) break;
        hurried_ = false;
        due = Clock::now() + period;
        lock.unlock();
        attempt(&StoreWriter::round);
        lock.lock();
    }

    bool saved = false;
    while (!saved && Clock::now() < *leave_by_) {
        lock.unlock();
        saved = attempt(&StoreWriter::leave);
        if (!saved) std::this_thread::sleep_for(pause_between_tries_to_leave);
        lock.lock();
    }
    if (!saved) spdlog::error("Stopping without a last save: rooms will come back from their earlier checkpoints.");
    has_left_ = true;
    changed_.notify_all();
}

bool StoreWriter::attempt(void (StoreWriter::*work)(store::Database&)) {
    std::unique_lock lock{mutex_};
    busy_since_ = Clock::now();
    lock.unlock();

    std::optional<std::string> fault;
    try {
        (this->*work)(*state_.store.connect());
    } catch (const std::exception& error) {
        fault = error.what();
        lease_.lose_touch();
    }

    lock.lock();
    last_attempt_ = Clock::now() - *std::exchange(busy_since_, std::nullopt);
    if (fault && fault != status_.fault) {
        spdlog::error("Cannot write to the database: {}. Games go on, and are saved once it is back.", *fault);
    }
    if (!fault && status_.fault) spdlog::info("Writing to the database again.");
    status_.failures += fault ? 1 : 0;
    status_.fault = fault;
    return !fault;
}

void StoreWriter::round(store::Database& database) {
    if (!status().fault) {
        state_.rooms.retire_empty(state_.settings.sleep_after);
        if (state_.draining) hand_over(database);
    }
    save(database);
    bring_strangers_together(database, state_);
    if (TournamentDirectory{state_}.advance_all(database)) save(database);

    const cluster::Survey survey = lease_.survey(database);
    {
        const std::scoped_lock lock{mutex_};
        survey_ = survey;
    }
    const std::vector<std::string> dead = death_check_.find_dead(survey.disconnected);
    cluster::Lease::end_early(database, dead);
    if (survey.has_orphans || !dead.empty()) {
        state_.place_orphans(database);
        save(database);
    }
    if (Clock::now() >= next_clear_out_) forget_expired(database);
}

void StoreWriter::save(store::Database& database) {
    const SaveOutcome outcome = save_rooms(database, state_, lease_);
    state_.rooms.forget(outcome.retired);
    if (!outcome.lost.empty()) {
        spdlog::info("{} rooms moved while this server was out of touch, or a tournament closed them.",
                     outcome.lost.size());
        state_.rooms.retire(outcome.lost, Fate::lost);
        hurry();
    }
    const auto all_resumed = state_.rooms.resume(database, state_.identity.id, outcome.unstarted);
    if (!all_resumed) spdlog::warn("A stored room cannot start: {}", all_resumed.error().message);
    if (!all_resumed.value_or(true)) hurry();
}

// Rooms for which no other server has a place play on here.
void StoreWriter::hand_over(store::Database& database) {
    LiveRoomList rooms = state_.rooms.all();
    if (rooms.empty()) return;
    const cluster::Placement others{database, state_.identity, {.draining = true}};
    rooms.resize(std::min(rooms.size(), others.vacancies()));
    state_.rooms.retire(rooms, Fate::handed_over);
}

void StoreWriter::forget_expired(store::Database& database) {
    const LobbySettings& settings = state_.settings;
    next_clear_out_ = Clock::now() + std::min(longest_clear_out_period, settings.sleep_after);
    state_.arenas.forget_unused();

    store::Transaction transaction{database, store::Survives::crash};
    store::forget_replays(database, settings.max_replay_age, settings.max_replay_bytes);
    store::forget_unranked_names(database, unranked_names_kept_for);
    store::forget_expired_bans(database);
    store::forget_expired_codes(database);
    // No room may be made or woken while its arena or its row is on the way out.
    transaction.wait_for(store::Transaction::Turn::placement);
    store::forget_expired_tournaments(database);
    store::forget_sleeping_rooms(database, settings.forget_after, settings.max_sleeping_rooms);
    store::forget_arenas(database, most_arena_bytes);
    transaction.commit();
}

void StoreWriter::leave(store::Database& database) {
    save(database);
    lease_.end(database);
    state_.place_orphans(database);
}

}  // namespace carom::server
