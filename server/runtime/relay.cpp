#include "server/runtime/relay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "server/rooms/room_limits.hpp"
#include "server/runtime/hosted_room.hpp"
#include "server/runtime/session.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;

// A spectator costs one write, whatever its length, and does not feel a sixth of a second. So in a larger room than
// this, spectators get several snapshots at a time.
constexpr int largest_room_without_bundles = 1024;

// However many watch, these bound what a relay asks of its room. A message counts once more for each 256 bytes.
constexpr std::size_t most_unanswered_joins = 64;
constexpr std::size_t largest_join_bytes = std::size_t{4} << 10;
constexpr Rate passed_on_rate{.per_s = 1000, .burst = 2000};
constexpr double bytes_per_passed_on_message = 256;

protocol::Welcome read_welcome(std::string_view text) {
    return std::get<protocol::Welcome>(protocol::read_server_message(text).value());
}

}  // namespace

protocol::Error Relay::too_large() {
    return {ErrorCode::too_large,
            fmt::format("You are connected through a relay, which passes on messages of up to {} bytes.",
                        largest_message_bytes)};
}

protocol::Result<std::int64_t> Relay::join(Session& session, const protocol::Join& request,
                                           const std::string& address) {
    std::string bytes = address + '\n' + protocol::write_client_message(request);
    if (bytes.size() > largest_join_bytes) {
        return refuse(ErrorCode::too_large, fmt::format("A `join` may have {} bytes here.", largest_join_bytes));
    }
    const std::int64_t number = ++last_number_;
    turn_of(number).watchers.emplace(number, Watcher{&session});
    waiting_joins_.emplace(number, std::move(bytes));
    pass_on_joins();
    return number;
}

void Relay::pass_on_joins() {
    while (!waiting_joins_.empty() && unanswered_joins_.size() < most_unanswered_joins) {
        const auto join = waiting_joins_.extract(waiting_joins_.begin());
        const auto encoding = static_cast<int>(find(join.key())->session->encoding());
        pipe_->to_room.put({{RelayRecord::Kind::join, join.key(), encoding, join.mapped()}});
        unanswered_joins_.insert(join.key());
    }
}

// A player's ping is for the room, which knows how early their inputs come. So is one that follows a request, or its
// pong would overtake the answer.
void Relay::receive(std::int64_t number, const protocol::ClientMessage& message) {
    Watcher& watcher = *find(number);
    const auto* const ping = std::get_if<protocol::Ping>(&message);
    const auto* const input = std::get_if<protocol::Input>(&message);
    const bool awaited_room = std::exchange(watcher.awaits_room, ping == nullptr);
    if (ping == nullptr || awaited_room || watcher.is_seated || tick_ == 0) {
        const std::string bytes = input != nullptr ? write_binary_input(*input) : write_client_message(message);
        const bool is_play = watcher.is_seated && (ping != nullptr || input != nullptr);
        const double cost = 1 + static_cast<double>(bytes.size()) / bytes_per_passed_on_message;
        if (is_play || passed_on_.take(passed_on_rate, Clock::now().time_since_epoch(), cost)) {
            const auto kind = input != nullptr ? RelayRecord::Kind::input : RelayRecord::Kind::text;
            return pipe_->to_room.put({{kind, number, 0, bytes}});
        }
    }
    if (ping != nullptr) return catch_up(watcher, text_frame(write_server_message(protocol::Pong{ping->id, tick_})));
    watcher.session->refuse({ErrorCode::rate_limited, "The crowd is sending too much at once. Try again in a moment."});
}

void Relay::leave(std::int64_t number, Departure departure) {
    if (find(number) == nullptr) return;
    pipe_->to_room.put({{RelayRecord::Kind::leave, number, static_cast<int>(departure)}});
    forget(number);
}

void Relay::forget(std::int64_t number) {
    turn_of(number).watchers.erase(number);
    waiting_joins_.erase(number);
    unanswered_joins_.erase(number);
    pass_on_joins();
}

Relay::Watcher* Relay::find(std::int64_t number) {
    auto& watchers = turn_of(number).watchers;
    const auto found = watchers.find(number);
    return found == watchers.end() ? nullptr : &found->second;
}

// A relay that has fallen behind finds several snapshots waiting, and so writes fewer and larger bundles.
std::optional<Relay::Ending> Relay::read() {
    const std::string records = pipe_->to_relay.take();
    for (std::string_view rest = records; !rest.empty();) {
        const RelayRecord record = RelayRecord::take(rest);
        if (record.kind == RelayRecord::Kind::end) {
            return Ending{static_cast<CloseCode>(record.detail), std::string{record.bytes}};
        }
        if (record.number == RelayRecord::everybody || record.kind == RelayRecord::Kind::snapshot) {
            act_on(record);
        } else if (Watcher* const watcher = find(record.number)) {
            act_for(*watcher, record);
        }
    }
    pass_on_joins();
    write_due_turns();
    return std::nullopt;
}

void Relay::act_on(const RelayRecord& record) {
    const auto binary_frame = [&] { return std::make_shared<const Frame>(Frame::Kind::binary, record.bytes); };
    switch (record.kind) {
        using enum RelayRecord::Kind;
        case arena:
            arenas_.at(record.detail) = record.bytes;
            break;
        case welcome:
            welcome_spectators(read_welcome(record.bytes));
            break;
        case message:
            log_.push_back({.message = text_frame(record.bytes)});
            break;
        case roster:
            roster_ = text_frame(record.bytes);
            ++rosters_;
            break;
        case delta:
            coming_.delta = binary_frame();
            break;
        case keyframe:
            coming_.keyframe = binary_frame();
            break;
        case json:
            coming_.json = text_frame(record.bytes);
            break;
        case snapshot:
            tick_ = record.number;
            log_.push_back(std::exchange(coming_, {}));
            turn_of(tick_ / ticks_per_snapshot).is_due = true;
            break;
        default:
            throw std::runtime_error{"a relay was sent a record that it does not know"};
    }
}

