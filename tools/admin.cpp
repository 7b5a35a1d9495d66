#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "client/net/link.hpp"
#include "client/net/network.hpp"
#include "protocol/admin.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

using JsonTree = nlohmann::json;
using Columns = std::vector<std::string>;

const Columns status_columns{"version", "draining", "rooms", "connections", "load"};
const Columns room_columns{"id", "arena", "phase", "players", "seats", "spectators", "locked", "name"};
const Columns member_columns{"id", "seat", "connected", "bot", "muted", "address", "name"};
const Columns people_columns{"room", "id", "seat", "connected", "muted", "address", "name"};
const Columns ban_columns{"id", "address", "expires_at", "name", "reason"};

// A server that always has another page must not be followed for ever.
constexpr std::size_t max_pages = 10'000;

std::string cell(const JsonTree& row, const std::string& column) {
    const JsonTree value = row.value(column, JsonTree{});
    if (value.is_null()) return "-";
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.is_number_float()) return fmt::format("{:.2f}", value.get<double>());
    if (column == "expires_at") return fmt::format("{:%FT%TZ}", fmt::gmtime(value.get<std::time_t>()));
    return printable(value.is_string() ? value.get<std::string>() : value.dump());
}

void print_table(const JsonTree& rows, const Columns& columns) {
    std::vector<std::string> lines(rows.size() + 1);
    for (const std::string& column : columns) {
        std::vector<std::string> cells{column};
        for (const JsonTree& row : rows) cells.push_back(cell(row, column));
        const std::size_t width =
            &column == &columns.back() ? 0 : std::ranges::max(cells, {}, &std::string::size).size() + 2;
        for (std::size_t line = 0; line < lines.size(); ++line) lines[line] += fmt::format("{:{}}", cells[line], width);
    }
    for (const std::string& line : lines) print_line(line);
}

// Any failed call ends the command, so it throws, as the JSON library does for an answer of the wrong shape.
struct Admin {
    // From the command line. Each action reads only those that it needs.
    std::function<void()> action;
    std::string server = "127.0.0.1:7340";
    std::string token;
    bool as_json = false;
    std::string room;    // Its id or its link.
    std::string member;  // An id, or a name.
    std::string text;
    protocol::BanTerms terms;
    bool whole_address = false;  // A member's ban covers their address too.
    bool confirmed = false;      // Though others are at that address.
    protocol::ChangeSettings settings;

    JsonTree call(std::string method, const std::string& path, std::string body = "") const {
        const auto link = client::parse_link(server);
        if (!link) throw std::runtime_error{link.error()};
        const auto answer = client::body_of(client::Network{}.fetch_now(
            {std::move(method), link->server + "/v1/admin" + path, std::move(body), token}));
        if (!answer) throw std::runtime_error{with_code(answer.error())};
        if (const auto document = json::parse(*answer); !document)
            throw std::runtime_error{to_sentence(document.error())};
        return JsonTree::parse(*answer);
    }

    JsonTree post(const std::string& path, const auto& body) const { return call("POST", path, json::write(body)); }

    void confirm(const JsonTree& answer) const { print_line(as_json ? answer.dump() : "done"); }

    void show(const JsonTree& answer, const Columns& columns) const {
        if (as_json) return print_line(answer.dump());
        print_table(answer.is_array() ? answer : JsonTree::array({answer}), columns);
    }

    void show_room() const {
        const JsonTree details = call("GET", room_path());
        show(details, room_columns);
        if (as_json) return;
        print_line("");
        show(details.at("settings"), {"chat", "spawn", "winner_stays", "locked"});
        print_line("");
        show(details.at("members"), member_columns);
        if (details.at("sanctions").empty()) return;
        print_line("");
        show(details.at("sanctions"), {"id", "kind", "name"});
    }

