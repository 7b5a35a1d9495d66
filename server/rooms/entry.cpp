#include "server/rooms/entry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/reservation.hpp"
#include "server/rooms/seat_changes.hpp"
#include "server/rooms/secrets.hpp"

namespace carom::server {
namespace {

using protocol::Error;
using protocol::ErrorCode;
using protocol::Join;
using protocol::NoticeCode;
using protocol::refuse;
using protocol::Role;

Member* holder_of_token(RoomState& room, const std::string& token) {
    const auto seats = room.seating.seats();
    const auto seat = std::ranges::find(seats, hash_token(token), &Seat::token_hash);
    return seat == seats.end() ? nullptr : room.audience.find(seat->member);
}

std::set<MemberId> seated_members(const RoomState& room) {
    std::set<MemberId> ids;
    for (const Seat& seat : room.seating.seats()) ids.insert(seat.member);
    return ids;
}

// A connection can be dead long before the server knows, so a person may also take over from their own live one.
// Only a player takes a live seat: one may watch one's own game from a second screen.
Member* holder_of_key(RoomState& room, const Person& person, Role role) {
    std::set<MemberId> with_places = seated_members(room);
    with_places.insert(room.seating.queue().begin(), room.seating.queue().end());
    if (room.door.host()) with_places.insert(*room.door.host());

    Member* absent = nullptr;
    for (const MemberId id : with_places) {
        Member& member = *room.audience.find(id);
        if (!member.person.has_key_of(person) || !can_come_back(room, member)) continue;
        const bool is_playing = member.link != nullptr && room.seating.seat_of(member.id) != nullptr;
        if (member.person.has_name_of(person) && (!is_playing || role == Role::player)) return &member;
        if (member.link == nullptr && absent == nullptr) absent = &member;
    }
    return absent;
}

bool seats_newcomers_first(const RoomState& room) {
    return room.match.game().seat_count() - room.seating.seats_taken() > std::ssize(room.seating.queue());
}

void come_back(RoomState& room, Member& member, Link& link, const Join& request, const Admission& admission) {
    room.audience.send_away(member, {ErrorCode::replaced, "You have joined this room from another tab or device."});
    room.audience.link(member, link);
    member.person.address = admission.address;
    room.seating.mark_present(member.id);
    room.pending.save = true;

    if (Seat* const seat = room.seating.seat_of(member.id)) {
        const bool has_token = request.token && hash_token(*request.token) == seat->token_hash;
        seat->token = has_token ? *request.token : random_token();
        seat->token_hash = hash_token(seat->token);
        seat->inputs = {};
        seat->show_life();
        room.match.set_away(seat->number, false);
    } else if (request.role == Role::player && seats_newcomers_first(room)) {
        if (const auto number = seat_for(room, member.id, member.person, request.team)) sit(room, member.id, *number);
    }
}

Error why_no_seat(const RoomState& room, const Join& request) {
    const int seats = room.match.game().seat_count();
    const auto full = [](std::string why) { return Error{ErrorCode::room_full, std::move(why)}; };
    if (seats == 0) return full("This arena has no seats. Join as a spectator.");
    if (room.seating.seats_taken() == seats) {
        return full(fmt::format("The room is full: all {} seats are taken. Join as a spectator.", seats));
    }
    if (!room.match.takes_players())
        return full("No seat is free until this game ends. Join as a spectator, and queue.");
    if (!seats_newcomers_first(room)) return full("Others are queueing for a seat. Join as a spectator, and queue.");
    return full(request.team ? "That team is full." : "Your team is full.");
}

// Among strangers, someone who has dropped between games does not keep out someone who is here.
void make_way_for_stranger(RoomState& room) {
    if (!room.spec.from_quick_match || room.match.is_under_way() || seats_newcomers_first(room)) return;
    const auto seats = room.seating.seats();
    const auto absent =
        std::ranges::find_if(seats, [&](const Seat& seat) { return room.seating.kept_for(seat.member).has_value(); });
    if (absent != seats.end()) remove_member(room, absent->member);
}

protocol::Result<std::optional<int>> find_place(RoomState& room, const Person& person, const Join& request) {
    if (request.role != Role::player) {
        if (room.spectators() + room.audience.displays() < room.spec.max_spectators) return std::nullopt;
        return refuse(ErrorCode::room_full,
                      fmt::format("This room is full: it holds {} spectators.", room.spec.max_spectators));
    }
    const int teams = room.match.game().kind().teams;
    if (teams > 0 && request.team >= teams) {
        return refuse(ErrorCode::bad_message, fmt::format("`team` must be from 0 to {}.", teams - 1));
    }
    if (const Refusal refusal = check_reservation(room, person)) return tl::unexpected{*refusal};
    make_way_for_stranger(room);
    const std::optional<int> seat = seat_for(room, 0, person, request.team);
    if (!seat || !seats_newcomers_first(room)) return tl::unexpected{why_no_seat(room, request)};
    return seat;
}

protocol::Result<MemberId> admit(RoomState& room, Link& link, Person person, const Join& request,
                                 const Admission& admission) {
    if (!admission.password_ok) {
        return refuse(ErrorCode::bad_password,
                      request.password ? "That is not this room's password." : "This room needs a password.");
    }
    if (const Refusal refusal = room.door.check_entry(person); refusal && !admission.has_host_key) {
        return tl::unexpected{*refusal};
    }
    const auto seat = find_place(room, person, request);
    if (!seat) return tl::unexpected{seat.error()};

    const bool is_display = request.role == Role::display;
    const bool forfeited = !is_display && room.door.take_forfeit(person);
    Member& member = room.audience.add(
        {.kind = is_display ? Member::Kind::display : Member::Kind::person, .person = std::move(person)});
    room.audience.link(member, link);
    member.muted = room.door.is_muted(member.id, member.person);
    const MemberId id = member.id;
    if (*seat) sit(room, id, **seat);

    if (forfeited)
        room.notify(id, NoticeCode::forfeited, "You were away when your game ended, so it counts as your loss.");
    if (*seat && admission.name_taken && !request.guest) {
        room.notify(id, NoticeCode::name_taken,
                    "That name belongs to another player on this server, so your games will not be ranked.");
    }
    return id;
}

protocol::Result<MemberId> find_or_admit(RoomState& room, Link& link, const Join& request, const Admission& admission) {
    Person person{.key_hash = admission.key_hash,
                  .name_taken = admission.name_taken,
                  .guest = request.guest,
                  .address = admission.address};
    if (request.role == Role::display) return admit(room, link, std::move(person), request, admission);