void Relay::act_for(Watcher& watcher, const RelayRecord& record) {
    Session& session = *watcher.session;
    const auto error = [&] {
        return protocol::Error{static_cast<ErrorCode>(record.detail), std::string{record.bytes}};
    };
    if (record.kind == RelayRecord::Kind::message) return catch_up(watcher, text_frame(record.bytes));
    catch_up(watcher);
    if (record.kind == RelayRecord::Kind::refusal) return session.refuse(error());
    if (record.kind == RelayRecord::Kind::welcome) return take_welcome(record.number, read_welcome(record.bytes));

    const bool was_held = watcher.id == 0;
    forget(record.number);
    if (record.kind == RelayRecord::Kind::dismissal) {
        session.send_away(error());
    } else {
        session.close(static_cast<CloseCode>(record.detail), record.bytes);
    }
    if (was_held) session.resume();
}

void Relay::take_welcome(std::int64_t number, const protocol::Welcome& message) {
    Watcher& watcher = *find(number);
    Session& session = *watcher.session;
    const bool was_held = watcher.id == 0;
    unanswered_joins_.erase(number);
    if (message.token && hosted_.is_for_a_crowd()) {
        forget(number);
        // The room ignores this once the session has taken its seat from elsewhere.
        const auto give_up = [pipe = pipe_, number](void*) {
            pipe->to_room.put({{RelayRecord::Kind::leave, number, static_cast<int>(Departure::dropped)}});
        };
        session.leave_crowd(*message.token, std::shared_ptr<void>{nullptr, give_up});
    } else {
        send_welcome(watcher, message);
    }
    if (was_held) session.resume();
}

void Relay::welcome_spectators(protocol::Welcome message) {
    for (Turn& turn : turns_) {
        for (Watcher& watcher : std::views::values(turn.watchers)) {
            if (watcher.id == 0 || watcher.is_seated) continue;
            catch_up(watcher);
            message.id = watcher.id;
            send_welcome(watcher, message);
        }
    }
}

void Relay::send_welcome(Watcher& watcher, protocol::Welcome message) {
    watcher = {.session = watcher.session,
               .id = message.id,
               .next_entry = log_end(),
               .served_at = message.tick,
               .rosters_seen = rosters_,
               .is_seated = message.seat.has_value(),
               .awaits_room = watcher.awaits_room};
    message.arena_json = arenas_.at(static_cast<std::size_t>(watcher.session->encoding()));
    watcher.session->welcome(message);
}

void Relay::write_due_turns() {
    const bool bundles = hosted_.is_in_a_crowd_of_over(largest_room_without_bundles);
    for (Turn& turn : turns_) {
        if (!std::exchange(turn.is_due, false) && bundles) continue;
        if (std::exchange(turn.next_entry, log_end()) == log_end()) continue;
        for (Watcher& watcher : std::views::values(turn.watchers)) catch_up(watcher);
    }
    for (const auto oldest = std::ranges::min_element(turns_, {}, &Turn::next_entry)->next_entry; log_start_ < oldest;
         ++log_start_) {
        log_.pop_front();
    }
}

const SharedFrame& Relay::Watcher::snapshot_in(const Entry& entry) const {
    if (session->encoding() == Encoding::json) return entry.json;
    return needs_keyframe || !entry.delta ? entry.keyframe : entry.delta;
}

// Sends, in one write, what the watcher has not had and then `last`. One that is behind is skipped, as the room would.
void Relay::catch_up(Watcher& watcher, const SharedFrame& last) {
    if (watcher.id == 0) return;
    const std::ranges::subrange unsent{log_.begin() + (std::exchange(watcher.next_entry, log_end()) - log_start_),
                                       log_.end()};
    const auto is_readable = [&](const Entry& entry) { return watcher.snapshot_in(entry) != nullptr; };
    const bool takes_snapshots = std::ranges::any_of(unsent, is_readable) && !watcher.session->backed_up();

    Session& session = *watcher.session;
    session.cork();
    if (takes_snapshots) {
        watcher.served_at = tick_;
        if (std::exchange(watcher.rosters_seen, rosters_) != rosters_) session.send(roster_);
    }
    for (const Entry& entry : unsent) {
        if (entry.message) {
            if (tick_ - watcher.served_at < chat_stops_after) session.send(entry.message);
            continue;
        }
        const SharedFrame& snapshot = watcher.snapshot_in(entry);
        watcher.needs_keyframe = !takes_snapshots || !snapshot;
        if (!watcher.needs_keyframe) session.send(snapshot);
    }
    if (last) session.send(last);
    session.uncork();
    if (watcher.needs_keyframe && session.encoding() == Encoding::binary) ask_for_keyframe();
}

void Relay::ask_for_keyframe() {
    if (tick_ < next_keyframe_request_) return;
    next_keyframe_request_ = tick_ + Tick{snapshots_per_bundle} * ticks_per_snapshot;
    pipe_->to_room.put({{RelayRecord::Kind::want_keyframe}});
}

}  // namespace carom::server
