#include "server/lobby/tournament_directory.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "server/rooms/secrets.hpp"
#include "server/rooms/user_text.hpp"
#include "server/store/match_table.hpp"
#include "server/store/standings_table.hpp"
#include "server/store/tournament_table.hpp"
#include "server/tournaments/progress.hpp"
#include "server/tournaments/requests.hpp"
#include "server/tournaments/standings.hpp"
#include "server/webhooks/events.hpp"
#include "shared/game/arenas.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;
using protocol::refuse;
using protocol::TournamentState;
using tournaments::Pairing;
using tournaments::Tournament;

constexpr int most_tournaments = 1000;
constexpr std::chrono::milliseconds tournament_kept_for = std::chrono::days{14};  // After its last change.
constexpr std::int64_t ms_per_s = 1000;
constexpr int longest_restart_grace_s = 60;
constexpr std::size_t most_kept_parsed = 16;

std::vector<std::string> awaited_rooms(const Tournament& tournament) {
    std::vector<std::string> ids;
    for (const Pairing& pairing : tournament.pairings) {
        if (!pairing.room_id.empty()) ids.push_back(pairing.room_id);
    }
    return ids;
}

store::TournamentRow tournament_row(const Tournament& tournament) {
    store::TournamentRow row{.id = tournament.id,
                             .state = tournaments::to_stored(tournament),
                             .is_finished = tournament.state() == TournamentState::finished,
                             .expires_at = unix_time_ms() + tournament_kept_for.count(),
                             .awaited_rooms = awaited_rooms(tournament)};
    for (const Pairing& pairing : tournament.pairings) {
        if (pairing.room_id.empty()) continue;
        row.due_at = std::min(row.due_at.value_or(pairing.ready_by), pairing.ready_by);
    }
    return row;
}

std::map<std::string, store::RoomRow> rooms_of(store::Database& database, const Tournament& tournament) {
    std::map<std::string, store::RoomRow> rooms;
    for (store::RoomRow& row : store::find_rooms(database, awaited_rooms(tournament))) rooms[row.id] = row;
    return rooms;
}

protocol::Result<void> check_tournament_quota(store::Database& database, const LobbySettings& settings,
                                              const Caller& caller) {
    const std::optional<int> quota = settings.max_tournaments_per_address;
    if (quota && store::count_sponsored_tournaments(database, caller.address) >= *quota) {
        return refuse(ErrorCode::rate_limited,
                      fmt::format("Your address has {} unfinished tournaments, which is the limit "
                                  "(--max-tournaments-per-address). Finish or cancel one.",
                                  *quota));
    }
    return {};
}

// Nobody should wait, or play on, in a room whose game no longer counts.
void close_unawaited(store::Database& database, const Tournament& tournament, std::vector<std::string> room_ids) {
    const std::vector<std::string> kept = awaited_rooms(tournament);
    std::erase_if(room_ids, [&](const std::string& room_id) { return std::ranges::count(kept, room_id) > 0; });
    store::remove_rooms(database, room_ids);
}

// Only a room's first game counts.
void take_results(store::Database& database, Tournament& tournament) {
    for (const std::string& room_id : store::find_rooms_with_results(database, tournament.id)) {
        const auto pairing = std::ranges::find(tournament.pairings, room_id, &Pairing::room_id);
        const protocol::MatchPage newest_first = store::list_matches(database, {.room_id = room_id}, std::nullopt);
        if (pairing == tournament.pairings.end() || newest_first.matches.empty()) continue;
        tournaments::apply_result(tournament, *pairing, newest_first.matches.back());
    }
}

}  // namespace