    const auto name = clean_text(request.name, longest_player_name);
    person.name = name.value_or("");
    name_as_reserved(room, person);
    Member* returning = request.token ? holder_of_token(room, *request.token) : nullptr;
    if (returning == nullptr && person.key_hash) returning = holder_of_key(room, person, request.role);
    if (returning != nullptr) {
        come_back(room, *returning, link, request, admission);
        return returning->id;
    }
    // A crash may have forgotten a seat that was just given, or quick match sent its holder on from another room.
    const bool may_sit_anew = (person.key_hash || room.spec.from_quick_match) && room.match.takes_players();
    if (request.token && !may_sit_anew) {
        return refuse(ErrorCode::bad_token, "The token is wrong, or its seat has been given up.");
    }
    if (!name) return refuse(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));
    return admit(room, link, std::move(person), request, admission);
}

}  // namespace

protocol::Result<MemberId> enter(RoomState& room, Link& link, const Join& request, const Admission& admission) {
    return find_or_admit(room, link, request, admission).map([&](MemberId id) {
        if (room.spec.has_host && admission.has_host_key && request.role != Role::display) {
            room.door.set_host(id);
            room.pending.save = true;
        }
        room.pending.welcomes.insert(id);
        room.pending.roster = true;
        return id;
    });
}

bool can_come_back(const RoomState& room, const Member& member) {
    if (member.kind != Member::Kind::person) return false;
    if (room.seating.seat_of(member.id) != nullptr) return true;
    return member.person.key_hash && (room.seating.is_queued(member.id) || room.door.host() == member.id);
}

void drop(RoomState& room, Member& member) {
    if (!can_come_back(room, member)) return remove_member(room, member.id);
    room.audience.unlink(member);
    room.seating.mark_absent(member.id);
    room.pending.roster = true;
    if (Seat* const seat = room.seating.seat_of(member.id)) {
        seat->inputs = {};
        room.match.set_away(seat->number, true);
    }
}

// Not to someone who is muted, who could then unmute themselves.
void pass_on_hosting(RoomState& room) {
    if (room.door.host() || !room.spec.has_host) return;
    const auto offer = [&](const Member& member) {
        if (!member.is_present_person() || member.muted) return false;
        room.door.set_host(member.id);
        return room.pending.save = true;
    };
    for (const MemberId id : seated_members(room)) {
        if (offer(*room.audience.find(id))) return;
    }
    for (const Member& member : room.audience.members()) {
        if (offer(member)) return;
    }
}

}  // namespace carom::server
