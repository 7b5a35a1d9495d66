#include "server/store/match_table.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "server/store/base64.hpp"
#include "server/store/player_table.hpp"
#include "server/store/standings_table.hpp"

namespace carom::server::store {
namespace {

NameOwners claims_in(const std::vector<const MatchRecord*>& matches) {
    NameOwners claims;
    for (const MatchRecord* match : matches) {
        if (match->ranking == Ranking::none) continue;
        for (const Placing& player : match->placings) {
            if (player.person.can_own_name()) claims.emplace(player.name_key, *player.person.key_hash);
        }
    }
    return claims;
}

// A team's score is kept with each of its players. Own goals make it more than the sum of theirs.
struct StoredPlayer {
    protocol::MatchPlayer player;
    std::optional<int> team_score;
};

void describe(auto& codec, json::Either<StoredPlayer> auto& stored) {
    describe(codec, stored.player);
    codec.sparse("team_score", stored.team_score);
}

Values to_row(const MatchRecord& match, bool rated) {
    const protocol::MatchInfo info = describe_match(match, rated);
    std::vector<StoredPlayer> players;
    for (const protocol::MatchPlayer& player : info.players) players.push_back({player, info.team_score(player)});
    return {match.id,    match.room_id,     match.unlisted, match.finished_at,    match.arena_name, match.outcome,
            info.winner, info.winning_team, rated,          json::write(players), match.pass};
}

void read_players(const std::string& text, protocol::MatchInfo& match) {
    std::vector<StoredPlayer> players;
    std::vector<std::pair<std::string, int>> pairs;  // As schema 1 has them.
    const auto read = text.starts_with("[[") ? json::read_into(text, pairs) : json::read_into(text, players);
    if (!read) throw StoreError{"a stored result is damaged"};
    for (auto& [name, score] : pairs) match.players.push_back({std::move(name), score});
    for (const auto& [player, team_score] : players) {
        match.players.push_back(player);
        if (!team_score) continue;
        match.team_scores.resize(2);
        match.team_scores[player.team == 1 ? 1 : 0] = *team_score;
    }
}

}  // namespace

protocol::MatchInfo describe_match(const MatchRecord& match, bool rated) {
    protocol::MatchInfo info{.id = match.id,
                             .room = match.room_id,
                             .arena = match.arena_name,
                             .finished_at = match.finished_at / 1000,
                             .outcome = match.outcome,
                             .rated = rated,
                             .replay = !match.replay.empty(),
                             .pass = match.pass,
                             .winning_team = match.winning_team,
                             .team_scores = match.team_scores};
    for (const Placing& player : match.placings) {
        info.players.push_back({player.person.name, player.score, player.left, player.team});
        if (player.won && !player.team) info.winner = player.person.name;
    }
    return info;
}

std::vector<protocol::MatchInfo> record_matches(Database& database, const std::vector<const MatchRecord*>& matches) {
    const NameOwners owners = claim_ranked_names(database, claims_in(matches));
    Rows rows;
    for (const MatchRecord* match : matches) rows.push_back(to_row(*match, is_rated(*match, owners)));
    const auto inserted = database.select_column<std::string>(
        "INSERT INTO matches (id, room_id, unlisted, finished_at, arena_name, outcome, winner, winning_team, rated, "
        "players, pass) VALUES @rows ON CONFLICT DO NOTHING RETURNING id",
        {}, rows);

    std::set<std::string> unseen{inserted.begin(), inserted.end()};
    std::vector<const MatchRecord*> fresh;
    std::vector<protocol::MatchInfo> listed;
    Rows keys, replays;
    for (const MatchRecord* match : matches) {
        if (unseen.erase(match->id) == 0) continue;
        fresh.push_back(match);
        if (!match->unlisted) listed.push_back(describe_match(*match, is_rated(*match, owners)));
        for (const Placing& player : match->placings) {
            if (player.person.key_hash) keys.push_back({*player.person.key_hash, match->finished_at, match->id});
        }
        if (match->replay.empty()) continue;
        std::string content = to_base64(match->replay);
        const std::size_t bytes = content.size();
        replays.push_back(row_of(match->id, match->finished_at, bytes, std::move(content)));
    }
    database.execute("INSERT INTO match_players (key_hash, finished_at, match_id) VALUES @rows ON CONFLICT DO NOTHING",
                     {}, keys);
    database.execute("INSERT INTO replays (match_id, finished_at, bytes, content) VALUES @rows", {}, replays);
    update_standings(database, fresh, owners);
    return listed;
}

protocol::MatchPage list_matches(Database& database, const MatchFilter& filter, const std::optional<Cursor>& after) {
    using Text = std::string;
    Text where = "unlisted = 0 AND (finished_at, id) < (?, ?)";
    Values values;
    if (filter.key_hash) {
        where =
            "id IN (SELECT match_id FROM match_players WHERE key_hash = ? AND (finished_at, match_id) < (?, ?) "
            "ORDER BY finished_at DESC, match_id DESC LIMIT " +
            std::to_string(page_size + 1) + ")";
        values = {*filter.key_hash};
    } else if (filter.room_id) {
        where = "room_id = ? AND (pass IS NULL OR pass = ?) AND (finished_at, id) < (?, ?)";
        values = {*filter.room_id, filter.pass};
    }
    const Cursor start = after.value_or(Cursor{.number = std::numeric_limits<std::int64_t>::max()});
    values.insert(values.end(), {start.number, start.key, page_size + 1});
    auto rows = database.select<std::int64_t, Text, Text, Text, game::Outcome, std::optional<Text>, std::optional<int>,
                                bool, Text, std::optional<Text>, bool>(
        "SELECT finished_at, id, room_id, arena_name, outcome, winner, winning_team, rated, players, pass, "
        "(SELECT 1 FROM replays WHERE match_id = id) FROM matches WHERE " +
            where + " ORDER BY finished_at DESC, id DESC LIMIT ?",
        values);

