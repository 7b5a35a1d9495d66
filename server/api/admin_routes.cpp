#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "protocol/admin.hpp"
#include "server/api/route.hpp"
#include "server/rooms/moderation.hpp"
#include "server/rooms/room.hpp"
#include "server/rooms/roster.hpp"
#include "server/runtime/room_threads.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

constexpr std::size_t most_people_found = 100;

template <class Body>
Body required_body(const Call& call) {
    return must(protocol::read_json<Body>(call.request.body.empty() ? "{}" : call.request.body));
}

std::string line_of(std::string_view what, std::string_view typed) {
    const auto text = clean_text(typed, longest_chat);
    if (!text) throw Refused{ErrorCode::bad_message, fmt::format("The {} {}.", what, text.error())};
    return *text;
}

// As limits and bans count it: an IPv6 address by its /64.
std::optional<std::string> subscriber_in(std::string_view text) {
    const auto address = Address::parse(text.ends_with("::/64") ? text.substr(0, text.find('/')) : text);
    return address ? std::optional{address->subscriber()} : std::nullopt;
}

// The action runs on the room's thread, so it must not throw.
void in_room(const Backend& backend, const std::string& id, const std::function<void(Room&)>& action) {
    if (!backend.rooms.visit(id, action)) {
        throw Refused{ErrorCode::not_found, fmt::format("No room {} runs on this server.", id)};
    }
}

HttpResponse moderate(const Backend& backend, const Call& call, const std::function<Refusal(RoomState&)>& rule) {
    Refusal refusal;
    in_room(backend, call.subject, [&](Room& room) { refusal = room.moderate(rule); });
    if (refusal) throw Refused{*refusal};
    return ok_response();
}

HttpResponse status(const Backend& backend, const Call&) {
    const RoomThreads::Census census = backend.rooms.census();
    return as_json([&](json::Writer& out) {
        out.required("version", backend.version);
        out.required("draining", backend.lobby.health().draining);
        out.required("rooms", census.rooms);
        out.required("connections", census.connections);
        out.required("load", census.least_load);
    });
}

HttpResponse drain(const Backend& backend, const Call& call) {
    const bool draining = required_body<protocol::Drain>(call).draining;
    if (backend.notices.set_draining(draining)) {
        backend.rooms.visit_all(
            [&](Room& room) { room.announce(draining ? draining_notice : drained_no_more_notice); });
    }
    backend.lobby.set_draining(draining);
    if (draining) backend.rooms.relays().end_all(CloseCode::moved, "This server no longer relays the room.");
    return status(backend, call);
}

HttpResponse announce(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::Announce>(call);
    const std::string text = line_of("text", request.text);
    const auto tell = [&](Room& room) { room.announce(text); };
    if (request.room) {
        in_room(backend, *request.room, tell);
    } else {
        backend.notices.announce(text, Clock::now());
        backend.rooms.visit_all(tell);
    }
    return ok_response();
}

HttpResponse list_own_rooms(const Backend& backend, const Call& call) {
    return as_json(backend.lobby.list_own_rooms(call.parameter("cursor"), call.caller));
}

HttpResponse show_room(const Backend& backend, const Call& call) {
    std::vector<protocol::MemberInfo> members;
    protocol::Roster roster;
    in_room(backend, call.subject, [&](Room& room) {
        for (const Member& member : room.state().audience.members()) {
            if (member.kind != Member::Kind::display) members.push_back(member_info(room.state(), member));
        }
        roster = roster_of(room.state());
    });
    return as_json([&](json::Writer& out) {
        const protocol::RoomInfo room = must(backend.lobby.find_room(call.subject, call.caller));
        describe(out, room);
        out.required("members", members);
        out.required("settings", roster.settings);
        out.required("sanctions", roster.sanctions);
    });
}

HttpResponse find_people(const Backend& backend, const Call& call) {
    const std::string_view query = call.parameter("q");
    const std::optional<std::string> address = subscriber_in(query);
    const std::string wanted = search_form(query);
    std::mutex mutex;  // Rooms on different threads are visited at once.
    std::vector<protocol::MemberInfo> people;
    bool more = false;
    backend.rooms.visit_all([&](Room& room) {
        for (const Member& member : room.state().audience.members()) {
            const bool matches =
                address ? member.person.address == address : search_form(member.name).find(wanted) != std::string::npos;
            if (member.kind != Member::Kind::person || !matches) continue;
            const std::scoped_lock lock{mutex};
            more = people.size() == most_people_found;
            if (more) return;
            people.push_back(member_info(room.state(), member));
        }
    });
    std::ranges::sort(people, {}, [](const auto& one) { return std::tie(one.name, one.room); });
    return as_json([&](json::Writer& out) {
        out.required("people", people);
        out.required("more", more);
    });
}

