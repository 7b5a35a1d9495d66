#include "server/rooms/seat_changes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/reservation.hpp"
#include "server/rooms/secrets.hpp"

namespace carom::server {
namespace {

using protocol::NoticeCode;

// The result that is up belongs to those who played for it, so anyone new begins a new match.
void begin_match(RoomState& room) {
    conclude_match(room);
    room.match = Match(room.spec.arena, game::Game(room.spec.arena.playlist, ++room.spec.seed, room.spec.first_level));
    room.shown_result.reset();
    for (Seat& seat : room.seating.seats()) enter_match(room, seat);
    room.pending.save = true;
}

void take_seat(RoomState& room, Seat seat) {
    if (room.match.is_finished()) begin_match(room);
    seat.ready = !seat.is_person();
    seat.inputs = {};
    room.pending.welcomes.insert(seat.member);
    enter_match(room, room.seating.sit(std::move(seat)));
}

bool awaits_strangers(const RoomState& room) { return room.spec.from_quick_match && !room.match.is_under_way(); }

// Returns whether that was a forfeit.
bool free_seat(RoomState& room, MemberId id) {
    const Seat* const seat = room.seating.seat_of(id);
    if (seat == nullptr) return false;
    const int number = seat->number;
    const bool was_person = seat->is_person();
    const game::Game& game = room.match.game();
    const bool forfeits = room.match.is_under_way() && game.has_begun() && game.kind().contest;

    room.seating.stand(id);
    if (awaits_strangers(room)) {
        for (Seat& other : room.seating.seats()) ++other.opponents_lost;
    }
    room.match.remove_player(number);
    // Bots do not play on for nobody.
    if (was_person && room.match.is_under_way() && room.seating.people_seated() == 0) restart(room);
    return forfeits;
}

bool is_ready_to_start(const RoomState& room) {
    if (room.match.is_under_way() || room.seating.seats_taken() == 0 || !room.match.game().can_start()) return false;
    return room.seating.people_seated() == 0 ? room.match.result_has_been_seen() : room.seating.is_everyone_ready();
}

void free_expired_places(RoomState& room) {
    const std::vector<MemberId> expired = room.seating.count_down_absences();
    if (expired.empty()) return;
    const auto players = std::ranges::count_if(expired, [&](MemberId id) { return room.seating.seat_of(id); });
    // When nobody comes back after an outage, nobody has beaten anybody.
    if (room.match.is_under_way() && players == room.seating.seats_taken()) restart(room);
    for (const MemberId id : expired) remove_member(room, id);
}

void free_idle_seats(RoomState& room) {
    const bool is_playing = room.match.game().phase() == game::Phase::playing;
    // Between games, sitting still is idle only if it keeps someone from playing.
    const bool are_awaited =
        !room.match.is_under_way() && (room.seating.next_in_line() || room.seating.is_anyone_ready());
    const IdleLimit limit = awaits_strangers(room) ? quick_idle_limit : idle_limit;

    std::vector<MemberId> idle;
    for (Seat& seat : room.seating.seats()) {
        if (!seat.is_person() || room.seating.kept_for(seat.member)) continue;
        if ((is_playing || (are_awaited && !seat.ready)) && ++seat.idle_for == limit.warning) {
            room.notify(seat.member, NoticeCode::idle_warning,
                        fmt::format("Still there? Move within {} seconds to keep your seat.",
                                    (limit.removal - limit.warning) / ticks_per_s));
        }
        const bool drives_others_off = !seat.ready && seat.opponents_lost >= most_opponents_lost;
        if (seat.idle_for >= limit.removal || drives_others_off) idle.push_back(seat.member);
    }
    for (const MemberId id : idle) {
        stand(room, id);
        room.notify(id, NoticeCode::moved_to_spectators, "You were idle, so you are now watching.");
    }
}

// Frees a loser's seat for each person in the queue, and puts the losers at its end.
void rotate_losers(RoomState& room) {
    const game::Game& game = room.match.game();
    const int wanted = room.seating.present_in_queue() - (game.seat_count() - room.seating.seats_taken());
    std::vector<MemberId> losers;
    for (const Seat& seat : room.seating.seats()) {
        if (std::ssize(losers) < wanted && !game.has_won(seat.number)) losers.push_back(seat.member);
    }
    for (const MemberId id : losers) {
        if (room.audience.find(id)->is_present_person()) room.seating.enqueue(id);
        stand(room, id);
    }
}

void seat_the_queue(RoomState& room) {
    if (room.match.is_finished()) {
        if (!room.match.result_has_been_seen() && !is_ready_to_start(room)) return;
        if (room.spec.winner_stays) rotate_losers(room);
    }
    while (const std::optional<MemberId> next = room.seating.next_in_line()) {
        const std::optional<int> seat = seat_for(room, *next, room.audience.find(*next)->person, std::nullopt);
        if (!seat) return;
        sit(room, *next, *seat);
    }
}

}  // namespace

std::optional<int> seat_for(const RoomState& room, MemberId id, const Person& person, std::optional<int> team) {
    if (!room.match.takes_players() || check_reservation(room, person)) return std::nullopt;
    const game::Game& game = room.match.game();
    // Nobody escapes a loss by coming back on the other side.
    const Player* const earlier = room.match.is_under_way() ? room.match.lineup().find_leaver(id, person) : nullptr;
    return room.seating.free_seat(game, false, earlier != nullptr ? game.kind().team_of(earlier->seat) : team);
}

void sit(RoomState& room, MemberId id, int seat) {
    const std::string token = random_token();
    take_seat(room, {.number = seat, .member = id, .token = token, .token_hash = hash_token(token)});
}

Refusal add_bot(RoomState& room, game::BotLevel level) {
    const std::optional<int> seat = room.seating.free_seat(room.match.game(), true, std::nullopt);
    if (!seat || !room.match.takes_players()) {
        return protocol::Error{protocol::ErrorCode::room_full, "There is no free seat for a bot."};
    }
    const std::string name = fmt::format("Bot, {}", game::to_string(level));
    const MemberId id = room.audience.add({.kind = Member::Kind::bot, .person = {.name = name}}).id;
    take_seat(room, {.number = *seat, .member = id, .bot_level = level});
    return std::nullopt;
}

void stand(RoomState& room, MemberId id) {
    if (room.audience.find(id)->link == nullptr) return remove_member(room, id);
    room.pending.welcomes.insert(id);
    if (free_seat(room, id)) room.notify(id, NoticeCode::forfeited, "You left the game, so it counts as your loss.");
}

void remove_member(RoomState& room, MemberId id) {
    const bool had_place = room.seating.seat_of(id) != nullptr || room.seating.is_queued(id);
    const bool forfeited = free_seat(room, id);
    const Member& member = *room.audience.find(id);
    if (member.kind == Member::Kind::person && (had_place || member.has_chatted)) {
        room.door.remember({id, member.person, forfeited});
    }
    room.pending.roster = true;
    room.pending.save |= had_place || room.door.host() == id;
    if (room.door.host() == id) room.door.set_host(std::nullopt);
    room.seating.dequeue(id);
    room.seating.mark_present(id);
    room.audience.remove(id);
}

void enter_match(RoomState& room, Seat& seat) {
    const Member& member = *room.audience.find(seat.member);
    seat.make_bot(room.spec.seed);
    room.match.add_player({.person = member.person,
                           .shown_name = member.name,
                           .member = member.id,
                           .seat = seat.number,
                           .bot = !seat.is_person(),
                           .away = room.seating.kept_for(member.id).has_value()});
}

void conclude_match(RoomState& room) {
    std::optional<ConcludedMatch> concluded = room.match.conclude();
    if (!concluded) return;
    MatchResult& result = concluded->result;
    if (room.spec.password) result.pass = room.spec.password->pass;
    result.unlisted = result.pass || room.door.state().locked;
    add_to_standings(room.standings, result);
    room.shown_result = result.id;
    room.pending.concluded = std::make_unique<ConcludedMatch>(std::move(*concluded));
    room.pending.save = true;
}

void restart(RoomState& room) {
    if (room.match.is_under_way() && room.match.game().has_begun()) {
        room.audience.broadcast(protocol::Notice{NoticeCode::abandoned, "The game was abandoned."});
    }
    room.seating.clear_readiness();
    begin_match(room);
}

void reseat(RoomState& room, ArenaChoice arena, const Teams& teams) {
    std::vector<Seat> players = room.seating.clear_seats();
    std::ranges::stable_partition(players, &Seat::is_person);
    conclude_match(room);
    if (arena.playlist->name != room.spec.arena.playlist->name) room.spec.first_level = 0;
    room.spec.arena = std::move(arena);
    begin_match(room);

    std::vector<MemberId> displaced;
    for (Seat& player : players) {
        const auto team = teams.contains(player.member) ? std::optional{teams.at(player.member)} : std::nullopt;
        if (const std::optional<int> number = room.seating.free_seat(room.match.game(), !player.is_person(), team)) {
            player.number = *number;
            take_seat(room, std::move(player));
        } else if (room.audience.find(player.member)->is_present_person()) {
            displaced.push_back(player.member);
        } else {
            remove_member(room, player.member);
        }
    }
    room.seating.enqueue_first(displaced);
}

void run_seat_timers(RoomState& room) {
    free_expired_places(room);
    free_idle_seats(room);
    if (room.seating.next_in_line()) seat_the_queue(room);
}

void start_if_ready(RoomState& room) {
    if (!is_ready_to_start(room)) return;
    if (room.match.is_finished()) begin_match(room);
    room.match.start(room.spec.password ? std::optional{room.spec.password->pass} : std::nullopt);
}

}  // namespace carom::server
