#include "server/rooms/moderation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/seat_changes.hpp"

namespace carom::server {
namespace {

using protocol::Error;
using protocol::ErrorCode;
using protocol::SanctionKind;

Error nobody_with(MemberId id) { return {ErrorCode::not_found, fmt::format("Nobody in this room has the id {}.", id)}; }

std::optional<Sanction> sanction_for(const RoomState& room, MemberId id, SanctionKind kind, Moderator by) {
    const std::optional<Person> person = find_person(room, id);
    if (!person) return std::nullopt;

    Sanction sanction{id, kind, *person};
    if (by == Moderator::host) {
        const Person& host = room.audience.find(*room.door.host())->person;
        sanction.covers_address = !person->has_address_of(host);
        if (person->has_key_of(host)) sanction.person.key_hash.reset();
    }
    return sanction;
}

// The member who earned it, and their other tabs.
std::vector<MemberId> members_under(const RoomState& room, const Sanction& sanction) {
    std::vector<MemberId> ids;
    for (const Member& member : room.audience.members()) {
        if (member.id == sanction.id || member.person.has_key_of(sanction.person)) ids.push_back(member.id);
    }
    return ids;
}

void release_from_lifted_mutes(RoomState& room) {
    for (Member& member : room.audience.members()) {
        member.muted = member.muted && room.door.is_muted(member.id, member.person);
    }
    room.pending.save = true;
}

}  // namespace

std::optional<Person> find_person(const RoomState& room, MemberId id) {
    if (const Member* const member = room.audience.find(id)) {
        return member->kind == Member::Kind::person ? std::optional{member->person} : std::nullopt;
    }
    const Person* const departed = room.door.find_departed(id);
    return departed != nullptr ? std::optional{*departed} : std::nullopt;
}

Refusal kick(RoomState& room, MemberId id, Moderator by) {
    std::optional<Sanction> sanction = sanction_for(room, id, SanctionKind::kick, by);
    if (!sanction && room.audience.find(id) == nullptr) return nobody_with(id);
    const std::vector<MemberId> kicked = sanction ? members_under(room, *sanction) : std::vector{id};
    const bool takes_a_player = std::ranges::any_of(kicked, [&](MemberId one) { return room.seating.seat_of(one); });
    if (by == Moderator::host && takes_a_player && room.match.has_rating_at_stake()) {
        return Error{ErrorCode::forbidden,
                     "A player cannot be kicked out of a rated game. You can mute them until it ends."};
    }

    if (sanction) room.door.impose(std::move(*sanction), room.audience);
    const Error why{ErrorCode::kicked, by == Moderator::host ? "The room's host has kicked you out."
                                                             : "The server's administrator removed you from the room."};
    for (const MemberId one : kicked) expel(room, one, why);
    room.pending.save = true;
    return std::nullopt;
}

Refusal set_muted(RoomState& room, MemberId id, bool muted, Moderator by) {
    std::optional<Sanction> sanction = sanction_for(room, id, SanctionKind::mute, by);
    if (!sanction) return nobody_with(id);
    if (muted) {
        for (const MemberId one : members_under(room, *sanction)) room.audience.find(one)->muted = true;
        room.door.impose(std::move(*sanction), room.audience);
    } else {
        room.door.unmute(id, sanction->person);
    }
    release_from_lifted_mutes(room);
    return std::nullopt;
}

Refusal pardon(RoomState& room, MemberId id) {
    if (!room.door.pardon(id)) {
        return Error{ErrorCode::not_found, fmt::format("Nobody with the id {} is muted or kicked here.", id)};
    }
    release_from_lifted_mutes(room);
    return std::nullopt;
}

void expel(RoomState& room, MemberId id, const Error& why) {
    Member* const member = room.audience.find(id);
    if (member == nullptr) return;
    const Seat* const seat = room.seating.seat_of(id);
    if (seat != nullptr && room.match.is_under_way() && room.match.game().kind().contest) room.match.leave_unranked();
    room.audience.send_away(*member, why);
    const Person person = member->person;
    remove_member(room, id);
    std::ignore = room.door.take_forfeit(person);  // They did not choose to go.
}

Refusal change_settings(RoomState& room, const protocol::ChangeSettings& change) {
    if (change.name) {
        auto name = clean_text(*change.name, longest_room_name);
        if (!name) return Error{ErrorCode::bad_name, fmt::format("The room's name {}.", name.error())};
        room.spec.name = std::move(*name);
    }
    room.chat = change.chat.value_or(room.chat);
    room.spawn = change.spawn.value_or(room.spawn);
    room.spec.winner_stays = change.winner_stays.value_or(room.spec.winner_stays);
    if (change.locked) room.door.set_locked(*change.locked, room.audience);
    room.pending.save = true;
    return std::nullopt;
}

}  // namespace carom::server
