#pragma once

#include <cstdint>
#include <map>
#include <ranges>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "protocol/server_messages.hpp"
#include "server/rooms/link.hpp"
#include "server/rooms/person.hpp"
#include "shared/rate_limiter.hpp"

namespace carom::server {

// Anything that has an id in a room.
struct Member {
    enum class Kind : std::uint8_t { person, bot, display };

    MemberId id = 0;
    Link* link = nullptr;  // Null for a bot, and for someone whose place is kept while they are away.
    bool needs_keyframe = true;
    bool needs_roster = false;
    std::int64_t snapshots_missed = 0;  // In a row.

    Kind kind = Kind::person;
    bool muted = false;
    bool has_chatted = false;
    Person person;
    std::string name;  // As the room shows it.
    RateLimiter chats, spawns, requests;

    [[nodiscard]] bool is_present_person() const { return kind == Kind::person && link != nullptr; }
    void send(const protocol::ServerMessage& message) const;
};

// A room's members, oldest first. No call but `members` takes longer for those who are relayed.
class Audience {
public:
    explicit Audience(MemberId last_id = 0) : last_id_(last_id) {}
    Audience(Audience&&) = default;
    Audience& operator=(Audience&&) = default;

    // Gives the member an id if it has none, and a number after the name if someone here could be taken for them.
    Member& add(Member member);
    void remove(MemberId id);
    [[nodiscard]] const Member* find(MemberId id) const;
    [[nodiscard]] Member* find(MemberId id) { return const_cast<Member*>(std::as_const(*this).find(id)); }

    void link(Member& member, Link& link);
    // Forgets the member's link, without closing it.
    void unlink(Member& member);
    // Sends the error, and closes the member's link if it has one.
    void send_away(Member& member, const protocol::Error& why);
    void broadcast(const protocol::ServerMessage& message) const;
    void add_relay(RelayLink& relay) { relays_.push_back(&relay); }
    void remove_relay(RelayLink& relay) { std::erase(relays_, &relay); }

    [[nodiscard]] auto members() { return std::views::values(members_); }
    [[nodiscard]] auto members() const { return std::views::values(members_); }
    // Those whose link is not relayed.
    [[nodiscard]] std::span<Member* const> direct() const { return direct_; }
    [[nodiscard]] std::span<RelayLink* const> relays() const { return relays_; }
    [[nodiscard]] int connections() const { return connections_; }
    [[nodiscard]] int displays() const { return displays_; }
    [[nodiscard]] MemberId last_id() const { return last_id_; }

private:
    void make_name_unique(Member& newcomer);

    std::map<MemberId, Member> members_;
    std::vector<Member*> direct_;
    std::vector<RelayLink*> relays_;
    std::unordered_set<std::string> name_skeletons_;
    MemberId last_id_;
    int connections_ = 0;
    int displays_ = 0;
};

}  // namespace carom::server
