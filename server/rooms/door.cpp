#include "server/rooms/door.hpp"

#include <algorithm>
#include <utility>

#include "server/rooms/room_limits.hpp"

namespace carom::server {
namespace {

template <class T>
void append_within(std::vector<T>& items, T item, std::size_t most) {
    if (items.size() >= most) items.erase(items.begin());
    items.push_back(std::move(item));
}

}  // namespace

using protocol::ErrorCode;
using protocol::SanctionKind;

Refusal Door::check_entry(const Person& person) const {
    for (const Sanction& sanction : state_.sanctions) {
        if (sanction.kind != SanctionKind::kick || !covers(sanction, person)) continue;
        return protocol::Error{
            ErrorCode::kicked,
            person.has_key_of(sanction.person)
                ? "You were kicked out of this room. Only its host can let you back in."
                : "Someone at your address was kicked out of this room. Ask its host to let you in."};
    }
    if (!state_.locked || is_trusted(person)) return std::nullopt;
    return protocol::Error{ErrorCode::forbidden, "The host has locked this room, so nobody new can come in."};
}

bool Door::is_muted(MemberId id, const Person& person) const {
    return std::ranges::any_of(state_.sanctions, [&](const Sanction& one) { return mutes(one, id, person); });
}

void Door::set_locked(bool locked, const Audience& inside) {
    if (std::exchange(state_.locked, locked) || !locked) return;
    state_.trusted_keys.clear();
    for (const Member& member : inside.members()) trust(member.person);
}

void Door::impose(Sanction sanction, const Audience& inside) {
    for (const Member& member : inside.members()) {
        if (member.id != sanction.id && member.person.has_address_of(sanction.person)) trust(member.person);
    }
    std::erase_if(state_.sanctions,
                  [&](const Sanction& earlier) { return earlier.id == sanction.id && earlier.kind == sanction.kind; });
    append_within(state_.sanctions, std::move(sanction), most_sanctions);
}

bool Door::pardon(MemberId id) {
    return std::erase_if(state_.sanctions, [&](const Sanction& sanction) { return sanction.id == id; }) > 0;
}

void Door::unmute(MemberId id, const Person& person) {
    std::erase_if(state_.sanctions, [&](const Sanction& sanction) { return mutes(sanction, id, person); });
}

void Door::remember(Departed departed) { append_within(departed_, std::move(departed), departures_remembered); }

const Person* Door::find_departed(MemberId id) const {
    if (const auto found = std::ranges::find(departed_, id, &Departed::id); found != departed_.end()) {
        return &found->person;
    }
    const auto sanctioned = std::ranges::find(state_.sanctions, id, &Sanction::id);
    return sanctioned == state_.sanctions.end() ? nullptr : &sanctioned->person;
}

bool Door::take_forfeit(const Person& person) {
    return std::ranges::any_of(departed_, [&](Departed& departed) {
        return departed.person.has_key_of(person) && std::exchange(departed.forfeited, false);
    });
}

bool Door::covers(const Sanction& sanction, const Person& person) const {
    if (person.has_key_of(sanction.person)) return true;
    if (!person.has_address_of(sanction.person) || is_trusted(person)) return false;
    return sanction.covers_address || person.has_name_of(sanction.person);
}

bool Door::mutes(const Sanction& sanction, MemberId id, const Person& person) const {
    return sanction.kind == SanctionKind::mute && (sanction.id == id || covers(sanction, person));
}

bool Door::is_trusted(const Person& person) const {
    return person.key_hash && std::ranges::find(state_.trusted_keys, *person.key_hash) != state_.trusted_keys.end();
}

void Door::trust(const Person& person) {
    if (person.key_hash && state_.trusted_keys.size() < most_trusted_keys && !is_trusted(person)) {
        state_.trusted_keys.push_back(*person.key_hash);
    }
}

}  // namespace carom::server
