#include "server/rooms/room.hpp"

#include <algorithm>
#include <utility>

#include "server/rooms/checkpoint.hpp"
#include "server/rooms/entry.hpp"
#include "server/rooms/requests.hpp"
#include "server/rooms/roster.hpp"
#include "server/rooms/seat_changes.hpp"
#include "shared/arena/limits.hpp"
#include "shared/prefetch.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

// A crowd's comings and goings share one roster, sent the less often the larger the crowd is.
Tick roster_interval(int connections) {
    constexpr int connections_per_tick = 20;
    return std::min(ticks_per_snapshot + connections / connections_per_tick, ticks_per_s);
}

}  // namespace

Room::Room(RoomSpec spec, RoomListener& listener)
    : state_(std::move(spec)),
      save_phase_(static_cast<Tick>(std::hash<std::string>{}(id()) % save_every) / ticks_per_snapshot),
      listener_(listener) {
    for (int added = 0; added < state_.spec.bots; ++added) {
        if (add_bot(state_, state_.spec.bot_level)) break;
    }
    show_level();
    // The spec says all that a checkpoint would.
    std::ignore = state_.match.take_change();
    state_.pending = {};
}

tl::expected<void, std::string> Room::restore(std::string_view checkpoint) {
    auto restored = restore_room(state_.spec, checkpoint);
    if (!restored) {
        unreadable_ = state_.match.game().seat_count() > 0;
        return tl::unexpected{std::move(restored.error())};
    }
    state_ = std::move(*restored);
    std::ignore = state_.match.take_change();
    reported_.phase = state_.match.game().phase();
    show_level();
    return {};
}

protocol::Result<MemberId> Room::join(Link& link, const protocol::Join& request, const Admission& admission) {
    if (unreadable_) {
        return refuse(
            ErrorCode::room_closed,
            "This server cannot read the room's saved game, which may be from another version of Carom. The game is "
            "kept for a version that can. To play now, make a new room.");
    }
    auto joined = enter(state_, link, request, admission);
    settle();
    return joined;
}

void Room::disconnect(MemberId id, Departure departure) {
    Member* const member = state_.audience.find(id);
    if (member == nullptr || member->link == nullptr) return;
    departure == Departure::dropped ? drop(state_, *member) : remove_member(state_, id);
    settle();
}

Refusal Room::receive(MemberId id, const protocol::ClientMessage& message) {
    Member* const sender = state_.audience.find(id);
    if (sender == nullptr || sender->link == nullptr) return std::nullopt;
    Refusal refusal = handle_request(state_, *sender, message);
    settle();
    return refusal;
}

Refusal Room::change_arena(MemberId id, ArenaChoice arena) {
    if (Refusal refusal = require_host(state_, id)) return refusal;
    if (Refusal refusal = require_between_games(state_, "The arena")) return refusal;
    reseat(state_, std::move(arena), {});
    shown_level_ = nullptr;
    settle();
    return std::nullopt;
}

Refusal Room::change_password(MemberId id, std::optional<RoomPassword> password) {
    if (Refusal refusal = require_host(state_, id)) return refusal;
    state_.spec.password = std::move(password);
    state_.pending.roster = true;
    settle();
    return std::nullopt;
}

void Room::add_relay(RelayLink& relay) {
    state_.audience.add_relay(relay);
    show_level_to(relay);
}

Refusal Room::moderate(const std::function<Refusal(RoomState&)>& rule) {
    Refusal refusal = rule(state_);
    settle();
    return refusal;
}

void Room::announce(std::string_view text) const {
    state_.audience.broadcast(protocol::Notice{protocol::NoticeCode::announcement, std::string(text)});
}

void Room::prefetch() const {
    for (const Member* const member : state_.audience.direct() | std::views::take(arena::max_seats))
        __builtin_prefetch(member);
    for (const Seat& seat : state_.seating.seats()) prefetch_object(seat);
    feed_.encoder().prefetch();
    state_.match.game().prefetch();
    for (const Seat& seat : state_.seating.seats()) seat.inputs.prefetch();
}

void Room::tick() {
    Match& match = state_.match;
    match.run_timers(state_.seating.next_in_line().has_value());
    run_seat_timers(state_);
    settle();
    if (!has_connections()) return;

    start_if_ready(state_);
    state_.seating.steer(match.game(), ++state_.tick);
    match.step();
    if (match.game().wants_restart()) restart(state_);
    settle();
    if (state_.tick % ticks_per_snapshot == 0) broadcast_state();
}

