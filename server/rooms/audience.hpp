#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "protocol/server_messages.hpp"
#include "server/rooms/allowance.hpp"
#include "server/rooms/link.hpp"
#include "server/rooms/room_records.hpp"

namespace carom::server {

// Someone in a room: a spectator, a player or a bot.
struct Member {
    MemberId id = 0;
    Link* link = nullptr;  // Null for a bot, and for a dropped player whose seat is kept.
    bool needs_keyframe = true;
    bool needs_roster = false;
    bool muted = false;
    std::int64_t snapshots_missed = 0;  // In a row.

    std::string name;
    std::string skeleton;
    Admission admission;
    Allowance chats, spawns, requests;

    void send(const protocol::ServerMessage& message) const;
};

// A room's members, oldest first. Adding or removing one invalidates references to the others.
class Audience {
public:
    // Gives the member a new id, and a number after the name if someone here could be taken for them.
    Member& add(Member member);
    void remove(MemberId id);
    [[nodiscard]] const Member* find(MemberId id) const;
    [[nodiscard]] Member* find(MemberId id) { return const_cast<Member*>(std::as_const(*this).find(id)); }

    // Forgets the member's link, without closing it.
    void unlink(Member& member);
    void broadcast(const protocol::ServerMessage& message) const;

    [[nodiscard]] std::span<Member> members() { return members_; }
    [[nodiscard]] std::span<const Member> members() const { return members_; }
    [[nodiscard]] int connections() const { return connections_; }

private:
    void make_name_unique(Member& newcomer) const;

    std::vector<Member> members_;
    MemberId last_id_ = 0;
    int connections_ = 0;
};

}  // namespace carom::server
