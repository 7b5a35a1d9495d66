#include "client/view/captions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "client/core/snapshot_queries.hpp"

namespace carom::view {
namespace {

using game::Outcome;
using game::Phase;

std::string listed(const std::vector<std::string>& names) { return fmt::format("{}", fmt::join(names, ", ")); }

std::string sentences(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + " " + second;
}

std::string aim_of(const Situation& situation) {
    return situation.kind.contest && situation.arena.points_to_win > 0
               ? fmt::format("First to {} wins.", situation.arena.points_to_win)
               : "";
}

Caption waiting_caption(const Situation& situation) {
    const auto& players = situation.roster.players;
    const bool lacks_a_team = situation.kind.teams > 0 && std::ranges::all_of(players, [&](const auto& player) {
                                  return situation.kind.team_of(player.seat) == situation.kind.team_of(players[0].seat);
                              });
    if (std::ssize(players) < std::max(situation.kind.min_players, 1) || lacks_a_team) {
        if (!situation.own_seat) return {"Waiting for players"};
        const bool lacks_one = situation.kind.contest && situation.kind.min_players <= 2;
        return {lacks_one ? "Waiting for an opponent" : "Waiting for players", "Send a friend the invitation."};
    }
    std::vector<std::string> awaited;
    for (const protocol::RosterPlayer& player : players) {
        if (player.ready) continue;
        if (player.seat == situation.own_seat) {
            return {situation.arena.title.empty() ? "Your seat is waiting" : situation.arena.title, aim_of(situation)};
        }
        awaited.push_back(isolated(player.name));
    }
    // More names would make a caption that covers the field and the scores.
    if (awaited.size() > 2) return {fmt::format("Waiting for {} players", awaited.size()), aim_of(situation)};
    return {awaited.empty() ? "Starting" : "Waiting for " + listed(awaited), aim_of(situation)};
}

Caption paused_caption(const Situation& situation) {
    const std::optional<protocol::PauseStatus>& pause = situation.roster.pause;
    if (!pause) return {"Paused"};
    const bool dropped = pause->reason == protocol::PauseReason::drop;
    std::string detail =
        fmt::format("{} {}.", isolated(pause->name), dropped ? "lost the connection" : "paused the game");
    if (pause->until_tick) {
        const Tick left_s =
            (std::max<Tick>(*pause->until_tick - situation.state.tick, 0) + ticks_per_s - 1) / ticks_per_s;
        detail += fmt::format(" {} {} s.", dropped ? "The seat is kept for" : "Play goes on in", left_s);
    }
    return {"Paused", detail};
}

std::string score_line(const Situation& situation) {
    const game::Snapshot& state = situation.state;
    if (!situation.kind.contest) return fmt::format("Final score {}", total_score(state));
    if (situation.kind.teams > 0) return fmt::format("{}", fmt::join(state.team_scores, " – "));
    std::vector<int> scores;
    for (int seat = 0; const int score : state.scores) {
        const auto& lineup = situation.roster.lineup;
        const bool played = std::ranges::find(lineup, seat, &protocol::Participant::seat) != lineup.end();
        if (score > 0 || played || client::find_paddle(state, seat) != nullptr) scores.push_back(score);
        ++seat;
    }
    return fmt::format("{}", fmt::join(scores, " – "));
}

// The score does not explain a game that somebody left, so it is given with the names.
std::string result_detail(const Situation& situation) {
    std::vector<std::string> leavers, scores;
    for (const protocol::Participant& player : situation.roster.lineup) {
        if (player.left) leavers.push_back(isolated(player.name));
        scores.push_back(fmt::format("{} {}", isolated(player.name), player.score));
    }
    if (leavers.empty()) return score_line(situation);
    const bool by_name = situation.kind.contest && situation.kind.teams == 0;
    return fmt::format("{} left the game. {}.", listed(leavers), by_name ? listed(scores) : score_line(situation));
}

using protocol::Tally;

std::string tally_line(const protocol::Statistics& statistics, std::string_view title, int Tally::* deed) {
    std::string line;
    for (const Tally& player : statistics.players) {
        if (player.*deed == 0) continue;
        line += line.empty() ? fmt::format("\n{}: ", title) : ", ";
        line += fmt::format("{} {}", isolated(player.name), player.*deed);
    }
    return line;
}

Caption result_caption(const Situation& situation) {
    const game::Snapshot& state = situation.state;
    const std::string detail = result_detail(situation);
    if (state.outcome == Outcome::cleared) return {situation.arena.look.cleared_text, detail};
    if (state.outcome == Outcome::lost) return {situation.arena.look.lost_text, detail, Caption::Tone::lost};
    if (state.outcome == Outcome::abandoned) return {"The game was abandoned", detail};
    if (const auto team = state.winning_team) {
        return {team == situation.own_team() ? "Your team wins!" : isolated(situation.team_name(*team)) + " wins",
                detail};
    }
    if (!state.winner) return {"The game has ended", detail};
    // Whoever takes the winner's seat afterwards has not won.
    const std::string winner = situation.name_of(*state.winner);
    const protocol::RosterPlayer* own = situation.player(situation.own_seat.value_or(-1));
    const bool own_win = state.winner == situation.own_seat && (own == nullptr || own->name == winner);
    return {own_win ? "You win!" : isolated(winner) + " wins", detail};
}

}  // namespace

// These bytes start the Hebrew, Arabic, Syriac and Thaana letters in UTF-8.
std::string isolated(const std::string& name) {
    const bool reorders = std::ranges::any_of(name, [](unsigned char byte) { return byte >= 0xd6 && byte <= 0xdf; });
    return reorders ? fmt::format("{}{}{}", isolate_start, name, isolate_end) : name;
}

std::optional<Caption> caption_of(const Situation& situation) {
    switch (situation.state.phase) {
        case Phase::waiting:
            return waiting_caption(situation);
        case Phase::countdown:
            return Caption{std::to_string(situation.state.countdown), "", Caption::Tone::count};
        case Phase::paused:
            return paused_caption(situation);
        case Phase::finished:
            return result_caption(situation);
        default:
            return std::nullopt;
    }
}

Caption goal_caption(const Situation& situation, const game::Event& goal) {
    std::string title = goal.team ? isolated(situation.team_name(*goal.team)) + " scores" : "Goal";
    std::string detail = goal.assist ? fmt::format("Assist by {}.", isolated(situation.name_of(*goal.assist))) : "";
    if (goal.seat) {
        const std::string name = isolated(situation.name_of(*goal.seat));
        title = goal.own_goal ? "Own goal by " + name : name + " scores";
    }
    return {title, sentences(detail, is_match_point(situation) ? "Match point." : ""), Caption::Tone::news};
}

bool is_match_point(const Situation& situation) {
    const auto& scores = situation.kind.teams > 0 ? situation.state.team_scores : situation.state.scores;
    if (!situation.kind.contest || scores.empty() || situation.state.phase == Phase::finished) return false;
    return std::ranges::max(scores) == situation.arena.points_to_win - 1 || situation.state.seconds_left == 0;
}

std::int64_t total_score(const game::Snapshot& state) {
    return std::accumulate(state.scores.begin(), state.scores.end(), std::int64_t{});
}

std::string clock_text(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string statistics_lines(const Situation& situation) {
    if (!situation.roster.statistics || situation.state.phase != game::Phase::finished) return "";
    const protocol::Statistics& statistics = *situation.roster.statistics;
    std::string text;
    if (situation.kind.teams > 0) {
        text += tally_line(statistics, "Goals", &Tally::goals) + tally_line(statistics, "Assists", &Tally::assists);
    }
    if (situation.kind.control == game::Control::rail && statistics.longest_rally > 0) {
        text += tally_line(statistics, "Returns", &Tally::returns);
        text += fmt::format("\nLongest rally: {}", statistics.longest_rally);
    }
    if (statistics.top_speed_px_per_s > 0)
        text += fmt::format("\nFastest ball: {} px/s", statistics.top_speed_px_per_s);
    return text;
}

}  // namespace carom::view
