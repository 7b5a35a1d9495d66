#include "server/store/standings_table.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>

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

bool owns_name(const Placing& player, const NameOwners& owners) {
    const auto owner = owners.find(player.name_key);
    return owner != owners.end() && player.person.key_hash == owner->second;
}

// Those who joined a game under way are recorded, and not rated.
std::vector<Placing> starters_of(const MatchRecord& match) {
    std::vector<Placing> starters;
    std::ranges::remove_copy_if(match.placings, std::back_inserter(starters), &Placing::joined_late);
    return starters;
}

// One game against each opponent. The winner beats everyone, and anyone who stayed beats anyone who left. Scores
// decide the rest.
std::vector<RatedGame> games_against_each(const std::vector<Placing>& players, const std::vector<Rating>& ratings,
                                          std::size_t own) {
    const auto place = [&](std::size_t one) {
        return std::tuple{players[one].won, !players[one].left, players[one].score};
    };
    std::vector<RatedGame> games;
    for (std::size_t other = 0; other < players.size(); ++other) {
        const double score = place(own) > place(other) ? 1 : 0;
        if (other != own) games.push_back({ratings[other], place(own) == place(other) ? 0.5 : score});
    }
    return games;
}

// One game, against an opponent who is as far above the player as the other team's average is above their own team's.
std::vector<RatedGame> game_between_teams(const std::vector<Placing>& players, const std::vector<Rating>& ratings,
                                          std::size_t own) {
    const auto mates = static_cast<double>(std::ranges::count(players, players[own].team, &Placing::team));
    const double opponents = static_cast<double>(players.size()) - mates;
    double lead = 0, variance = 0;
    for (std::size_t other = 0; other < players.size(); ++other) {
        const auto [rating, deviation, volatility] = ratings[other];
        const bool is_mate = players[other].team == players[own].team;
        lead += is_mate ? -rating / mates : rating / opponents;
        if (!is_mate) variance += deviation * deviation / opponents;
    }
    return {{{ratings[own].rating + lead, std::sqrt(variance)}, players[own].won ? 1.0 : 0.0}};
}

RatedPlayers read_ratings(Database& database, const std::vector<const MatchRecord*>& matches) {
    Rows keys;
    for (const MatchRecord* match : matches) {
        for (const Placing& player : starters_of(*match)) keys.push_back({match->arena_name, player.name_key});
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
    const std::vector<Placing> starters = starters_of(match);
    std::vector<Rating> before;
    for (const Placing& starter : starters) {
        const RatedPlayer& player = players[{match.arena_name, starter.name_key}];
        const auto rest_ms = static_cast<double>(match.finished_at - player.played_at);
        before.push_back(after_rest(player.rating, rest_ms / rest_period_ms));
    }
    for (std::size_t own = 0; own < starters.size(); ++own) {
        const auto games = (starters[own].team ? game_between_teams : games_against_each)(starters, before, own);
        RatedPlayer& player = players[{match.arena_name, starters[own].name_key}];
        player = {starters[own].person.name, match.finished_at, after_games(before[own], games), player.games + 1};
    }
}

void add_high_scores(const MatchRecord& match, const NameOwners& owners, std::map<StandingKey, HighScore>& scores) {
    for (const Placing& player : match.placings) {
        if (player.person.name_taken || (player.person.can_own_name() && !owns_name(player, owners))) continue;
        const HighScore score{player.person.name, match.finished_at, player.score};
        HighScore& best = scores.try_emplace({match.arena_name, player.name_key}, score).first->second;
        if (score.score > best.score) best = score;
    }
}

}  // namespace

bool is_rated(const MatchRecord& match, const NameOwners& owners) {
    const bool was_won = match.winning_team || std::ranges::any_of(match.placings, &Placing::won);
    const auto is_owner = [&](const Placing& player) { return player.joined_late || owns_name(player, owners); };
    return match.ranking == Ranking::rating && was_won && are_distinct_owners(match.placings) &&
           std::ranges::all_of(match.placings, is_owner);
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

int rating_of(Database& database, const std::string& arena_name, const std::string& name_key) {
    const auto points = database.select_one<std::int64_t>(
        "SELECT points FROM standings WHERE arena_name = ? AND name_key = ? AND games IS NOT NULL",
        {arena_name, name_key});
    return static_cast<int>(points ? from_stored(*points) : Rating{}.rating);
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
