#include "server/store/match_table.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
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
        for (const Participant& player : match->participants) {
            if (player.key_hash && !player.name_taken) claims.emplace(player.name_key, *player.key_hash);
        }
    }
    return claims;
}

Values to_row(const MatchRecord& match, bool rated) {
    auto players = nlohmann::json::array();
    std::optional<std::string> winner;
    for (const Participant& player : match.participants) {
        players.push_back(nlohmann::json::array({player.name, player.score}));
        if (player.won) winner = player.name;
    }
    return {match.id,      match.room_id, match.unlisted, match.finished_at, match.arena_name,
            match.outcome, winner,        rated,          players.dump()};
}

std::vector<protocol::MatchPlayer> read_players(const std::string& text) try {
    std::vector<protocol::MatchPlayer> players;
    for (const auto& player : nlohmann::json::parse(text)) {
        players.push_back({player.at(0).get<std::string>(), player.at(1).get<int>()});
    }
    return players;
} catch (const nlohmann::json::exception&) {
    throw StoreError{"a stored result is damaged"};
}

}  // namespace

void record_matches(Database& database, const std::vector<const MatchRecord*>& matches) {
    const NameOwners owners = claim_ranked_names(database, claims_in(matches));
    Rows rows;
    for (const MatchRecord* match : matches) rows.push_back(to_row(*match, is_rated(*match, owners)));
    const auto inserted = database.select_column<std::string>(
        "INSERT INTO matches (id, room_id, unlisted, finished_at, arena_name, outcome, winner, rated, players) "
        "VALUES @rows ON CONFLICT DO NOTHING RETURNING id",
        {}, rows);

    std::set<std::string> unseen{inserted.begin(), inserted.end()};
    std::vector<const MatchRecord*> fresh;
    Rows replays;
    for (const MatchRecord* match : matches) {
        if (unseen.erase(match->id) == 0) continue;
        fresh.push_back(match);
        if (match->replay.empty()) continue;
        std::string content = to_base64(match->replay);
        const std::size_t bytes = content.size();
        replays.push_back(row_of(match->id, match->finished_at, bytes, std::move(content)));
    }
    database.execute("INSERT INTO replays (match_id, finished_at, bytes, content) VALUES @rows", {}, replays);
    update_standings(database, fresh, owners);
}

protocol::MatchPage list_matches(Database& database, const std::optional<std::string>& room_id,
                                 const std::optional<Cursor>& after) {
    const Cursor start = after.value_or(Cursor{.number = std::numeric_limits<std::int64_t>::max()});
    Values values{start.number, start.key, page_size + 1};
    if (room_id) values.insert(values.begin(), *room_id);
    using Text = std::string;
    auto rows = database.select<std::int64_t, Text, Text, Text, game::Outcome, std::optional<Text>, bool, Text, bool>(
        "SELECT finished_at, id, room_id, arena_name, outcome, winner, rated, players, "
        "(SELECT 1 FROM replays WHERE match_id = id) FROM matches WHERE " +
            Text{room_id ? "room_id = ?" : "unlisted = 0"} +
            " AND (finished_at, id) < (?, ?) ORDER BY finished_at DESC, id DESC LIMIT ?",
        values);

    protocol::MatchPage page;
    if (cut_to_page(rows)) page.next = to_string(Cursor{std::get<0>(rows.back()), std::get<1>(rows.back())});
    for (const auto& [finished_at, id, room, arena, outcome, winner, rated, players, has_replay] : rows) {
        page.matches.push_back({.id = id,
                                .room = room,
                                .arena = arena,
                                .players = read_players(players),
                                .finished_at = finished_at / 1000,
                                .outcome = outcome,
                                .winner = winner,
                                .rated = rated,
                                .replay = has_replay});
    }
    return page;
}

std::optional<std::string> find_replay(Database& database, const std::string& match_id) {
    const auto content = database.select_one<std::string>("SELECT content FROM replays WHERE match_id = ?", {match_id});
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
