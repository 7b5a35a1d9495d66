#include "server/rooms/seating.hpp"

#include <algorithm>

namespace carom::server {
namespace {

int count_where(const auto& items, auto test) { return static_cast<int>(std::ranges::count_if(items, test)); }

}  // namespace

const Seat* Seating::seat_of(MemberId member) const {
    const auto found = std::ranges::find(seats_, member, &Seat::member);
    return found == seats_.end() ? nullptr : &*found;
}

Seat* Seating::seat_of(MemberId member) { return const_cast<Seat*>(std::as_const(*this).seat_of(member)); }

int Seating::people_seated() const { return count_where(seats_, &Seat::is_person); }

int Seating::absent_players() const {
    return count_where(absences_, [&](const Absence& absence) { return seat_of(absence.member) != nullptr; });
}

int Seating::team_size(const game::GameKind& kind, int team) const {
    return count_where(seats_, [&](const Seat& seat) { return kind.team_of(seat.number) == team; });
}

std::optional<int> Seating::free_seat(const game::Game& game, bool for_bot, std::optional<int> team) const {
    const game::GameKind kind = game.kind();
    const auto rank = [&](int number) {
        return std::pair{team_size(kind, kind.team_of(number).value_or(0)), for_bot ? -number : number};
    };
    std::optional<int> best;
    for (int number = 0; number < game.seat_count(); ++number) {
        if (std::ranges::binary_search(seats_, number, {}, &Seat::number)) continue;
        if (team && kind.teams > 0 && kind.team_of(number) != team) continue;
        if (!best || rank(number) < rank(*best)) best = number;
    }
    return best;
}

Seat& Seating::sit(Seat seat) {
    dequeue(seat.member);
    const auto place = std::ranges::lower_bound(seats_, seat.number, {}, &Seat::number);
    return *seats_.insert(place, std::move(seat));
}

void Seating::stand(MemberId member) {
    std::erase_if(seats_, [&](const Seat& seat) { return seat.member == member; });
}

bool Seating::is_queued(MemberId member) const { return std::ranges::find(queue_, member) != queue_.end(); }

int Seating::present_in_queue() const {
    return count_where(queue_, [&](MemberId member) { return !kept_for(member); });
}

std::optional<MemberId> Seating::next_in_line() const {
    const auto next = std::ranges::find_if(queue_, [&](MemberId member) { return !kept_for(member); });
    return next == queue_.end() ? std::nullopt : std::optional{*next};
}

void Seating::enqueue_first(std::span<const MemberId> members) {
    queue_.insert(queue_.begin(), members.begin(), members.end());
}

void Seating::mark_present(MemberId member) {
    std::erase_if(absences_, [&](const Absence& absence) { return absence.member == member; });
}

std::optional<Tick> Seating::kept_for(MemberId member) const {
    const auto found = std::ranges::find(absences_, member, &Absence::member);
    return found == absences_.end() ? std::nullopt : std::optional{found->ticks_left};
}

std::vector<MemberId> Seating::count_down_absences() {
    std::vector<MemberId> expired;
    for (Absence& absence : absences_) {
        if (--absence.ticks_left <= 0) expired.push_back(absence.member);
    }
    return expired;
}

bool Seating::is_anyone_ready() const {
    return std::ranges::any_of(seats_, [](const Seat& seat) { return seat.is_person() && seat.ready; });
}

bool Seating::is_everyone_ready() const { return std::ranges::all_of(seats_, &Seat::ready) && absent_players() == 0; }

void Seating::clear_readiness() {
    for (Seat& seat : seats_) seat.ready = !seat.is_person();
}

void Seating::steer(game::Game& game, Tick tick) {
    for (Seat& seat : seats_) {
        const game::Command before = seat.inputs.in_force();
        const game::Command command = seat.bot ? seat.bot->command(game) : seat.inputs.advance_to(tick);
        if (command != before) seat.show_life();
        game.steer(seat.number, command);
    }
}

}  // namespace carom::server
