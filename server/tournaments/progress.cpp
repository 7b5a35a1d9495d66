#include "server/tournaments/progress.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace carom::server::tournaments {

using protocol::Decision;

void decide(Tournament& tournament, Pairing& pairing, std::optional<int> winner, std::optional<Decision> how) {
    pairing.room_id.clear();
    pairing.ready_by = 0;
    pairing.scores.clear();
    pairing.match_id.clear();
    pairing.decided = how;
    pairing.winner = winner;
    if (!pairing.next) return;
    Pairing& next = tournament.pairing(*pairing.next);
    std::optional<int>& place = pairing.feeds_second ? next.second : next.first;
    if (std::exchange(place, winner) != winner) reopen(tournament, next);
}

void reopen(Tournament& tournament, Pairing& pairing) { decide(tournament, pairing, std::nullopt, std::nullopt); }

void apply_result(Tournament& tournament, Pairing& pairing, const protocol::MatchInfo& result) {
    std::optional<int> winner;
    std::vector<int> scores;
    for (const int entrant : {pairing.first.value(), pairing.second.value()}) {
        const std::string& name = tournament.entrant(entrant).name;
        const auto player = std::ranges::find(result.players, name, &protocol::MatchPlayer::name);
        const bool played = player != result.players.end();
        scores.push_back(played ? result.team_score(*player).value_or(player->score) : 0);
        if (result.winner == name || (played && result.winning_team && player->team == result.winning_team))
            winner = entrant;
    }
    if (!winner) return reopen(tournament, pairing);
    decide(tournament, pairing, winner, Decision::played);
    pairing.scores = std::move(scores);
    pairing.match_id = result.id;
}

void apply_no_show(Tournament& tournament, Pairing& pairing, Turnout turnout) {
    std::optional<int> winner;
    if (turnout != Turnout::even) {
        winner = turnout == Turnout::first_ahead ? pairing.first : pairing.second;
    } else if (tournament.format == protocol::TournamentFormat::knockout) {
        winner = std::min(pairing.first, pairing.second);
    }
    decide(tournament, pairing, winner, Decision::forfeit);
}

void forfeit_removed_entrants(Tournament& tournament) {
    for (Pairing& pairing : tournament.pairings) {
        if (pairing.decided || !pairing.has_both()) continue;
        const bool first_is_out = tournament.entrant(*pairing.first).removed;
        const bool second_is_out = tournament.entrant(*pairing.second).removed;
        if (!first_is_out && !second_is_out) continue;
        const Turnout one_left = first_is_out ? Turnout::second_ahead : Turnout::first_ahead;
        apply_no_show(tournament, pairing, first_is_out && second_is_out ? Turnout::even : one_left);
    }
}

std::vector<Pairing*> next_to_play(Tournament& tournament) {
    std::set<std::optional<int>> busy;
    for (const Pairing& pairing : tournament.pairings) {
        if (!pairing.room_id.empty()) busy.insert({pairing.first, pairing.second});
    }
    std::vector<Pairing*> playable;
    for (Pairing& pairing : tournament.pairings) {
        if (pairing.decided || !pairing.has_both()) continue;
        if (!busy.contains(pairing.first) && !busy.contains(pairing.second)) playable.push_back(&pairing);
        // Also when it must wait, so that everyone plays their rounds in order.
        busy.insert({pairing.first, pairing.second});
    }
    return playable;
}

}  // namespace carom::server::tournaments
