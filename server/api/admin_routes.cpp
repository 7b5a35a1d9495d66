#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "protocol/json/admin_fields.hpp"
#include "server/api/route.hpp"
#include "server/rooms/moderation.hpp"
#include "server/rooms/room.hpp"
#include "server/rooms/roster.hpp"
#include "server/runtime/room_threads.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

constexpr std::size_t most_people_found = 100;

// Thrown by the helpers below and answered by `refusing`, which keeps each route a straight line.
struct Refused {
    protocol::Error error;
};

template <class T>
T must(protocol::Result<T> result) {
    if (!result) throw Refused{result.error()};
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <HttpResponse (*answer)(const Backend&, const Call&)>
Answer refusing(const Backend& backend, const Call& call) {
    try {
        HttpResponse response = answer(backend, call);
        if (call.request.method != "GET") {
            spdlog::info("Administrator at {}: {} {}", call.caller.address, call.request.method, call.path);
        }
        return response;
    } catch (const Refused& refused) {
        return tl::unexpected{refused.error};
    }
}

template <class Body>
Body required_body(const Call& call) {
    return must(protocol::read_json<Body>(call.request.body.empty() ? "{}" : call.request.body, {}));
}

HttpResponse respond_with(const auto& body, int status = 200) { return json_response(json::write(body), status); }

std::string line_of(std::string_view what, std::string_view typed) {
    const auto text = clean_text(typed, longest_chat);
    if (!text) throw Refused{{ErrorCode::bad_message, fmt::format("The {} {}.", what, text.error())}};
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
        throw Refused{{ErrorCode::not_found, fmt::format("No room {} runs on this server.", id)}};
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
    return respond_with(protocol::ServerStatus{.version = std::string{backend.version},
                                               .draining = backend.lobby.health().draining,
                                               .rooms = census.rooms,
                                               .connections = census.connections,
                                               .load = census.least_load});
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
    return json_response(protocol::write_body(backend.lobby.list_own_rooms(call.parameter("cursor"), call.caller)));
}

HttpResponse show_room(const Backend& backend, const Call& call) {
    protocol::RoomDetails details;
    in_room(backend, call.subject, [&](Room& room) {
        for (const Member& member : room.state().audience.members()) {
            if (member.kind != Member::Kind::display) details.members.push_back(member_info(room.state(), member));
        }
        protocol::Roster roster = roster_of(room.state());
        details.settings = roster.settings;
        details.sanctions = std::move(roster.sanctions);
    });
    details.room = must(backend.lobby.find_room(call.subject, call.caller));
    return respond_with(details);
}

HttpResponse find_people(const Backend& backend, const Call& call) {
    const std::string_view query = call.parameter("q");
    const std::optional<std::string> address = subscriber_in(query);
    const std::string wanted = search_form(query);
    std::mutex mutex;  // Rooms on different threads are visited at once.
    protocol::PeopleFound found;
    backend.rooms.visit_all([&](Room& room) {
        for (const Member& member : room.state().audience.members()) {
            const bool matches =
                address ? member.person.address == address : search_form(member.name).find(wanted) != std::string::npos;
            if (member.kind != Member::Kind::person || !matches) continue;
            const std::scoped_lock lock{mutex};
            found.more = found.people.size() == most_people_found;
            if (found.more) return;
            found.people.push_back(member_info(room.state(), member));
        }
    });
    std::ranges::sort(found.people, {}, [](const auto& one) { return std::tie(one.name, one.room); });
    return respond_with(found);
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
    if (change.password) throw Refused{{ErrorCode::forbidden, "Only a room's host can change its password."}};
    return moderate(backend, call, [&](RoomState& room) { return change_settings(room, change); });
}

protocol::BanInfo describe_ban(const store::Ban& ban) {
    const bool covers_address = !ban.address.empty() && !ban.name_key;
    return {ban.id, covers_address ? std::optional{ban.address} : std::nullopt, ban.name, ban.reason, ban.expires_at};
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
    return respond_with(describe_ban(ban), 201);
}

HttpResponse ban_member(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::BanMember>(call);
    std::optional<Person> person;
    in_room(backend, call.subject, [&](Room& room) { person = find_person(room.state(), request.id); });
    if (!person) throw Refused{{ErrorCode::not_found, fmt::format("No person in the room has the id {}.", request.id)}};
    if (person->address.empty() && (request.address || !person->key_hash)) {
        throw Refused{{ErrorCode::forbidden, "Their address is not known until they have come back."}};
    }

    store::Ban ban{.key_hash = person->key_hash, .name = person->name};
    if (request.address || !person->key_hash) ban.address = person->address;
    if (!request.address && !person->key_hash) ban.name_key = name_key(person->name);
    return impose(backend, ban, request.terms);
}

HttpResponse ban_address(const Backend& backend, const Call& call) {
    const auto request = required_body<protocol::BanAddress>(call);
    const auto address = subscriber_in(request.address);
    if (!address) throw Refused{{ErrorCode::bad_message, "`address` must be one IPv4 or IPv6 address."}};
    return impose(backend, {.address = *address}, request.terms);
}

HttpResponse list_bans(const Backend& backend, const Call&) {
    protocol::BanList list;
    for (const store::Ban& ban : must(backend.lobby.bans())) list.bans.push_back(describe_ban(ban));
    return respond_with(list);
}

HttpResponse lift_ban(const Backend& backend, const Call& call) {
    must(backend.lobby.lift_ban(call.subject));
    return ok_response();
}

HttpResponse release_name(const Backend& backend, const Call& call) {
    must(backend.lobby.release_name(line_of("name", required_body<protocol::ReleaseName>(call).name)));
    return ok_response();
}

template <HttpResponse (*answer)(const Backend&, const Call&)>
constexpr Route admin(std::string_view method, std::string_view pattern) {
    return {method, pattern, Access::admin, Lane::requests, refusing<answer>};
}

constexpr std::array admin_table{
    admin<status>("GET", "/v1/admin/status"),
    admin<drain>("POST", "/v1/admin/drain"),
    admin<announce>("POST", "/v1/admin/announce"),
    admin<find_people>("GET", "/v1/admin/people"),
    admin<list_own_rooms>("GET", "/v1/admin/rooms"),
    admin<show_room>("GET", "/v1/admin/rooms/*"),
    admin<close_room>("DELETE", "/v1/admin/rooms/*"),
    admin<kick_member>("POST", "/v1/admin/rooms/*/kick"),
    admin<mute_member>("POST", "/v1/admin/rooms/*/mute"),
    admin<pardon_member>("POST", "/v1/admin/rooms/*/pardon"),
    admin<change_room_settings>("POST", "/v1/admin/rooms/*/settings"),
    admin<ban_member>("POST", "/v1/admin/rooms/*/ban"),
    admin<list_bans>("GET", "/v1/admin/bans"),
    admin<ban_address>("POST", "/v1/admin/bans"),
    admin<lift_ban>("DELETE", "/v1/admin/bans/*"),
    admin<release_name>("POST", "/v1/admin/names/release"),
};

}  // namespace

std::span<const Route> admin_routes() { return admin_table; }

}  // namespace carom::server