HttpResponse close_room(const Backend& backend, const Call& call) {
    must(backend.lobby.close_room(call.subject));
    return ok_response();
}

HttpResponse kick_member(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::Kick>(call);
    return moderate(backend, call, [&](RoomState& room) { return kick(room, request.id, Moderator::administrator); });
}

HttpResponse mute_member(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::Mute>(call);
    return moderate(backend, call, [&](RoomState& room) {
        return set_muted(room, request.id, request.muted, Moderator::administrator);
    });
}

HttpResponse pardon_member(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::Pardon>(call);
    return moderate(backend, call, [&](RoomState& room) { return pardon(room, request.id); });
}

HttpResponse change_room_settings(const Backend& backend, const Call& call) {
    const auto change = required_body<protocol::ChangeSettings>(call);
    if (change.password) throw Refused{ErrorCode::forbidden, "Only a room's host can change its password."};
    return moderate(backend, call, [&](RoomState& room) { return change_settings(room, change); });
}

// Stores the ban, and then removes everyone whom it covers from every room on this server.
HttpResponse impose(const Backend& backend, store::Ban ban, const protocol::BanTerms& terms) {
    if (!terms.reason.empty()) ban.reason = line_of("reason", terms.reason);
    ban = must(
        backend.lobby.add_ban(ban, terms.seconds ? std::optional{std::chrono::seconds{*terms.seconds}} : std::nullopt));

    const auto expel_the_banned = [&](RoomState& room) {
        std::vector<MemberId> covered;
        for (const Member& member : room.audience.members()) {
            if (ban.covers(member.person)) covered.push_back(member.id);
        }
        for (const MemberId id : covered) expel(room, id, ban.refusal());
        return Refusal{};
    };
    backend.rooms.visit_all([&](Room& room) { std::ignore = room.moderate(expel_the_banned); });
    return as_json(ban, 201);
}

HttpResponse ban_member(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::BanMember>(call);
    std::optional<Person> person;
    in_room(backend, call.subject, [&](Room& room) { person = find_person(room.state(), request.id); });
    if (!person) throw Refused{ErrorCode::not_found, fmt::format("No person in the room has the id {}.", request.id)};
    if (person->address.empty() && (request.address || !person->key_hash)) {
        throw Refused{ErrorCode::forbidden, "Their address is not known until they have come back."};
    }

    store::Ban ban{.key_hash = person->key_hash, .name = person->name};
    if (request.address || !person->key_hash) ban.address = person->address;
    if (!request.address && !person->key_hash) ban.name_key = name_key(person->name);
    return impose(backend, ban, request.terms);
}

HttpResponse ban_address(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::BanAddress>(call);
    const auto address = subscriber_in(request.address);
    if (!address) throw Refused{ErrorCode::bad_message, "`address` must be one IPv4 or IPv6 address."};
    return impose(backend, {.address = *address}, request.terms);
}

HttpResponse list_bans(const Backend& backend, const Call&) {
    return as_json([&](json::Writer& out) { out.required("bans", must(backend.lobby.bans())); });
}

HttpResponse lift_ban(const Backend& backend, const Call& call) {
    must(backend.lobby.lift_ban(call.subject));
    return ok_response();
}

HttpResponse release_name(const Backend& backend, const Call& call) {
    must(backend.lobby.release_name(line_of("name", required_body<protocol::ReleaseName>(call).name)));
    return ok_response();
}

Route admin(std::string_view method, std::string_view pattern, decltype(Route::answer) answer) {
    return {method, pattern, Access::admin, Lane::requests, answer};
}

}  // namespace

std::vector<Route> admin_routes() {
    return {
        admin("GET", "/v1/admin/status", status),
        admin("POST", "/v1/admin/drain", drain),
        admin("POST", "/v1/admin/announce", announce),
        admin("GET", "/v1/admin/people", find_people),
        admin("GET", "/v1/admin/rooms", list_own_rooms),
        admin("GET", "/v1/admin/rooms/*", show_room),
        admin("DELETE", "/v1/admin/rooms/*", close_room),
        admin("POST", "/v1/admin/rooms/*/kick", kick_member),
        admin("POST", "/v1/admin/rooms/*/mute", mute_member),
        admin("POST", "/v1/admin/rooms/*/pardon", pardon_member),
        admin("POST", "/v1/admin/rooms/*/settings", change_room_settings),
        admin("POST", "/v1/admin/rooms/*/ban", ban_member),
        admin("GET", "/v1/admin/bans", list_bans),
        admin("POST", "/v1/admin/bans", ban_address),
        admin("DELETE", "/v1/admin/bans/*", lift_ban),
        admin("POST", "/v1/admin/names/release", release_name),
    };
}

}  // namespace carom::server
