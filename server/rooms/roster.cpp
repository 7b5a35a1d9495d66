#include "server/rooms/roster.hpp"

#include "server/rooms/reservation.hpp"

namespace carom::server {
namespace {

std::optional<protocol::PauseStatus> pause_status(const RoomState& room) {
    const Match& match = room.match;
    if (match.game().phase() != game::Phase::paused) return std::nullopt;
    if (const Player* const awaited = Pauses::awaited(match.lineup(), match.game().kind())) {
        return protocol::PauseStatus{protocol::PauseReason::drop, awaited->shown_name,
                                     room.tick + *room.seating.kept_for(awaited->member)};
    }
    const auto [seat, ticks_left] = *match.pauses().request();
    return protocol::PauseStatus{protocol::PauseReason::player, match.lineup().in_seat(seat)->shown_name,
                                 ticks_left ? std::optional{room.tick + *ticks_left} : std::nullopt};
}

void list_people(const RoomState& room, protocol::Roster& roster) {
    for (const Seat& seat : room.seating.seats()) {
        const Member& member = *room.audience.find(seat.member);
        roster.players.push_back({.id = member.id,
                                  .name = member.name,
                                  .seat = seat.number,
                                  .connected = !room.seating.kept_for(member.id),
                                  .ready = seat.ready,
                                  .bot = !seat.is_person(),
                                  .muted = member.muted,
                                  .pauses_left = Pauses::pauses_left(room.match.lineup(), seat.number),
                                  .team = room.match.game().kind().team_of(seat.number)});
    }
    for (const Member& member : room.audience.members()) {
        if (roster.watchers.size() == watchers_in_roster) break;
        if (member.is_present_person() && room.seating.seat_of(member.id) == nullptr) {
            roster.watchers.push_back({member.id, member.name, member.muted});
        }
    }
    for (const MemberId id : room.seating.queue()) {
        const Member& member = *room.audience.find(id);
        roster.queue.push_back({id, member.name, member.link != nullptr, member.muted});
    }
}

}  // namespace

protocol::Welcome welcome_for(const RoomState& room, MemberId id) {
    protocol::Welcome welcome{.room = room.spec.id,
                              .room_name = room.spec.name,
                              .id = id,
                              .tick = room.tick,
                              .arena_json = "{}",
                              .game = room.match.game().kind()};
    if (room.spec.arena.source != ArenaSource::request) welcome.arena_name = room.spec.arena.playlist->name;
    if (const Seat* const seat = room.seating.seat_of(id)) {
        welcome.seat = seat->number;
        welcome.token = seat->token;
    }
    return welcome;
}

protocol::Roster roster_of(const RoomState& room) {
    protocol::Roster roster{.spectators = room.spectators(),
                            .host = room.door.host(),
                            .settings = {.chat = room.chat,
                                         .spawn = room.spawn,
                                         .winner_stays = room.spec.winner_stays,
                                         .locked = room.door.state().locked,
                                         .has_password = room.spec.password.has_value()},
                            .pause = pause_status(room),
                            .level = room.match.level_status(),
                            .room_name = room.spec.name,
                            .rules = game::rules_of(room.match.game().arena()),
                            .match = room.shown_result,
                            .statistics = room.match.statistics()};
    list_people(room, roster);
    if (room.match.game().has_begun()) roster.lineup = room.match.lineup().participants(room.match.game());
    for (const Sanction& sanction : room.door.state().sanctions) {
        roster.sanctions.push_back({sanction.id, sanction.person.name, sanction.kind});
    }
    for (const auto& [person, wins, games] : room.standings) {
        if (roster.standings.size() < standings_in_roster) roster.standings.push_back({person.name, wins, games});
    }
    if (room.spec.password) roster.pass = room.spec.password->pass;
    return roster;
}

RoomSummary summary_of(const RoomState& room) {
    const game::Game& game = room.match.game();
    const int absent_players = room.seating.absent_players();
    const bool is_between_games = !room.match.is_under_way() && room.match.result_has_been_seen();
    std::vector<std::string> names;
    for (const Seat& seat : room.seating.seats()) {
        if (seat.is_person() && names.size() < names_in_summary) names.push_back(room.audience.find(seat.member)->name);
    }
    return {.arena = room.spec.arena,
            .name = room.spec.name,
            .password = room.spec.password,
            .phase = game.phase(),
            .players = room.seating.seats_taken(),
            .absent_players = absent_players,
            .names = std::move(names),
            .seats = game.seat_count(),
            .spectators = room.spectators(),
            .waits_alone =
                is_between_games && room.seating.seats_taken() - absent_players == 1 && game.kind().min_players > 1,
            .empty = room.audience.connections() == 0 && room.seating.absent_members() == 0,
            .turnout = turnout_of(room)};
}

protocol::MemberInfo member_info(const RoomState& room, const Member& member) {
    const Seat* const seat = room.seating.seat_of(member.id);
    return {.room = room.spec.id,
            .room_name = room.spec.name,
            .id = member.id,
            .name = member.name,
            .seat = seat != nullptr ? std::optional{seat->number} : std::nullopt,
            .connected = !room.seating.kept_for(member.id),
            .bot = member.kind == Member::Kind::bot,
            .muted = member.muted,
            .address = member.person.address,
            .has_key = member.person.key_hash.has_value()};
}

}  // namespace carom::server
