#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/room.hpp"
#include "server/rooms/secrets.hpp"
#include "server/rooms/user_text.hpp"

namespace carom::server {

using protocol::Error;
using protocol::ErrorCode;
using protocol::Notice;
using protocol::NoticeCode;

tl::expected<MemberId, Error> Room::join(Link& link, const protocol::Join& request, const Admission& admission) {
    auto joined = request.token ? readmit(link, *request.token, admission) : admit(link, request, admission);
    if (!joined) return joined;

    if (spec_.has_host && (admission.has_host_key || !host_)) host_ = *joined;
    members_changed_ = true;
    Member& member = *audience_.find(*joined);
    welcome(member);
    if (admission.name_taken && request.role == protocol::Role::player) {
        member.send(Notice{NoticeCode::name_taken,
                           "That name belongs to another player on this server, so your games will not be ranked."});
    }
    settle();
    return joined;
}

tl::expected<MemberId, Error> Room::admit(Link& link, const protocol::Join& request, const Admission& admission) {
    if (!admission.password_ok) {
        return tl::unexpected(Error{ErrorCode::bad_password, request.password ? "That is not this room's password."
                                                                              : "This room needs a password."});
    }
    const auto name = clean_text(request.name, longest_player_name);
    if (!name) return tl::unexpected(Error{ErrorCode::bad_name, fmt::format("The name {}.", name.error())});

    std::optional<int> seat;
    if (request.role == protocol::Role::player) {
        seat = table_.free_seat();
        if (!seat) return tl::unexpected(why_no_seat());
    } else if (spectators() >= spec_.max_spectators) {
        return tl::unexpected(Error{ErrorCode::room_full,
                                    fmt::format("This room is full: it holds {} spectators.", spec_.max_spectators)});
    }
    const Member& member = audience_.add({.link = &link, .name = *name, .admission = admission});
    if (seat) sit(member, *seat);
    return member.id;
}

// The player comes back as a new member, so whatever the old connection still does refers to nobody.
tl::expected<MemberId, Error> Room::readmit(Link& link, const std::string& token, const Admission& admission) {
    const std::string hash = hash_token(token);
    const auto seats = table_.seats();
    const auto kept = std::ranges::find_if(seats, [&](const auto& seat) { return seat && seat->token_hash == hash; });
    if (kept == seats.end()) {
        return tl::unexpected(Error{ErrorCode::bad_token, "The token is wrong, or its seat has been given up."});
    }

    const MemberId old_id = (*kept)->member;
    send_away(old_id, {ErrorCode::replaced, "Your seat was taken back from another connection."});
    Member member = *audience_.find(old_id);
    audience_.remove(old_id);
    member.link = &link;
    member.admission.address = admission.address;
    const MemberId id = audience_.add(std::move(member)).id;
    if (host_ == old_id) host_ = id;
    table_.come_back((*kept)->player.seat, id, token);
    return id;
}

Error Room::why_no_seat() const {
    const int seats = table_.game().seat_count();
    if (seats == 0) return {ErrorCode::room_full, "This arena has no seats. Join as a spectator."};
    if (table_.seats_taken() < seats) {
        return {ErrorCode::room_full, "No seat is free until this game ends. Join as a spectator, and queue."};
    }
    return {ErrorCode::room_full, fmt::format("The room is full: all {} seats are taken. Join as a spectator.", seats)};
}

Refusal Room::add_bot(game::BotLevel level) {
    const std::optional<int> seat = table_.free_seat(true);
    if (!seat) return Error{ErrorCode::room_full, "There is no free seat for a bot."};
    const Member& bot = audience_.add({.name = fmt::format("Bot, {}", game::to_string(level))});
    table_.sit(*seat, {.member = bot.id, .player = {.name = bot.name, .bot = true}, .bot_level = level});
    return std::nullopt;
}

void Room::sit(const Member& member, int seat) {
    std::erase(queue_, member.id);
    const std::string token = random_token();
    table_.sit(seat, {.member = member.id,
                      .player = {.name = member.name,
                                 .player_id = member.admission.player_id,
                                 .name_taken = member.admission.name_taken},
                      .token = token,
                      .token_hash = hash_token(token)});
}

// Only someone who is connected can stay to watch.
void Room::stand(MemberId id) {
    Member& member = *audience_.find(id);
    if (member.link == nullptr) return remove(id);
    table_.leave(*table_.seat_of(id));
    welcome(member);
}

void Room::remove(MemberId id) {
    if (const std::optional<int> seat = table_.seat_of(id)) table_.leave(*seat);
    std::erase(queue_, id);
    if (host_ == id) host_.reset();
    audience_.remove(id);
    members_changed_ = true;
}

void Room::send_away(MemberId id, const Error& why) {
    Member& member = *audience_.find(id);
    if (member.link == nullptr) return;
    member.send(why);
    member.link->close(CloseCode::refused, protocol::to_string(why.code));
    audience_.unlink(member);
}

void Room::disconnect(MemberId id, Departure departure) {
    Member* member = audience_.find(id);
    if (member == nullptr || member->link == nullptr) return;
    if (const std::optional<int> seat = table_.seat_of(id); seat && departure == Departure::dropped) {
        audience_.unlink(*member);
        table_.drop(*seat);
    } else {
        remove(id);
    }
    settle();
}

void Room::enforce_seat_timers() {
    for (const std::optional<Seat>& seat : table_.seats()) {
        if (!seat) continue;
        const MemberId id = seat->member;
        if (seat->has_expired()) {
            // When nobody comes back after a restart, nobody has beaten anybody.
            if (table_.has_game_under_way() && table_.count(&Seat::has_expired) == table_.seats_taken())
                table_.restart();
            remove(id);
        } else if (seat->idle_for >= idle_limit) {
            stand(id);
            audience_.find(id)->send(
                Notice{NoticeCode::moved_to_spectators, "You were idle, so you are now watching."});
        } else if (seat->idle_for >= idle_warning_after && !seat->warned_of_idling) {
            table_.seat(seat->player.seat).warned_of_idling = true;
            audience_.find(id)->send(
                Notice{NoticeCode::idle_warning, fmt::format("Still there? Move within {} seconds to keep your seat.",
                                                             (idle_limit - idle_warning_after) / ticks_per_s)});
        }
    }
}

void Room::seat_the_queue() {
    if (table_.game().phase() == game::Phase::finished) {
        if (!table_.result_has_been_seen() && !table_.is_ready_to_start()) return;
        if (settings_.winner_stays) rotate_losers();
    }
    while (!queue_.empty()) {
        const std::optional<int> seat = table_.free_seat();
        if (!seat) return;
        Member& next = *audience_.find(queue_.front());
        sit(next, *seat);
        welcome(next);
    }
}

// Frees a loser's seat for each person in the queue, and puts the losers at its end.
void Room::rotate_losers() {
    const std::optional<int> winner = table_.game().winner();
    auto wanted = std::ssize(queue_) - (table_.game().seat_count() - table_.seats_taken());
    for (const std::optional<Seat>& seat : table_.seats()) {
        if (!seat || seat->player.seat == winner || wanted <= 0) continue;
        --wanted;
        const MemberId loser = seat->member;
        if (seat->is_present_person()) queue_.push_back(loser);
        stand(loser);
    }
}

// To the player who has been here longest, or else to the spectator who has.
void Room::pass_on_hosting() {
    if (host_ || !spec_.has_host) return;
    for (const Member& member : audience_.members()) {
        if (member.link == nullptr) continue;
        const bool plays = table_.seat_of(member.id).has_value();
        if (plays || !host_) host_ = member.id;
        if (plays) return;
    }
}

}  // namespace carom::server
