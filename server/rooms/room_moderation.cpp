#include <fmt/format.h>

#include "server/rooms/room.hpp"

// What a room's host and the server's administrator can both do.
namespace carom::server {
namespace {

using protocol::Error;
using protocol::ErrorCode;

Error nobody_with(MemberId id) { return {ErrorCode::not_found, fmt::format("Nobody in this room has the id {}.", id)}; }

}  // namespace

Refusal Room::expel(MemberId id, const Error& why) {
    if (audience_.find(id) == nullptr) return nobody_with(id);
    if (table_.seat_of(id)) table_.leave_unranked();
    send_away(id, why);
    remove(id);
    settle();
    return std::nullopt;
}

Refusal Room::mute(MemberId id, bool muted) {
    Member* member = audience_.find(id);
    if (member == nullptr) return nobody_with(id);
    member->muted = muted;
    settings_changed_ = true;
    settle();
    return std::nullopt;
}

void Room::change_settings(const protocol::ChangeSettings& change) {
    settings_.chat = change.chat.value_or(settings_.chat);
    settings_.spawn = change.spawn.value_or(settings_.spawn);
    settings_.winner_stays = change.winner_stays.value_or(settings_.winner_stays);
    settings_changed_ = true;
    settle();
}

void Room::announce(std::string_view text) {
    audience_.broadcast(protocol::Notice{protocol::NoticeCode::announcement, std::string(text)});
}

std::vector<MemberListing> Room::members() const {
    std::vector<MemberListing> listings;
    for (const Member& member : audience_.members()) {
        const std::optional<int> seat = table_.seat_of(member.id);
        listings.push_back({.id = member.id,
                            .name = member.name,
                            .seat = seat,
                            .connected = !seat || !table_.seat(*seat).is_dropped(),
                            .bot = seat && table_.seat(*seat).player.bot,
                            .muted = member.muted,
                            .address = member.admission.address,
                            .player_id = member.admission.player_id});
    }
    return listings;
}

}  // namespace carom::server