TournamentDirectory::TournamentResult TournamentDirectory::create(store::Database& database,
                                                                  const protocol::CreateTournament& request,
                                                                  const ArenaChoice& arena, const Caller& caller) {
    const auto name = clean_text(request.name, longest_room_name);
    if (!name) return refuse(ErrorCode::bad_name, fmt::format("The tournament's name {}.", name.error()));
    const arena::Arena& level = *arena.playlist->levels.front();
    if (const game::GameKind kind = game::kind_of(level); !kind.contest || kind.min_players > 2 || level.seats < 2) {
        return refuse(ErrorCode::bad_arena, "A tournament needs an arena in which two people play against each other.");
    }
    const ArenaCache::Packed packed = state_.arenas.pack(arena.playlist);
    const std::string host_key = random_token();
    const Tournament tournament{.id = random_id(),
                                .name = *name,
                                .link_url = caller.link_url,
                                .host_key_hash = hash_token(host_key),
                                .format = request.format,
                                .no_show_seconds = request.no_show_seconds,
                                .arena_name = arena.playlist->name,
                                .arena_hash = packed.hash,
                                .arena_source = arena.source,
                                .has_own_arena = !request.arena.whole_json.empty()};

    store::Transaction transaction{database};
    transaction.wait_for(store::Transaction::Turn::placement);
    if (const auto allowed = check_tournament_quota(database, state_.settings, caller); !allowed)
        return tl::unexpected{allowed.error()};
    if (!store::make_room_for_tournament(database, most_tournaments)) {
        return refuse(ErrorCode::unavailable,
                      fmt::format("The server is at its limit of {} tournaments.", most_tournaments));
    }
    ArenaCache::put(database, packed);
    store::insert_tournament(database, tournament_row(tournament), packed.hash, caller.address);
    transaction.commit();

    protocol::TournamentInfo info = tournaments::to_info(tournament, caller.link_url);
    info.host_key = host_key;
    return info;
}

TournamentDirectory::TournamentResult TournamentDirectory::find(store::Database& database, const std::string& id,
                                                                const Caller& caller, std::optional<int> round) {
    return load(database, id).map([&](const auto& found) { return describe(database, *found, caller, round); });
}

TournamentDirectory::TournamentResult TournamentDirectory::change(store::Database& database, const std::string& id,
                                                                  const protocol::TournamentChange& request,
                                                                  const Caller& caller) {
    store::Transaction transaction{database};
    transaction.wait_for(store::Transaction::Turn::placement);
    const auto loaded = load(database, id);
    if (!loaded) return tl::unexpected{loaded.error()};
    const Tournament& before = **loaded;
    Tournament tournament = before;
    take_results(database, tournament);
    const std::vector<std::string> unplayed = awaited_rooms(tournament);

    const Refusal refusal = tournaments::apply(tournament, request, [&](const tournaments::Entrant& entrant) {
        return store::rating_of(database, tournament.arena_name, name_key(entrant.name));
    });
    if (refusal) return tl::unexpected{*refusal};
    if (before.state() == TournamentState::finished && tournament.state() == TournamentState::running) {
        if (const auto allowed = check_tournament_quota(database, state_.settings, caller); !allowed)
            return tl::unexpected{allowed.error()};
        store::set_tournament_sponsor(database, id, caller.address);
    }
    if (request.kind == protocol::TournamentChange::Kind::cancel) {
        store::remove_tournament(database, id);
        store::remove_rooms(database, unplayed);
    } else {
        carry_on(database, tournament, before);
        close_unawaited(database, tournament, unplayed);
    }
    transaction.commit();
    return describe(database, tournament, caller);
}

bool TournamentDirectory::advance_all(store::Database& database) {
    const std::vector<std::string> due = store::find_due_tournaments(database, unix_time_ms());
    for (const std::string& id : due) {
        store::Transaction transaction{database};
        transaction.wait_for(store::Transaction::Turn::placement);
        const auto before = load(database, id);
        if (!before) continue;
        Tournament tournament = **before;
        take_results(database, tournament);
        const std::vector<std::string> unplayed = awaited_rooms(tournament);
        take_no_shows(database, tournament);
        carry_on(database, tournament, **before);
        close_unawaited(database, tournament, unplayed);
        transaction.commit();
    }
    return !due.empty();
}

// Every open page asks for its tournament every 2 s, and parsing a large one costs far more than fetching it.
protocol::Result<std::shared_ptr<const Tournament>> TournamentDirectory::load(store::Database& database,
                                                                              const std::string& id) {
    auto text = store::looks_like_id(id) ? store::find_tournament_state(database, id) : std::nullopt;
    if (!text)
        return refuse(ErrorCode::not_found, "There is no such tournament. It may have been cancelled, or expired.");
    const std::scoped_lock lock{parsed_mutex_};
    if (const auto known = parsed_.find(id); known != parsed_.end() && known->second.text == *text) {
        return known->second.tournament;
    }
    auto tournament = tournaments::from_stored(*text);
    if (!tournament) return refuse(ErrorCode::unavailable, "The stored tournament is damaged: " + tournament.error());
    if (parsed_.size() >= most_kept_parsed) parsed_.clear();
    return (parsed_[id] = {std::move(*text), std::make_shared<const Tournament>(std::move(*tournament))}).tournament;
}