    JsonTree every_room() const {
        JsonTree rooms = JsonTree::array();
        std::string query;
        for (std::size_t pages = 0; pages < max_pages; ++pages) {
            const JsonTree page = call("GET", "/rooms" + query);
            for (const JsonTree& each : page.at("rooms")) rooms.push_back(each);
            if (page.at("next").is_null()) return rooms;
            query = "?cursor=" + client::percent_encode(page.at("next").get<std::string>());
        }
        throw std::runtime_error{fmt::format("the list of rooms has not ended after {} pages", max_pages)};
    }

    [[nodiscard]] std::string room_id() const {
        const auto link = client::parse_link(room);
        return link && link->room ? *link->room : room;
    }

    [[nodiscard]] std::string room_path() const { return "/rooms/" + client::percent_encode(room_id()); }

    // An id comes first, so that nobody can deflect a kick by taking another's id as a name.
    JsonTree find_in_room(const char* list) const {
        const JsonTree members = call("GET", room_path()).at(list);
        for (const JsonTree& each : members) {
            if (each.at("id").dump() == member) return each;
        }
        for (const JsonTree& each : members) {
            if (each.at("name") == member) return each;
        }
        throw std::runtime_error{fmt::format("nobody in the room's {} has the id or name {}", list, member)};
    }

    JsonTree find_people(const std::string& query) const {
        const JsonTree found = call("GET", "/people?q=" + client::percent_encode(query));
        if (found.at("more")) fmt::print(stderr, "There are more people than these.\n");
        return found.at("people");
    }

    void change_room(const char* route, const auto& body) const { confirm(post(room_path() + route, body)); }
    void remove(const std::string& path) const { confirm(call("DELETE", path)); }
    void set_muted(bool muted) const { change_room("/mute", protocol::Mute{find_in_room("members").at("id"), muted}); }
    void set_draining(bool draining) const { show(post("/drain", protocol::Drain{draining}), status_columns); }

    void announce() const {
        confirm(post("/announce", protocol::Announce{text, room.empty() ? std::nullopt : std::optional{room_id()}}));
    }

    void ban_member() const {
        const JsonTree meant = find_in_room("members");
        if (whole_address) check_bystanders(meant.at("address"), meant);
        show(post(room_path() + "/ban", protocol::BanMember{meant.at("id"), whole_address, terms}), ban_columns);
    }

    void ban_address() const {
        check_bystanders(text, std::nullopt);
        show(post("/bans", protocol::BanAddress{text, terms}), ban_columns);
    }

    // Without a member to ban, one person at the address is taken to be the one who is meant.
    void check_bystanders(const std::string& address, const std::optional<JsonTree>& meant) const {
        if (confirmed || address.empty()) return;
        JsonTree others = JsonTree::array();
        for (const JsonTree& person : find_people(address)) {
            if (person != meant.value_or(nullptr)) others.push_back(person);
        }
        if (others.size() < (meant ? 1U : 2U)) return;
        show(others, people_columns);
        throw std::runtime_error{fmt::format("these people are at {} now. To ban them all, add --yes", address)};
    }

    Status run() const try {
        action();
        return {};
    } catch (const JsonTree::exception& error) {
        return tl::unexpected{fmt::format("the exchange with the server is not the expected JSON: {}", error.what())};
    }
};

}  // namespace

