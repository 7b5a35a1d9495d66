#include "client/view/room_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/snapshot_queries.hpp"

namespace carom::view {
namespace {

using game::Phase;
using protocol::RosterPlayer;

std::ptrdiff_t people_seated(const Membership& member) {
    return std::ranges::count(member.roster.players, false, &RosterPlayer::bot);
}

bool has_open_seat(const Membership& member) {
    return member.has_free_seat() && (member.between_games() || member.kind.join_under_way);
}

Offer ready_offer(const Membership& member) {
    const bool again = member.state.phase == Phase::finished;
    if (member.kind.contest) return {again ? "Rematch" : "Ready", protocol::Ready{}, true};
    return {again ? "Restart" : "Start", protocol::Ready{}, true};
}

void offer_next_game(const Membership& member, const RosterPlayer& own, RoomControls& controls) {
    const auto is_waiting = [](const RosterPlayer& other) { return other.ready && !other.bot; };
    if (!own.ready) {
        controls.ready_key = ready_offer(member);
        controls.prompts.push_back(*controls.ready_key);
        if (std::ranges::any_of(member.roster.players, is_waiting)) controls.attention = "Someone is waiting for you";
    }
    if (member.is_host() && std::ssize(member.roster.players) < member.kind.min_players) {
        controls.prompts.push_back({"Play a bot", protocol::AddBot{}});
    }
    for (int team = 0; team < std::min(member.kind.teams, member.arena.seats); ++team) {
        if (team == member.own_team() || member.free_seats_in(team) == 0) continue;
        controls.actions.push_back({"Switch to " + member.team_name(team), protocol::ChangeTeam{team}});
    }
    // Not during play, when the mouse steers and a stray click would forfeit the game.
    controls.seat = {"Watch instead", protocol::Stand{}};
}

void offer_during_game(const Membership& member, const RosterPlayer& own, RoomControls& controls) {
    if (const auto& level = member.roster.level) {
        const std::string votes = fmt::format(" ({}/{})", level->skip_votes, level->skip_needed);
        controls.actions.push_back({"Skip level" + (level->skip_needed > 1 ? votes : ""), protocol::Skip{}});
    }
    const std::optional<protocol::PauseStatus>& pause = member.roster.pause;
    if (member.state.phase != Phase::paused) {
        const std::string label = own.pauses_left ? fmt::format("Pause ({} left)", *own.pauses_left) : "Pause";
        controls.pause_key = {label, protocol::Pause{true}, false, own.pauses_left != 0};
        controls.actions.push_back(*controls.pause_key);
    } else if (pause && pause->reason == protocol::PauseReason::player && pause->name == own.name) {
        controls.ready_key = controls.pause_key = {"Resume", protocol::Pause{false}, true};
        controls.prompts.push_back(*controls.pause_key);
    }
}

void offer_to_player(const Membership& member, const RosterPlayer& own, RoomControls& controls) {
    controls.steering = SteeringAxes::both;
    if (const arena::Paddle* paddle = client::find_paddle(member.arena, own.seat)) {
        controls.steering = arena::slides_horizontally(paddle->side) ? SteeringAxes::across : SteeringAxes::upright;
    }
    if (member.between_games()) return offer_next_game(member, own, controls);

    offer_during_game(member, own, controls);
    controls.in_play = true;
    controls.may_kick = member.kind.control == game::Control::disc && member.state.phase != Phase::paused;
    if (member.roster.level) controls.level = member.roster.level->number;
    if (member.state.phase != Phase::paused) controls.attention = "The game has begun";
    if (member.kind.contest && people_seated(member) > 1) {
        controls.leave_warning = "The game is under way. Leaving now forfeits it.";
    } else if (member.roster.level) {
        controls.leave_warning = "Leaving ends your run. You can continue from this level, with a new score.";
    }
}

Offer seat_offer(const Membership& member) {
    if (member.is_queued(member.own_id)) return {"Quit the queue", protocol::Queue{false}};
    const bool at_once = has_open_seat(member) && member.roster.queue.empty();
    return {at_once ? "Take a seat" : "Queue for a seat", protocol::Queue{true}, true};
}

void offer_new_balls(const arena::Visitors& visitors, RoomControls& controls) {
    controls.may_fling = visitors.fling;
    if (!visitors.button) return;
    controls.actions.insert(controls.actions.begin(), {*visitors.button, protocol::Spawn{}, true});
    if (!controls.ready_key) controls.ready_key = controls.actions.front();
}

HostTools host_tools(const Membership& member) {
    using Change = protocol::ChangeSettings;
    const protocol::RoomSettings& now = member.roster.settings;
    HostTools tools{.may_change_arena = member.between_games() || member.arena.seats == 0,
                    .may_add_bot = has_open_seat(member),
                    .has_password = now.has_password};
    if (!member.between_games()) tools.offers.push_back({"Restart", protocol::Restart{}});
    tools.may_change_rules = member.between_games() && member.arena.seats > 0;
    if (member.between_games() && member.kind.teams > 0) {
        using How = protocol::ArrangeTeams::How;
        tools.offers.push_back({"Balance teams", protocol::ArrangeTeams{How::balance}});
        tools.offers.push_back({"Shuffle teams", protocol::ArrangeTeams{How::shuffle}});
    }
    tools.switches.push_back({"Allow chat", now.chat, Change{.chat = !now.chat}});
    if (member.arena.visitors) tools.switches.push_back({"Allow new balls", now.spawn, Change{.spawn = !now.spawn}});
    if (member.kind.contest) {
        tools.switches.push_back({"Winner stays", now.winner_stays, Change{.winner_stays = !now.winner_stays}});
    }
    tools.switches.push_back({"Lock the room", now.locked, Change{.locked = !now.locked}});
    return tools;
}

Invitation invitation(const Membership& member) {
    if (member.arena.seats == 0) return Invitation::none;
    const bool lacks_players =
        std::ssize(member.roster.players) < member.kind.min_players || people_seated(member) == 0;
    return member.between_games() && lacks_players ? Invitation::large : Invitation::small;
}

std::string chat_blocked(const Membership& member) {
    const protocol::Roster& roster = member.roster;
    const auto is_own_mute = [&](const auto& person) { return person.id == member.own_id && person.muted; };
    if (std::ranges::any_of(roster.players, is_own_mute) || std::ranges::any_of(roster.watchers, is_own_mute) ||
        std::ranges::any_of(roster.queue, is_own_mute)) {
        return "You are muted";
    }
    return roster.settings.chat ? "" : "Chat is turned off";
}

}  // namespace

RoomControls room_controls(const Membership& member) {
    const protocol::Roster& roster = member.roster;
    RoomControls controls{.room_name = roster.room_name,
                          .people = list_people(member),
                          .chat_blocked = chat_blocked(member),
                          .invitation = invitation(member),
                          .may_share_screen = member.arena.seats > 1,
                          .game_over = member.state.phase == Phase::finished};
    if (controls.game_over) controls.replay = roster.match;
    if (const RosterPlayer* own = member.own_player()) {
        offer_to_player(member, *own, controls);
        controls.alone = people_seated(member) == 1 && roster.spectators == 0;
    } else if (member.arena.seats > 0) {
        controls.seat = seat_offer(member);
    }
    if (member.arena.visitors && roster.settings.spawn) offer_new_balls(*member.arena.visitors, controls);
    if (member.is_host()) controls.host = host_tools(member);
    return controls;
}

}  // namespace carom::view
