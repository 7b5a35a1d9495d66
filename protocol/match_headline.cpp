#include <fmt/format.h>

#include "protocol/api.hpp"

namespace carom::protocol {

std::string headline_of(const MatchInfo& match) {
    std::vector<std::string_view> winners;
    for (const MatchPlayer& player : match.players) {
        if (match.winning_team && player.team == match.winning_team) winners.emplace_back(player.name);
    }
    if (match.winner) winners = {*match.winner};
    std::string score;
    if (const std::vector<int>& scores = match.team_scores; scores.size() == 2) {
        const std::size_t first = match.winning_team == 1 ? 1 : 0;
        score = fmt::format(" {}–{}", scores[first], scores[1 - first]);
    }
    if (!winners.empty()) return fmt::format("{} won{} at {}", fmt::join(winners, " and "), score, match.arena);
    if (match.outcome == game::Outcome::cleared) return fmt::format("Cleared {}", match.arena);
    if (match.outcome == game::Outcome::abandoned) return fmt::format("A game of {} was abandoned", match.arena);
    return fmt::format("Game over at {}", match.arena);
}

}  // namespace carom::protocol
