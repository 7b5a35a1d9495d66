#include "server/rooms/audience.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/room_limits.hpp"
#include "server/rooms/user_text.hpp"

namespace carom::server {

void Member::send(const protocol::ServerMessage& message) const {
    if (link != nullptr) link->send(text_frame(protocol::write_server_message(message)));
}

Member& Audience::add(Member member) {
    if (member.id == 0) member.id = last_id_ + 1;
    last_id_ = std::max(last_id_, member.id);
    if (member.kind == Member::Kind::display) {
        ++displays_;
    } else {
        make_name_unique(member);
    }
    const MemberId id = member.id;
    return members_.emplace(id, std::move(member)).first->second;
}

void Audience::remove(MemberId id) {
    Member* member = find(id);
    unlink(*member);
    if (member->kind == Member::Kind::display) {
        --displays_;
    } else {
        name_skeletons_.erase(name_skeleton(member->name));
    }
    members_.erase(id);
}

const Member* Audience::find(MemberId id) const {
    const auto found = members_.find(id);
    return found != members_.end() ? &found->second : nullptr;
}

void Audience::link(Member& member, Link& link) {
    unlink(member);
    member.link = &link;
    member.snapshots_missed = 0;
    ++connections_;
    if (!link.is_relayed()) direct_.push_back(&member);
}

void Audience::unlink(Member& member) {
    if (member.link != nullptr) --connections_;
    member.link = nullptr;
    std::erase(direct_, &member);
}

void Audience::send_away(Member& member, const protocol::Error& why) {
    member.send(why);
    if (member.link != nullptr) member.link->close(CloseCode::refused, protocol::to_string(why.code));
    unlink(member);
}

void Audience::broadcast(const protocol::ServerMessage& message) const {
    const SharedFrame frame = text_frame(protocol::write_server_message(message));
    for (const Member* const member : direct_) {
        if (member->snapshots_missed < chat_stops_after / ticks_per_snapshot) member->link->send(frame);
    }
    for (RelayLink* const relay : relays_) relay->broadcast(frame);
}

// A crowd that shares one name must not try every number, so after the first few each tries its id.
void Audience::make_name_unique(Member& newcomer) {
    constexpr MemberId last_low_number = 9;
    const std::string& typed = newcomer.person.name;
    if (newcomer.name.empty()) newcomer.name = typed;
    for (MemberId number = 2; !name_skeletons_.insert(name_skeleton(newcomer.name)).second; ++number) {
        if (number > last_low_number) number = std::max(number, newcomer.id);
        newcomer.name = fmt::format("{} ({})", typed, number);
    }
}

}  // namespace carom::server