    protocol::MatchPage page;
    if (cut_to_page(rows)) page.next = to_string(Cursor{std::get<0>(rows.back()), std::get<1>(rows.back())});
    for (const auto& [finished_at, id, room, arena, outcome, winner, team, rated, players, pass, has_replay] : rows) {
        page.matches.push_back({.id = id,
                                .room = room,
                                .arena = arena,
                                .finished_at = finished_at / 1000,
                                .outcome = outcome,
                                .winner = winner,
                                .rated = rated,
                                .replay = has_replay,
                                .pass = pass,
                                .winning_team = team});
        read_players(players, page.matches.back());
    }
    return page;
}

std::optional<std::string> find_replay(Database& database, const std::string& match_id, const std::string& pass) {
    const auto content = database.select_one<std::string>(
        "SELECT content FROM replays JOIN matches ON id = match_id WHERE match_id = ? AND (pass IS NULL OR pass = ?)",
        {match_id, pass});
    return content ? std::optional{from_base64(*content)} : std::nullopt;
}

void forget_replays(Database& database, std::chrono::milliseconds age, std::int64_t most_bytes) {
    const auto total = database.select_one<std::int64_t>("SELECT SUM(bytes) FROM replays").value_or(0);
    database.execute(
        "DELETE FROM replays WHERE match_id IN (SELECT match_id FROM ("
        "  SELECT match_id, finished_at, SUM(bytes) OVER (ORDER BY finished_at, match_id) - bytes AS bytes_before "
        "  FROM (SELECT match_id, finished_at, bytes FROM replays ORDER BY finished_at LIMIT 2000) AS oldest"
        ") AS counted WHERE finished_at < now_ms() - ? OR bytes_before < ?)",
        {age.count(), total - most_bytes});
}

}  // namespace carom::server::store
