#include "server/rooms/lineup.hpp"

#include <algorithm>
#include <utility>

namespace carom::server {
namespace {

int score_of(const Player& player, const game::Game& game) {
    if (player.left) return player.banked_score;
    // Two runs of returns do not make a longer one.
    const bool best_counts = game.arena().scoring == arena::Scoring::returns;
    const int latest = game.result(player.seat);
    return best_counts ? std::max(player.banked_score, latest) : player.banked_score + latest;
}

}  // namespace

const Player* Lineup::in_seat(int seat) const {
    const auto found = std::ranges::find_if(players_, [&](const Player& one) { return one.seat == seat && !one.left; });
    return found == players_.end() ? nullptr : &*found;
}

Player* Lineup::in_seat(int seat) { return const_cast<Player*>(std::as_const(*this).in_seat(seat)); }

int Lineup::count(bool (Player::*test)() const) const {
    return static_cast<int>(std::ranges::count_if(players_, test));
}

const Player* Lineup::find_leaver(MemberId member, const Person& person) const {
    const auto found = std::ranges::find_if(
        players_, [&](const Player& one) { return one.left && (one.member == member || one.person.is(person)); });
    return found == players_.end() ? nullptr : &*found;
}

void Lineup::add(Player player) {
    if (const Player* earlier = find_leaver(player.member, player.person)) {
        player.joined_late = earlier->joined_late;
        player.banked_score = earlier->banked_score;
        player.returns = earlier->returns;
        player.goals = earlier->goals;
        player.assists = earlier->assists;
        player.pauses_left = earlier->pauses_left;
        player.drop_pauses_left = earlier->drop_pauses_left;
        players_.erase(players_.begin() + (earlier - players_.data()));
    } else if (players_.size() >= longest_lineup) {
        // Of the latecomers who have left again, the one with the fewest points makes way.
        players_.erase(std::ranges::min_element(
            players_, {}, [](const Player& one) { return std::tuple{!one.left, !one.joined_late, one.banked_score}; }));
    }
    const auto place = std::ranges::upper_bound(players_, player.seat, {}, &Player::seat);
    players_.insert(place, std::move(player));
}

void Lineup::remove(int seat, const game::Game& game) {
    Player& player = *in_seat(seat);
    if (game.has_begun()) {
        player.banked_score = score_of(player, game);
        player.left = true;
        player.away = player.votes_to_skip = false;
    } else {
        players_.erase(players_.begin() + (&player - players_.data()));
    }
}

std::vector<protocol::Participant> Lineup::participants(const game::Game& game) const {
    std::vector<protocol::Participant> participants;
    for (const Player& player : players_) {
        participants.push_back({player.seat, player.shown_name, player.bot, player.left, score_of(player, game)});
    }
    return participants;
}

std::vector<Placing> Lineup::placings(const game::Game& game) const {
    std::vector<Placing> placings;
    for (const Player& player : players_) {
        placings.push_back({.person = player.person,
                            .name_key = name_key(player.person.name),
                            .team = game.kind().team_of(player.seat),
                            .score = score_of(player, game),
                            .won = !player.left && game.has_won(player.seat),
                            .left = player.left,
                            .joined_late = player.joined_late});
    }
    return placings;
}

}  // namespace carom::server