void TournamentDirectory::take_no_shows(store::Database& database, Tournament& tournament) const {
    const std::int64_t now = unix_time_ms();
    // Nobody could come while the server was down.
    const std::int64_t grace_ends =
        state_.started_at + std::min(tournament.no_show_seconds, longest_restart_grace_s) * ms_per_s;
    const auto rooms = rooms_of(database, tournament);
    for (Pairing& pairing : tournament.pairings) {
        if (pairing.room_id.empty() || now < pairing.ready_by) continue;
        const auto found = rooms.find(pairing.room_id);
        if (found == rooms.end()) {
            tournaments::reopen(tournament, pairing);
            continue;
        }
        const store::RoomRow& room = found->second;
        if (now < grace_ends) {
            pairing.ready_by = grace_ends;
        } else if (room.asleep || (room.owner && room.report.phase == game::Phase::waiting)) {
            tournaments::apply_no_show(tournament, pairing, room.asleep ? Turnout::even : room.report.turnout);
        } else {
            // The game is under way, or no server has a place for the room.
            pairing.ready_by = now + tournament.no_show_seconds * ms_per_s;
        }
    }
}

void TournamentDirectory::open_rooms(store::Database& database, Tournament& tournament) {
    const std::vector<Pairing*> playable = tournaments::next_to_play(tournament);
    if (playable.empty()) return;
    const ArenaChoice arena{state_.arenas.take(database, tournament.arena_hash), tournament.arena_source};
    if (!arena.playlist) return spdlog::error("A tournament's arena, {}, cannot be read.", tournament.arena_name);

    std::vector<std::string> ids;
    for (Pairing* pairing : playable) {
        store::RoomRow room = rooms_.plain_room(arena).row;
        const tournaments::Entrant& first = tournament.entrant(*pairing->first);
        const tournaments::Entrant& second = tournament.entrant(*pairing->second);
        room.report.name = clean_text(fmt::format("{}, round {}", tournament.name, pairing->round), longest_room_name)
                               .value_or(tournament.name);
        room.arena_hash = tournament.arena_hash;
        room.tournament_id = tournament.id;
        room.reserved = store::write_reservations({{first.name, first.key_hash}, {second.name, second.key_hash}});
        store::insert_room(database, room);
        pairing->room_id = ids.emplace_back(room.id);
        pairing->ready_by = unix_time_ms() + tournament.no_show_seconds * ms_per_s;
    }
    // A room of the organiser's own arena is charged to whoever wakes it, as any other room is.
    if (tournament.has_own_arena) return store::put_rooms_to_sleep(database, ids);
    cluster::Placement{database, state_.identity, state_.server_state()}.place_orphans();
}

void TournamentDirectory::carry_on(store::Database& database, Tournament& tournament, const Tournament& before) {
    tournaments::forfeit_removed_entrants(tournament);
    open_rooms(database, tournament);
    store::update_tournament(database, tournament_row(tournament));

    const bool is_news = before.state() != TournamentState::finished ||
                         tournaments::champion_of(before) != tournaments::champion_of(tournament);
    if (state_.settings.webhook.url.empty() || tournament.state() != TournamentState::finished || !is_news) return;
    const protocol::TournamentInfo info = tournaments::to_info(tournament, tournament.link_url);
    webhooks::announce(database, {webhooks::tournament_finished(info, random_id(), unix_time_ms() / ms_per_s)});
}

protocol::TournamentInfo TournamentDirectory::describe(store::Database& database, const Tournament& tournament,
                                                       const Caller& caller, std::optional<int> round) const {
    protocol::TournamentInfo info = tournaments::to_info(tournament, caller.link_url, round);
    const auto rooms = rooms_of(database, tournament);
    for (protocol::TournamentMatch& match : info.matches) {
        const Pairing& pairing = tournament.pairings[static_cast<std::size_t>(match.number - 1)];
        const auto room = rooms.find(pairing.room_id);
        if (room == rooms.end()) continue;
        match.room = rooms_.describe(room->second, caller);
        if (match.room->phase != game::Phase::waiting) continue;
        match.seconds_left = static_cast<int>(std::max<std::int64_t>(pairing.ready_by - unix_time_ms(), 0) / ms_per_s);
    }
    return info;
}

}  // namespace carom::server