void Room::broadcast_state() {
    Match& match = state_.match;
    const Tick tick = state_.tick;
    if (roster_is_stale_ && (tick >= next_roster_tick_ || match.is_concluding())) {
        feed_.set_roster(roster_of(state_), state_.audience);
        roster_is_stale_ = false;
        next_roster_tick_ = tick + roster_interval(state_.audience.connections());
    }
    feed_.send_snapshot(match.game(), tick, state_.audience);
    match.record(feed_);
    if (match.is_concluding()) {
        conclude_match(state_);
        settle();
    }
    const bool save_is_due = tick % save_every / ticks_per_snapshot == save_phase_;
    if (save_is_due && match.is_under_way() && match.game().phase() != game::Phase::paused) save(nullptr);
}

// Ends every call that can change something.
void Room::settle() {
    state_.pending.save |= state_.match.take_change();
    if (!state_.pending.save && !state_.pending.roster) return;

    if (state_.match.is_finished() && reported_.phase != game::Phase::finished) {
        state_.seating.clear_readiness();
        if (state_.spec.from_quick_match) std::ranges::for_each(state_.seating.seats(), &Seat::show_life);
    }
    // With nobody here, no further snapshot will close the record.
    if (state_.match.is_concluding() && !has_connections()) conclude_match(state_);
    pass_on_hosting(state_);

    RoomState::Pending pending = std::exchange(state_.pending, {});
    send_welcomes(std::move(pending.welcomes));
    for (const auto& [id, notice] : pending.notices) {
        if (const Member* const member = state_.audience.find(id)) member->send(notice);
    }
    roster_is_stale_ = true;
    if (pending.save) save(std::move(pending.concluded));
    if (RoomSummary current = summary(); current != reported_) {
        reported_ = std::move(current);
        listener_.summary_changed(id(), reported_);
    }
}

// Everyone is welcomed to a new level, and otherwise only those who are new or whose seat has changed.
void Room::send_welcomes(std::set<MemberId> ids) {
    const bool is_new_level = shown_level_ != &state_.match.game().arena();
    if (!is_new_level && ids.empty()) return;

    const SharedFrame roster = text_frame(protocol::write_server_message(roster_of(state_)));
    if (is_new_level) {
        show_level();
        for (const Member* const member : state_.audience.direct()) ids.insert(member->id);
        for (const Seat& seat : state_.seating.seats()) ids.insert(seat.member);
        for (RelayLink* const relay : state_.audience.relays()) {
            show_level_to(*relay);
            relay->broadcast(roster);
        }
    }
    for (const MemberId id : ids) {
        Member* const member = state_.audience.find(id);
        if (member == nullptr || member->link == nullptr) continue;
        protocol::Welcome welcome = welcome_for(state_, id);
        if (!member->link->is_relayed()) welcome.arena_json = state_.match.arena_text(member->link->encoding());
        member->link->welcome(welcome);
        member->link->send(roster);
        member->needs_keyframe = true;
        member->needs_roster = false;
    }
}

void Room::show_level_to(RelayLink& relay) {
    Match& match = state_.match;
    relay.show_level(welcome_for(state_, 0), match.arena_text(Encoding::json), match.arena_text(Encoding::binary));
}

void Room::show_level() {
    shown_level_ = &state_.match.game().arena();
    feed_.restart(*shown_level_);
}

void Room::save(std::unique_ptr<ConcludedMatch> concluded) {
    if (unreadable_) return;
    RoomSave saved{.arena = state_.spec.arena};
    if (concluded) {
        saved.replay = std::move(concluded->last_chunk);
        saved.result = std::move(concluded->result);
    } else {
        saved.replay = state_.match.take_replay_chunk();
    }
    saved.checkpoint = save_room(state_);
    listener_.save(id(), std::move(saved));
}

RoomSummary Room::summary() const {
    RoomSummary summary = summary_of(state_);
    summary.unreadable = unreadable_;
    return summary;
}

void Room::suspend(CloseCode code, std::string_view reason) {
    if (state_.match.is_concluding()) conclude_match(state_);
    save(std::move(state_.pending.concluded));
    for (Member& member : state_.audience.members()) {
        if (member.link != nullptr) member.link->close(code, reason);
        state_.audience.unlink(member);
    }
}

void Room::close(std::string_view reason) {
    if (state_.match.is_under_way()) restart(state_);
    state_.audience.broadcast(protocol::Error{ErrorCode::room_closed, std::string(reason)});
    suspend(CloseCode::refused, protocol::to_string(ErrorCode::room_closed));
}

}  // namespace carom::server
