#include "server/store/standings_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "server/store/glicko2.hpp"

namespace carom::server::store {
namespace {

constexpr double millionths = 1e6;
constexpr double rest_period_ms = 24 * 3600 * 1000.0;

using StandingKey = std::pair<std::string, std::string>;  // An arena's name and a name key.

struct RatedPlayer {
    std::string name;
    std::int64_t played_at = 0;
    Rating rating;
    int games = 0;
};

struct HighScore {
    std::string name;
    std::int64_t played_at = 0;
    int score = 0;
};

using RatedPlayers = std::map<StandingKey, RatedPlayer>;

std::int64_t to_stored(double value) { return std::llround(value * millionths); }
double from_stored(std::int64_t value) { return static_cast<double>(value) / millionths; }
double to_shown(std::int64_t value) { return std::round(from_stored(value) * 10) / 10; }

bool owns_name(const Participant& participant, const NameOwners& owners) {
    const auto owner = owners.find(participant.name_key);
    return owner != owners.end() && participant.key_hash == owner->second;
}

// The winner beats everyone, and anyone who stayed beats anyone who left. Scores decide the rest.
double score_against(const Participant& player, const Participant& opponent) {
    const auto place = [](const Participant& one) { return std::tuple{one.won, !one.forfeited, one.score}; };
    if (place(player) == place(opponent)) return 0.5;
    return place(player) > place(opponent) ? 1 : 0;
}

RatedPlayers read_ratings(Database& database, const std::vector<const MatchRecord*>& matches) {
    Rows keys;
    for (const MatchRecord* match : matches) {
        for (const Participant& player : match->participants) keys.push_back({match->arena_name, player.name_key});
    }
    RatedPlayers players;
    using Number = std::int64_t;
    for (const auto& [arena, name_key, played_at, points, deviation, volatility, games] :
         database.select<std::string, std::string, Number, Number, Number, Number, int>(
             "SELECT arena_name, name_key, played_at, points, deviation, volatility, games "
             "FROM (VALUES @rows) AS wanted JOIN standings ON arena_name = column1 AND name_key = column2 "
             "WHERE games IS NOT NULL",
             {}, keys)) {
        players[{arena, name_key}] = {.played_at = played_at,
                                      .rating = {from_stored(points), from_stored(deviation), from_stored(volatility)},
                                      .games = games};
    }
    return players;
}

// Each game is a rating period of its own, so that a player sees its effect at once.
void rate(const MatchRecord& match, RatedPlayers& players) {
    const std::vector<Participant>& seats = match.participants;
    std::vector<Rating> before;
    for (const Participant& seat : seats) {
        const RatedPlayer& player = players[{match.arena_name, seat.name_key}];
        const auto rest_ms = static_cast<double>(match.finished_at - player.played_at);
        before.push_back(after_rest(player.rating, rest_ms / rest_period_ms));
    }
    for (std::size_t own = 0; own < seats.size(); ++own) {
        std::vector<RatedGame> games;
        for (std::size_t other = 0; other < seats.size(); ++other) {
            if (other != own) games.push_back({before[other], score_against(seats[own], seats[other])});
        }
        RatedPlayer& player = players[{match.arena_name, seats[own].name_key}];
        player = {seats[own].name, match.finished_at, after_games(before[own], games), player.games + 1};
    }
}

void add_high_scores(const MatchRecord& match, const NameOwners& owners, std::map<StandingKey, HighScore>& scores) {
    for (const Participant& player : match.participants) {
        if (player.name_taken || (player.key_hash && !owns_name(player, owners))) continue;
        const HighScore score{player.name, match.finished_at, player.score};
        HighScore& best = scores.try_emplace({match.arena_name, player.name_key}, score).first->second;
        if (score.score > best.score) best = score;
    }
}

}  // namespace

bool is_rated(const MatchRecord& match, const NameOwners& owners) {
    if (match.ranking != Ranking::rating || std::ranges::none_of(match.participants, &Participant::won)) return false;
    std::set<std::string> keys;
    for (const Participant& player : match.participants) {
        if (!owns_name(player, owners) || !keys.insert(*player.key_hash).second) return false;
    }
    return keys.size() >= 2;
}

void update_standings(Database& database, const std::vector<const MatchRecord*>& matches, const NameOwners& owners) {
    std::vector<const MatchRecord*> rated;
    std::map<StandingKey, HighScore> scores;
    for (const MatchRecord* match : matches) {
        if (is_rated(*match, owners)) rated.push_back(match);
        if (match->ranking == Ranking::high_score) add_high_scores(*match, owners, scores);
    }
    RatedPlayers players = read_ratings(database, rated);
    std::ranges::stable_sort(rated, {}, &MatchRecord::finished_at);
    for (const MatchRecord* match : rated) rate(*match, players);

    Rows rows;
    for (const auto& [key, player] : players) {
        rows.push_back({key.first, key.second, player.name, player.played_at, to_stored(player.rating.rating),
                        to_stored(player.rating.deviation), to_stored(player.rating.volatility), player.games});
    }
    for (const auto& [key, best] : scores) {
        rows.push_back(
            {key.first, key.second, best.name, best.played_at, best.score, std::nullopt, std::nullopt, std::nullopt});
    }
    database.execute(
        "INSERT INTO standings (arena_name, name_key, name, played_at, points, deviation, volatility, games) "
        "VALUES @rows ON CONFLICT (arena_name, name_key) DO UPDATE SET name = excluded.name, "
        "played_at = excluded.played_at, points = excluded.points, deviation = excluded.deviation, "
        "volatility = excluded.volatility, games = excluded.games "
        "WHERE excluded.games IS NOT NULL OR excluded.points > standings.points",
        {}, rows);
}

protocol::LeaderboardPage list_standings(Database& database, const std::string& arena_name,
                                         const std::optional<Cursor>& after) {
    const Cursor start = after.value_or(Cursor{.number = std::numeric_limits<std::int64_t>::max()});
    auto rows = database.select<std::int64_t, std::string, std::string, std::int64_t, std::optional<int>>(
        "SELECT points, name_key, name, deviation, games FROM standings "
        "WHERE arena_name = ? AND (points, name_key) < (?, ?) ORDER BY points DESC, name_key DESC LIMIT ?",
        {arena_name, start.number, start.key, page_size + 1});

    protocol::LeaderboardPage page;
    if (cut_to_page(rows)) page.next = to_string(Cursor{std::get<0>(rows.back()), std::get<1>(rows.back())});
    for (const auto& [points, name_key, name, deviation, games] : rows) {
        if (games) {
            page.entries.push_back(
                {.name = name, .rating = to_shown(points), .deviation = to_shown(deviation), .games = games});
        } else {
            page.entries.push_back({.name = name, .score = static_cast<int>(points)});
        }
    }
    return page;
}

}  // namespace carom::server::store