void add_admin(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("admin", "Moderate or drain a running server");
    auto& admin = options_for<Admin>(command, chosen, &Admin::run);
    command.require_subcommand(1)->fallthrough();
    command.add_option("--server", admin.server, "Its address")->envname("CAROM_SERVER")->capture_default_str();
    command.add_option("--admin-token,--token", admin.token, "Its --admin-token")
        ->envname("CAROM_ADMIN_TOKEN")
        ->required();
    command.add_flag("--json", admin.as_json, "Print the answer as JSON");

    const auto action = [&](const char* name, const char* description, std::function<void()> run) {
        return command.add_subcommand(name, description)->callback([&admin, run] { admin.action = run; });
    };
    const auto in_room = [&](CLI::App* sub) {
        sub->add_option("ROOM", admin.room, "The room's id or link")->required();
        return sub;
    };
    const auto on_member = [&](CLI::App* sub) {
        in_room(sub)->add_option("MEMBER", admin.member, "The member's id or name")->required();
        return sub;
    };
    const auto with_terms = [&](CLI::App* sub) {
        sub->add_option("--reason", admin.terms.reason, "Kept with the ban");
        sub->add_option("--seconds", admin.terms.seconds, "How long it lasts (default: for ever)")
            ->check(CLI::PositiveNumber);
        sub->add_flag("--yes", admin.confirmed, "Ban the address even if that takes in other people");
        return sub;
    };

    action("status", "Show the version, the load and whether it is draining",
           [&] { admin.show(admin.call("GET", "/status"), status_columns); });
    action("rooms", "List the rooms, unlisted ones too", [&] { admin.show(admin.every_room(), room_columns); });
    in_room(action("room", "Show a room and everybody in it", [&] { admin.show_room(); }));
    action("people", "Find people in any room", [&] {
        admin.show(admin.find_people(admin.text), people_columns);
    })->add_option("TEXT", admin.text, "Part of a name, or an address (default: everybody)");
    on_member(action("kick", "Remove a member from a room, and keep them out",
                     [&] { admin.change_room("/kick", protocol::Kick{admin.find_in_room("members").at("id")}); }));
    on_member(action("mute", "Stop a member from chatting", [&] { admin.set_muted(true); }));
    on_member(action("unmute", "Let a member chat again", [&] { admin.set_muted(false); }));
    on_member(action("pardon", "Lift a kick or a mute", [&] {
        admin.change_room("/pardon", protocol::Pardon{admin.find_in_room("sanctions").at("id")});
    }));

    CLI::App* settings = in_room(
        action("settings", "Change a room's settings", [&] { admin.change_room("/settings", admin.settings); }));
    settings->add_option("--chat", admin.settings.chat, "on or off");
    settings->add_option("--spawn", admin.settings.spawn, "Adding and flinging balls: on or off");
    settings->add_option("--winner-stays", admin.settings.winner_stays, "on or off");
    settings->add_option("--locked", admin.settings.locked, "Letting nobody new in: on or off");
    settings->add_option("--name", admin.settings.name, "The room's new name");

    with_terms(on_member(action("ban", "Ban a member's key from the server", [&] {
        admin.ban_member();
    })))->add_flag("--address", admin.whole_address, "Ban everybody at their address too");
    with_terms(action("ban-address", "Ban an IP address from the server", [&] { admin.ban_address(); }))
        ->add_option("ADDRESS", admin.text, "IPv4, or IPv6, which is banned by its /64")
        ->required();
    action("bans", "List the bans in force", [&] { admin.show(admin.call("GET", "/bans").at("bans"), ban_columns); });
    action("unban", "Lift a ban", [&] { admin.remove("/bans/" + client::percent_encode(admin.text)); })
        ->add_option("BAN", admin.text, "The ban's id")
        ->required();
    action("release-name", "Free a name whose key is lost",
           [&] { admin.confirm(admin.post("/names/release", protocol::ReleaseName{admin.text})); })
        ->add_option("NAME", admin.text, "The player's name")
        ->required();
    in_room(action("close", "Close a room for good", [&] { admin.remove(admin.room_path()); }));

    CLI::App* announce = action("announce", "Show a notice to everybody", [&] { admin.announce(); });
    announce->add_option("TEXT", admin.text, "The notice")->required();
    announce->add_option("--room", admin.room, "Only in this room");

    action("drain", "Refuse new rooms; in a cluster, hand the running ones over", [&] { admin.set_draining(true); });
    action("undrain", "Take new rooms again", [&] { admin.set_draining(false); });
}

}  // namespace carom::tools
