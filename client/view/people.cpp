#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "client/view/room_controls.hpp"

namespace carom::view {
namespace {

using Tone = Tag::Tone;

// A roster comes from a server, so its lists are not trusted to be short.
constexpr std::size_t max_rows = 128;

PersonRow person_row(const Membership& member, const auto& person, bool bot = false) {
    PersonRow row{.id = person.id, .name = person.name, .own = person.id == member.own_id};
    if (member.roster.host == person.id) row.tags.push_back({"host"});
    if (person.muted) row.tags.push_back({"muted", Tone::bad});
    if (!member.is_host() || row.own) return row;
    if (!bot) row.offers.push_back({person.muted ? "Unmute" : "Mute", protocol::Mute{person.id, !person.muted}});
    row.offers.push_back({bot ? "Remove" : "Kick", protocol::Kick{person.id}});
    return row;
}

PersonRow player_row(const Membership& member, const protocol::RosterPlayer& player) {
    PersonRow row = person_row(member, player, player.bot);
    row.color = member.seat_color(player.seat).rgb;
    const std::optional<int> team = member.kind.team_of(player.seat);
    if (team && member.is_host() && member.between_games()) {
        row.offers.insert(row.offers.begin(),
                          {"Move", protocol::ChangeTeam{(*team + 1) % member.kind.teams, player.id}});
    }
    if (player.bot) {
        row.tags.push_back({"bot"});
    } else if (!player.connected) {
        row.tags.push_back({"away", Tone::bad});
    } else if (player.ready && member.between_games()) {
        row.tags.push_back({"ready", Tone::good});
    }
    return row;
}

// Of one team, or of a game that has none.
PeopleGroup players(const Membership& member, std::optional<int> team) {
    PeopleGroup group{team ? member.team_name(*team) : "Players"};
    int free_seats = 0;
    for (int seat = 0; seat < member.arena.seats; ++seat) {
        if (member.kind.team_of(seat) != team) continue;
        if (const protocol::RosterPlayer* player = member.player(seat)) {
            group.rows.push_back(player_row(member, *player));
        } else {
            ++free_seats;
        }
    }
    if (free_seats > 0)
        group.rows.push_back({.name = free_seats == 1 ? "Free seat" : fmt::format("{} free seats", free_seats)});
    return group;
}

PeopleGroup standings(const Membership& member) {
    PeopleGroup group{"Standings"};
    for (const protocol::RosterStanding& standing : member.roster.standings | std::views::take(max_rows)) {
        group.rows.push_back(
            {.name = standing.name, .tags = {{fmt::format("won {} of {}", standing.wins, standing.games)}}});
    }
    return group;
}

PeopleGroup queue(const Membership& member) {
    PeopleGroup group{"Queue"};
    for (const protocol::QueuedWatcher& queued : member.roster.queue | std::views::take(max_rows)) {
        PersonRow& row = group.rows.emplace_back(person_row(member, queued));
        if (!queued.connected) row.tags.push_back({"away", Tone::bad});
        row.tags.push_back({std::to_string(group.rows.size())});
    }
    return group;
}

PeopleGroup watchers(const Membership& member) {
    const protocol::Roster& roster = member.roster;
    const auto count = roster.spectators - std::ranges::count(roster.queue, true, &protocol::QueuedWatcher::connected);
    PeopleGroup group{.title = fmt::format("Watching ({})", count), .on_wall = false};
    for (const protocol::RosterWatcher& watcher : roster.watchers | std::views::take(max_rows)) {
        if (!member.is_queued(watcher.id)) group.rows.push_back(person_row(member, watcher));
    }
    if (const auto unnamed = count - std::ssize(group.rows); unnamed > 0) {
        group.rows.push_back({.name = fmt::format("and {} more", unnamed)});
    }
    return group;
}

PeopleGroup sanctions(const Membership& member) {
    PeopleGroup group{.title = "Muted and kicked", .on_wall = false};
    if (!member.is_host()) return group;
    for (const protocol::SanctionInfo& sanction : member.roster.sanctions | std::views::take(max_rows)) {
        const bool kicked = sanction.kind == protocol::SanctionKind::kick;
        group.rows.push_back({.id = sanction.id,
                              .name = sanction.name,
                              .tags = {{kicked ? "kicked" : "muted", Tone::bad}},
                              .offers = {{"Pardon", protocol::Pardon{sanction.id}}}});
    }
    return group;
}

}  // namespace

std::vector<PeopleGroup> list_people(const Membership& member) {
    std::vector<PeopleGroup> groups{players(member, std::nullopt)};
    for (int team = 0; team < std::min(member.kind.teams, member.arena.seats); ++team)
        groups.push_back(players(member, team));
    groups.insert(groups.end(), {queue(member), watchers(member), sanctions(member), standings(member)});
    std::erase_if(groups, [](const PeopleGroup& group) { return group.rows.empty(); });
    return groups;
}

}  // namespace carom::view
